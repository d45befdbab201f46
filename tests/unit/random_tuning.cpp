#include "tests/unit/random_tuning.hpp"

#include <array>

#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::array kRandomKeys{"k.a", "k.b", "k.c", "k.d"};

std::vector<double> inputs_of(const Rule& rule, const NumbersByName& numbers) {
  std::vector<double> inputs(rule.names.size());
  std::ranges::transform(rule.names, inputs.begin(), [&](const std::string& name) { return numbers.at(name); });
  return inputs;
}

}  // namespace

RandomTuning::RandomTuning(std::uint32_t seed) : open_key(kRandomKeys.back()), random_(seed) {
  for (const char* key : kRandomKeys) {
    std::array numbers{short_number(), short_number(), short_number()};
    std::ranges::sort(numbers);
    values[key] = numbers[1];
    if (below(4) > 0) ranges[key] = {numbers[0], numbers[2]};
  }
  for (const char* name : {"one", "two"}) rules[name] = parse_rule(rule_line());
}

double RandomTuning::short_number() {
  constexpr std::array kExtremes{0.0, 1.0, 1e-300, 1e200, -1e308, 1e308};
  if (below(16) == 0) return kExtremes.at(below(kExtremes.size()));
  const double whole = static_cast<double>(below(50)) - 10;
  return below(2) == 0 ? whole : whole / 10;
}

std::string RandomTuning::expression(int depth) {
  if (depth == 0 || below(4) == 0) {
    return below(4) == 0 ? format_number(short_number()) : kRandomKeys.at(below(kRandomKeys.size()));
  }
  constexpr std::array kForms{"({0} + {1})",   "({0} - {1})",      "({0} * {1})", "({0} / {1})", "min({0}, {1})",
                              "max({0}, {1})", "max({1}, 2, {0})", "floor({0})",  "-{0}"};
  const std::string first = expression(depth - 1);
  const std::string second = expression(depth - 1);
  return fmt::format(fmt::runtime(kForms.at(below(kForms.size()))), first, second);
}

std::string RandomTuning::rule_line() {
  constexpr std::array kComparisons{"<", "<=", "<=", ">", ">=", ">=", "==", "!="};
  const std::string left = expression(3);
  const std::string right = expression(static_cast<int>(below(3)));
  return fmt::format("{} {} {}", left, kComparisons.at(below(kComparisons.size())), right);
}

std::string RandomTuning::text() const {
  std::vector<std::string> decided;
  std::vector<std::string> pairs;
  std::vector<std::string> lines;
  for (const auto& [key, number] : values) {
    if (key != open_key) decided.push_back(fmt::format(R"("{}": {})", key, number));
  }
  pairs.reserve(ranges.size());
  lines.reserve(rules.size());
  for (const auto& [key, range] : ranges) pairs.push_back(fmt::format(R"("{}": [{}, {}])", key, range.low, range.high));
  for (const auto& [name, rule] : rules) lines.push_back(fmt::format(R"("{}": "{}")", name, rule.line));
  return fmt::format(R"({{"values": {{{}}}, "open": {{"{}": {}}}, "ranges": {{{}}}, "rules": {{{}}}}})",
                     join(decided, ", "), open_key, values.at(open_key), join(pairs, ", "), join(lines, ", "));
}

double RandomTuning::sample(Range range) {
  switch (below(8)) {
    case 0: return range.low;
    case 1: return range.high;
    case 2: return std::nextafter(range.low, range.high);
    case 3: return std::nextafter(range.high, range.low);
    case 4:
    case 5: return std::clamp(short_number(), range.low, range.high);
    default: break;
  }
  const double share = static_cast<double>(random_()) / static_cast<double>(std::mt19937::max());
  return std::clamp(std::lerp(range.low, range.high, share), range.low, range.high);
}

NumbersByName RandomTuning::sample_build() {
  NumbersByName build = values;
  build[open_key] = sample(kEveryNumber);
  for (const auto& [key, range] : ranges) build[key] = sample(range);
  return build;
}

const Rule* RandomTuning::only_equation_of(const std::string& key) const {
  std::vector<const Rule*> found;
  for (const auto& [name, rule] : rules) {
    if (rule.comparison == Comparison::Equal && rule.left.lone_variable() && rule.names.front() == key)
      found.push_back(&rule);
  }
  return found.size() == 1 ? found.front() : nullptr;
}

std::set<std::string> RandomTuning::follow_formulas(
    NumbersByName& numbers, const std::function<bool(const std::string&, const Rule&)>& is_wanted) const {
  const std::function<bool(const std::string&, const std::string&, std::size_t)> reads =
      [&](const std::string& key, const std::string& target, std::size_t depth) {
        const Rule* rule = depth > rules.size() ? nullptr : only_equation_of(key);
        return rule != nullptr &&
               std::ranges::any_of(std::span(rule->mentions).subspan(1), [&](const RuleMention& mention) {
                 return rule->names[mention.name] == target || reads(rule->names[mention.name], target, depth + 1);
               });
      };
  std::set<std::string> followed;
  for (std::size_t round = 0; round < rules.size(); ++round) {
    for (const auto& [key, number] : values) {
      const Rule* rule = only_equation_of(key);
      if (rule == nullptr || reads(key, key, 0) || !is_wanted(key, *rule)) continue;
      numbers[key] = evaluate(rule->right, inputs_of(*rule, numbers)).number;
      followed.insert(key);
    }
  }
  return followed;
}

bool holds_over(const Rule& rule, const NumbersByName& numbers) {
  return evaluate(rule, inputs_of(rule, numbers)).holds;
}

}  // namespace opengdd
