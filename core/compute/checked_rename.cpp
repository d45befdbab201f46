#include "core/compute/checked_rename.hpp"

#include <algorithm>
#include <set>

#include "core/compute/build.hpp"
#include "core/model/columns.hpp"
#include "core/model/edits/draft.hpp"
#include "core/model/rename/rename.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string summary_of(const Evaluation& result) {
  // A sum's last digits depend on the order of its records.
  if (const auto number = result.number()) return fmt::format("{:.9g}", *number);
  if (const auto truth = result.truth()) return *truth ? "true" : "false";
  return result.lack ? "none" : std::to_string(result.items ? result.items->size() : 0) + " items";
}

std::string summary_of(const Build& build, const FormulaLine& line) {
  std::vector<std::string> cells;
  for (const Record& record : records_for(build.view(), line))
    cells.push_back(summary_of(build.evaluate(line, &record)));
  std::ranges::sort(cells);
  return join(cells, " ");
}

/// What a formula gives, without the names and the order that a rename changes.
struct ResultSummary {
  std::string title;
  std::string results;
};

std::optional<std::vector<ResultSummary>> result_summaries_of(const Design& design) {
  constexpr std::size_t kMostSteps = 50'000'000;
  const Build& build = default_build(design);
  std::vector<ResultSummary> summaries;
  const bool is_whole = build.within(kMostSteps, [&] {
    for (const FormulaLine* line : all_formula_lines(design)) {
      if (line->is_sound() && line->role != FormulaRole::Function)
        summaries.push_back({line->title(), summary_of(build, *line)});
    }
  });
  return is_whole ? std::optional(std::move(summaries)) : std::nullopt;
}

}  // namespace

Result<Change> rename_keeping_results(Package& package, const Name& name, std::string_view part) {
  Result<Change> change = rename(package, name, part);
  // A formula reaches a key by its name alone, which the rename has rewritten, and it never reads a heading.
  if (!change || std::holds_alternative<names::Key>(name) || std::holds_alternative<names::Section>(name))
    return change;
  const auto before = result_summaries_of(package);
  if (!before || before->empty()) return change;
  Draft draft(package);
  draft.make(*change);
  const auto after = result_summaries_of(package);
  if (!after) return change;
  std::multiset<std::string_view> left;
  for (const ResultSummary& summary : *after) left.insert(summary.results);
  for (const auto& [title, results] : *before) {
    if (left.extract(results)) continue;
    return Failure{fmt::format(
        "{} would give another result after this rename. It depends on the name in a way that cannot be followed, such "
        "as quoted text. Change that first.",
        title)};
  }
  return change;
}

}  // namespace opengdd
