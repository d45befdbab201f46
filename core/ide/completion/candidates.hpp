#pragma once

#include <vector>

#include "core/ide/completion/completion.hpp"
#include "core/model/design.hpp"
#include "core/model/sites/site.hpp"

namespace opengdd {

/// Gathers what fits the text typed so far. Names are described only once they have made the cut.
class Candidates {
 public:
  /// `replaced` starts with `typed`, which ends at the cursor.
  Candidates(const Design& design, Span replaced, std::string_view typed)
      : design_(design), replaced_(replaced), typed_(typed) {}

  std::string_view typed() const { return typed_; }

  /// With no text of its own, the label is inserted.
  void add(Completion completion);
  void add(NameSet names) { sets_.push_back(std::move(names)); }

  /// `lead` and `tail` go around each inserted text.
  Completions finish(std::string_view lead = "", std::string_view tail = "") &&;

 private:
  /// A name of `set` by its full id or, with no set, one of `others_`.
  struct Ranked {
    int rank = 0;
    const NameSet* set = nullptr;
    std::string_view full_id;
    std::size_t other = 0;
  };

  /// Ranks the names whose full id starts with `start`, until `most` fit.
  std::vector<Ranked> rank_names(const NameSet& set, std::string_view start, std::size_t most) const;
  std::vector<Ranked> rank_by_start(const NameSet& set) const;
  Completion describe(const Ranked& ranked) const;

  const Design& design_;
  Span replaced_;
  std::string_view typed_;
  std::vector<NameSet> sets_;
  std::vector<Ranked> ranked_;
  std::vector<Completion> others_;
};

/// What a Site allows, with the quotation marks and the colon that it still lacks.
Completions complete_json(const Design& design, const File& file, std::size_t offset, ClosingQuote closing_quote);
/// Addresses in backticks, tags and their ids, mode tags in headings, and the snippets. Nothing anywhere else.
Completions complete_prose(const Design& design, const File& file, std::size_t offset);

}  // namespace opengdd
