#include "core/format/clocks.hpp"

#include <map>

#include "core/format/addresses.hpp"
#include "core/format/members.hpp"
#include "core/format/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

Shape runtime_address_shape() {
  return shapes::text()
      .where([](const JsonValue& value) { return is_runtime_address(value.string); },
             "a runtime address, as in \"runtime.gold\"")
      .addressing(kRuntimeValue);
}

void declare_clock(Check& check, const JsonValue& clock) {
  Clock fact{clock["unit"].string, {}};
  for (const JsonValue& mode : clock["modes"].members()) {
    if (!is_kebab_case(mode.key)) continue;
    fact.modes.emplace(mode.key, mode.string);
    check.declare(kMode, mode.key, mode.name_span());
  }
  check.declare(kClock, clock.key, clock.name_span(), std::move(fact));
}

/// §4b.2 rule 2.
void check_every_mode_is_named(Check& check, const JsonValue& clocks) {
  std::map<std::string_view, const JsonValue*> modes;
  for (const JsonValue& clock : clocks.members()) {
    for (const JsonValue& mode : clock["modes"].members()) {
      if (is_kebab_case(mode.key)) modes.emplace(mode.key, &mode);
    }
  }
  for (const JsonValue& clock : clocks.members()) {
    const Members own(clock["modes"], Members::Keep::All);
    const std::size_t missing =
        modes.size() - static_cast<std::size_t>(std::ranges::count_if(own.names(), is_kebab_case));
    if (own.size() == 0 || missing == 0) continue;
    std::vector<std::string_view> names;
    for (auto mode = modes.begin(); mode != modes.end() && names.size() < kMostNamesListed; ++mode) {
      if (!own.has(mode->first)) names.push_back(mode->first);
    }
    check
        .report(Code::ClocksModeMissing, clock["modes"].mark(),
                "`{}` does not say what it does in {}. Every clock names every mode.", shortened(clock.key),
                list_of_first(names, missing, "and"))
        .note(modes[names.front()]->name_span(), "another clock names it here");
  }
}

/// §4b.2 rule 3.
void check_advances(Check& check, const JsonValue& clocks) {
  std::map<std::string_view, const JsonValue*> clock_of_value;
  for (const JsonValue& clock : clocks.members()) {
    for (const JsonValue& value : clock["advances"].elements()) {
      if (!is_runtime_address(value.string)) continue;
      const Span name(value.text_span().begin + kRuntimeValue.prefix.size(), value.text_span().end);
      check.declare(kRuntimeValue, after(value.string, '.'), name, clock.key);
      const JsonValue* first = clock_of_value.emplace(value.string, &clock).first->second;
      if (first == &clock) continue;
      check
          .report(Code::ClocksAdvancesDisjoint, value.mark(),
                  "`{}` is already advanced by `{}`. A value has one clock.", value.string, shortened(first->key))
          .note(first->name_span(), "the other clock");
    }
  }
}

/// §4b.3 rules 2, 4 and 5.
void check_unchanged_value(const View& view, Findings findings, const JsonValue& value, const JsonValue& modes) {
  const std::string_view name = after(value.string, '.');
  const auto uses = view.all(kRuntimeValue, name);
  if (uses.empty()) {
    const std::string_view near = view.nearest(kRuntimeValue, name);
    findings.report(Code::RuntimeUndeclared, value.mark(), "No chapter and no clock mentions `{}`.", value.string)
        .suggest(near.empty() ? "" : address_of(kRuntimeValue, near));
  }
  const auto advanced = uses.in_file(kClocksFile);
  if (advanced.empty()) return;
  const std::string& clock = *advanced.front();
  const auto& words = view.find(kClock, clock)->modes;
  for (const std::string_view mode : strings_of(modes)) {
    const auto found = words.find(mode);
    if (found == words.end()) continue;
    const std::string& word = found->second;
    if (word == "running" || word == "steps") {
      findings.report(Code::UnchangedAdvances, value.mark(),
                      "`{}` should stay the same in `{}`, but its clock `{}` moves in that mode.", value.string, mode,
                      clock);
    } else if (word == "none") {
      findings.report(Code::UnchangedUndefined, value.mark(),
                      "`{}` has no value in `{}`, because its clock `{}` is `none` there.", value.string, mode, clock);
    }
  }
}

}  // namespace

