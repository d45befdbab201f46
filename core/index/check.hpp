#pragma once

#include <memory>
#include <utility>

#include "core/index/finding.hpp"
#include "core/index/package.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// What a check is given: its piece, a recording view of the index, and somewhere to put its results.
/// A check is a pure function of these. It must not depend on where its piece lies in the file.
class Check : public View, public Findings {
 public:
  Check(const Package& package, Graph& graph, const Piece& piece, Results& results)
      : View(package, graph, results.reads),
        Findings(results.findings, piece),
        graph_(graph),
        piece_(piece),
        results_(results) {}

  std::string_view text() const { return piece_.text(); }
  /// For the Json and Tables layouts.
  const JsonPart& json() const { return *piece_.json; }
  std::string_view path() const { return piece_.file->path; }
  const Entry& own_entry() const { return piece_.file->entry; }
  bool is_review() const;
  /// Whether this is one of the file's own checks, whose `text` is empty.
  bool is_on_file() const { return &piece_ == &piece_.file->head; }
  /// The rest of the file from an offset in this piece. The check then runs again on every edit of the file.
  std::string_view text_from(std::size_t offset) const {
    return contents(path())->text().substr(piece_.offset() + offset);
  }
  template <typename Fact>
  bool is_own(const Declared<Fact>& declared) const {
    return declared.declaration_->task->piece == &piece_;
  }
  /// Counts the steps of arithmetic that a costly check has taken.
  void spend(std::size_t steps) { steps_ += steps; }
  std::size_t steps() const { return steps_; }
  /// For costly advice that reads what the package derives from its data. The check then runs again whenever any JSON
  /// file or formula changes, and must read nothing else through the result.
  const Package& all_data() const;
  /// For costly advice that is not finished: the check is postponed, and runs again in a later slice.
  void suspend() { is_suspended_ = true; }
  bool is_suspended() const { return is_suspended_; }

  template <typename Fact>
  void declare(const Kind<Fact>& kind, std::string_view name, Span span, std::type_identity_t<Fact> fact) {
    add_declaration(kind, name, span, std::make_unique<FactOf<Fact>>(std::move(fact)));
  }
  void declare(const Kind<>& kind, std::string_view name, Span span = {}) {
    add_declaration(kind, name, span, nullptr);
  }

  /// Records a use of a name, whether or not it exists. See Reference for the two spans.
  void refer(const AnyKind& kind, std::string_view name, Use use, Span span, Span address);
  void refer(const AnyKind& kind, std::string_view name, Use use, Span span) { refer(kind, name, use, span, span); }

 private:
  void add_declaration(const AnyKind& kind, std::string_view name, Span span, std::unique_ptr<AnyFact> fact);

  Graph& graph_;
  const Piece& piece_;
  Results& results_;
  std::size_t steps_ = 0;
  bool is_suspended_ = false;
};

}  // namespace opengdd
