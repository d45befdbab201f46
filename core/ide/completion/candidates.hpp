#pragma once

#include <functional>

#include "core/ide/completion/completion.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// Gathers what fits the text typed so far. Names are described only once they have made the cut.
class Candidates {
 public:
  /// `replaced` starts with `typed`, which ends at the cursor.
  Candidates(const View& view, Span replaced, std::string_view typed)
      : view_(view), replaced_(replaced), typed_(typed) {}

  const View& view() const { return view_; }
  std::string_view typed() const { return typed_; }

  /// With no text of its own, the label is inserted.
  void add(Completion completion);
  using Filter = std::function<bool(std::string_view name)>;
  /// The declared names of a kind, each written after `prefix`.
  void add_names(const AnyKind& kind, std::string_view prefix, const Filter& is_wanted = nullptr);
  /// Those that belong to `owner`, by their own part alone.
  void add_parts(const AnyKind& kind, std::string_view owner);

  /// `lead` and `tail` go around each inserted text.
  Completions finish(std::string_view lead = "", std::string_view tail = "") &&;

 private:
  /// A declared name, shown as `prefix` and then `name` from `shown_from` on; or, with no kind, one of `others_`.
  struct Ranked {
    int rank = 0;
    const AnyKind* kind = nullptr;
    std::string_view prefix;
    std::string_view name;
    std::size_t shown_from = 0;
    std::size_t other = 0;
  };

  Completion describe(const Ranked& name) const;

  const View& view_;
  Span replaced_;
  std::string_view typed_;
  std::vector<Ranked> ranked_;
  std::vector<Completion> others_;
};

}  // namespace opengdd