const Shape& clocks_shape() {
  using namespace shapes;
  static const Shape kShape =
      map(object({
              required("unit",
                       text()
                           .where([](const JsonValue& unit) { return !trim(unit.string).empty(); },
                                  "a unit, as in \"seconds\"")
                           .coded(Code::ClocksUnit),
                       "What the clock counts, such as seconds or turns."),
              optional("advances", list(runtime_address_shape()), "The runtime values that this clock moves forward."),
              required("modes",
                       map(one_of({"running", "paused", "steps", "none"}).coded(Code::ClocksModeWord))
                           .with_keys(kebab_case().naming(kMode))
                           .non_empty(),
                       "What the clock does in each time mode."),
          }))
          .with_keys(text().where([](const JsonValue& name) { return is_segment(name.string); },
                                  "one word of letters, digits, `_` and `-`"))
          .non_empty();
  return kShape;
}

Shape unchanged_shape() {
  using namespace shapes;
  return object({
                    required("modes", list(words().naming(kMode)).non_empty(),
                             "The time modes in which the values stay the same."),
                    required("values", list(runtime_address_shape()).non_empty(),
                             "The runtime values that stay the same."),
                })
      .coded(Code::UnchangedShape);
}

void check_clocks(Check& check) {
  const JsonValue& clocks = check.json().root;
  for (const std::string_view wrapper : {"modes", "clocks"}) {
    if (!clocks[wrapper].exists()) continue;
    check.report(Code::ClocksShape, clocks[wrapper].name_span(),
                 "A top-level `{}` is from an older format. Each clock now stands at the top, with its own `modes`. "
                 "Run `opengdd migrate`.",
                 wrapper);
    return;
  }
  check_shape(check, clocks, clocks_shape(), ShapeRules(Code::ClocksShape));
  for (const JsonValue& clock : clocks.members()) declare_clock(check, clock);
  check_every_mode_is_named(check, clocks);
  check_advances(check, clocks);
}

void check_mode_tag(Check& check, Span tag) {
  const NameList& modes = check.names(kMode);
  if (modes.empty()) return;
  const std::string mode = ascii_lower(tag.in(check.text()));
  check.refer(kMode, mode, Use::Prose, tag);
  if (check.has(kBrokenFile, kClocksFile)) return;
  if (mode == "all") {
    check.report(Code::ModeTagDangling, tag, "`[ALL]` is not needed: a heading with no tag applies in every mode.")
        .fix("Remove the tag",
             {tag.begin - (is_blank(check.text()[tag.begin - 2]) && tag.begin > 3 ? 2U : 1U), tag.end + 1U}, "");
  } else if (!modes.contains(mode)) {
    check
        .report(Code::ModeTagDangling, tag, "In a heading, `[{}]` is read as a time mode, and clocks.json has only {}.",
                shortened(tag.in(check.text())), list_of(modes, "and"))
        .suggest(ascii_upper(nearest_name(modes, mode)));
  }
}

void check_unchanged(const View& view, Findings findings, const JsonValue& unchanged) {
  if (!unchanged.exists() || view.has(kBrokenFile, kClocksFile)) return;
  if (view.entry(kClocksFile) == nullptr) {
    findings.report(Code::UnchangedNoClocks, unchanged.name_span(),
                    "`unchanged` names time modes, but the package has no clocks.json.");
    return;
  }
  for (const JsonValue& mode : unchanged["modes"].elements()) {
    if (mode.string.empty() || view.has(kMode, mode.string)) continue;
    findings.report(Code::UnchangedMode, mode.mark(), "`{}` is not a time mode of clocks.json.", shortened(mode.string))
        .suggest(view.nearest(kMode, mode.string));
  }
  for (const JsonValue& value : unchanged["values"].elements()) {
    if (is_runtime_address(value.string)) check_unchanged_value(view, findings, value, unchanged["modes"]);
  }
}

void refer_to_unchanged(Check& check, const JsonValue& unchanged) {
  for (const JsonValue& mode : unchanged["modes"].elements()) {
    if (!mode.string.empty()) check.refer(kMode, mode.string, Use::Field, mode.text_span());
  }
  for (const JsonValue& value : unchanged["values"].elements()) {
    if (is_runtime_address(value.string)) refer_to_address(check, value, Use::Field);
  }
}

}  // namespace opengdd
