#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/balance/rule_book.hpp"
#include "core/ide/actions/actions.hpp"
#include "core/model/edits/editor.hpp"

namespace opengdd {

/// What the providers of actions work with, and add to.
class ActionList {
 public:
  enum class Repeat : std::uint8_t { Dropped, Kept };

  ActionList(const Design& design, const File& file, CostlyActions costly, const Cancellation& cancellation)
      : editor_(design), file_(file), costly_(costly), book_(std::make_shared<RuleBook>(design, cancellation)) {}

  const Design& design() const { return editor_.design(); }
  /// The file that the cursor is in.
  const File& file() const { return file_; }
  Editor& editor() { return editor_; }
  /// Shared, since a deferred action outlives the list.
  const std::shared_ptr<RuleBook>& book() const { return book_; }

  /// Offers a fix for `finding`, unless there is no change or the same one is on offer already.
  /// It has the list's `safety`, or less where `at_most` says so.
  void fix(const Finding& finding, std::string title, std::optional<Change> change,
           FixSafety at_most = FixSafety::Safe);
  void refactor(Action::Kind kind, std::string title, std::optional<Change> change);
  /// Offers what `compute` gives, as unsafe. If that `is_costly`, it may be left for later under the `vague_title`.
  /// `Repeat::Kept` is for a title that tells more than that of the same change elsewhere in the list.
  void fix_by_computing(const Finding& finding, bool is_costly, std::string vague_title,
                        std::function<std::optional<Proposal>()> compute, Repeat repeat = Repeat::Dropped);

  std::vector<Action> take() && { return std::move(actions_); }

  /// That of the provider which is running.
  FixSafety safety = FixSafety::Unsafe;
  bool has_offered_solution = false;
  bool has_offered_update = false;

 private:
  void add(Action action, Repeat repeat = Repeat::Dropped);

  Editor editor_;
  const File& file_;
  CostlyActions costly_;
  std::shared_ptr<RuleBook> book_;
  std::vector<Action> actions_;
};

}  // namespace opengdd
