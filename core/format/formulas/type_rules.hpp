#pragma once

#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "core/format/formulas/types.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

/// What operators and built-in functions take and give. Each rule looks at nodes that already have their types, and
/// notes a fault of the line where one does not fit.
class TypeRules {
  using Type = FormulaType::Kind;

 public:
  TypeRules(const View& view, FormulaLine& line) : view_(view), line_(line), syntax_(line.syntax) {}

  void expect(NodeId id, Type wanted);
  void expect_one_value(NodeId id);
  void refuse_roll(NodeId id, std::string_view advice);
  /// Adds the rolls of an operand to those of the others, with which it may share none.
  void combine(FormulaType& result, NodeId operand);
  void check_comparable(const FormulaNode& node, const FormulaType& left, const FormulaType& right);
  /// Against a link a text is an id, and against a field with options one of those.
  void check_text(NodeId id, const FormulaType& other);
  /// `letter` is one of BuiltinFunction::takes.
  void check_argument(NodeId argument, char letter);
  FormulaType result_of(const BuiltinFunction& function, const std::vector<NodeId>& arguments);
  bool has_rolled_operand(const FormulaNode& node) const;

  template <typename... Args>
  FormulaFault& fail(Span span, fmt::format_string<Args...> message, Args&&... args) {
    return note_fault(line_, span, fmt::format(message, std::forward<Args>(args)...));
  }
  /// For a message.
  std::string words(Span span) const { return shortened(syntax_.words_of(span)); }

 private:
  /// Whether a roll chooses the field, as in `loot.price`. A column that is itself a roll is not chosen by one.
  bool is_chosen_by_roll(const FormulaNode& field) const;
  FormulaType result_of_if(NodeId test, NodeId one, NodeId other);
  const FormulaType& type_of(NodeId id) const { return line_.meanings[id].type; }

  const View& view_;
  FormulaLine& line_;
  const FormulaSyntax& syntax_;
};

}  // namespace opengdd
