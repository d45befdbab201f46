#include "core/balance/solver/wording.hpp"

#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::string way_out_of(const Solution& conflict) {
  if (conflict.answered.empty()) return " Change a rule, or give a number a wider range.";
  std::vector<std::string_view> keys;
  for (const auto& entry : conflict.answered) keys.emplace_back(entry.first);
  return fmt::format(" An answer sets {}, so change that answer, a rule or a range.", list_of(keys, "and"));
}

}  // namespace

std::string_view name_of(Solution::Status status) {
  constexpr std::array<std::string_view, 4> kNames{"holds", "solved", "conflict", "undecided"};
  return kNames.at(static_cast<std::size_t>(status));
}

Explanation describe_solution(const View& view, const Solution& solution) {
  if (solution.obstacle) return {"Undecided. " + solution.obstacle->reason};
  Explanation text;
  if (solution.status == Solution::Status::Conflict) {
    const std::size_t count = solution.conflict.rules.size();
    text.headline =
        fmt::format("No numbers that may move can make {} hold{}.",
                    count == 1 ? "this rule" : fmt::format("these {} rules", count), count == 1 ? "" : " together");
    if (!solution.conflict.is_minimal) text.headline += " Not all of them may be needed for that.";
    text.headline += way_out_of(solution);
    for (const std::string_view rule : solution.conflict.rules)
      text.lines.push_back(fmt::format("{}: {}", rule, find_rule(view, rule)->line));
    return text;
  }
  text.headline = solution.changes.empty()
                      ? "Every rule holds."
                      : fmt::format("Every rule holds with {} changed.", count_of(solution.changes.size(), "number"));
  if (!solution.breaks.empty()) {
    text.headline +=
        fmt::format(" That is for these answers alone: without them, it breaks {}.", list_of(solution.breaks, "and"));
  }
  for (const auto& [name, number] : solution.changes) {
    const auto written = quantity_of(view, name)->written;
    text.lines.push_back(
        fmt::format("{}: {} -> {}", name, written ? format_number(*written) : "no guess", format_number(number)));
  }
  for (const auto& [name, number] : solution.guesses)
    text.lines.push_back(fmt::format("{} has no guess yet, and {} would do.", name, format_number(number)));
  return text;
}

}  // namespace opengdd
