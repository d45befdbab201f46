#include "core/compute/result_summaries.hpp"

#include <algorithm>
#include <set>

#include "core/compute/build.hpp"
#include "core/model/columns.hpp"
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

}  // namespace

ResultSummaries::ResultSummaries(const Design& design) {
  constexpr std::size_t kMostSteps = 50'000'000;
  const Build& build = default_build(design);
  const bool is_whole = build.within(kMostSteps, [&] {
    for (const FormulaLine* line : all_formula_lines(design)) {
      if (!line->is_sound() || line->role == FormulaRole::Function) continue;
      summaries_.push_back(summary_of(build, *line));
      titles_.push_back(line->title());
    }
  });
  if (!is_whole) summaries_.clear();
}

std::optional<std::string> ResultSummaries::first_missing_from(const ResultSummaries& other) const {
  std::multiset<std::string_view> left(other.summaries_.begin(), other.summaries_.end());
  for (std::size_t index = 0; index < summaries_.size() && !other.summaries_.empty(); ++index) {
    if (!left.extract(summaries_[index])) return titles_[index];
  }
  return std::nullopt;
}

}  // namespace opengdd
