#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/format/formulas/types.hpp"

namespace opengdd {

/// Says what the names of one line stand for, as its locals come into scope and leave it.
class FormulaScope {
 public:
  FormulaScope(const View& view, FormulaLine& line, const SignatureSource& signatures)
      : view_(view), line_(line), signatures_(signatures) {}

  /// `declared` is empty for an item or a record that has no name.
  std::uint32_t enter(Span declared, Span scope, FormulaType type);
  std::size_t depth() const { return open_.size(); }
  void leave_to(std::size_t depth) { open_.resize(depth); }
  void reenter(std::uint32_t local) { open_.push_back(local); }

  // These add the mentions to the line, or else a fault.
  NodeMeaning resolve_name(Span name);
  FormulaType resolve_members(const FormulaType& holder, Span members);
  /// Whether the word means a field, a column or a figure here.
  bool is_quantity(Span word);

 private:
  /// One way to read a dotted name, as far as it leads.
  struct Attempt {
    FormulaPath path;
    FormulaType type;
    std::vector<FormulaMention> mentions;
    std::optional<FormulaFault> fault;
    /// It steps through something whose type is not known.
    bool is_tentative = false;
  };

  std::vector<Attempt> attempts_at(Span name);
  /// `name` is empty where the local is not written.
  Attempt from_local(std::uint32_t local, Span name, Span members) const;
  Attempt from_collection(Span name) const;
  std::optional<Attempt> from_global(Span name, Span head) const;
  void follow(Attempt& attempt, Span members) const;
  void step(Attempt& attempt, Span member) const;
  void guess_member(Attempt& attempt, Span member) const;
  FormulaFault missing_member(const FormulaType& holder, Span member) const;
  FormulaFault unknown_name(Span name) const;
  void accept(Attempt& attempt);
  std::string_view text_of(Span span) const { return span.in(line_.text()); }

  const View& view_;
  FormulaLine& line_;
  const SignatureSource& signatures_;
  /// The locals in scope, the innermost last.
  std::vector<std::uint32_t> open_;
};

}  // namespace opengdd
