#include "core/format/clocks.hpp"

#include <map>

#include "core/format/addresses.hpp"
#include "core/format/members.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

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
      const Span name =
          JsonStringSource(check.text(), value.span).span_of({kRuntimeValue.prefix.size(), value.string.size()});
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

}  // namespace

const Naming kClockNaming{"§4b", fixed_home<kClocksFile>,
                          [](std::string_view name) {
                            return is_segment(name) && !is_one_of(name, {"modes", "clocks"});
                          },
                          "Use one word of letters, digits, `_` and `-`, other than `modes` and `clocks`."};
const Naming kModeNaming{
    "§4b", fixed_home<kClocksFile>,
    [](std::string_view name) { return is_kebab_case(name) && name != "all" && !consists_of(name, is_digit); },
    "Use words joined by hyphens, other than `all` or digits alone."};
const Naming kRuntimeValueNaming{"§4b", nullptr,
                                 [](std::string_view name) { return is_segment(name) || is_dotted(name); },
                                 "Use letters, digits, `_` and `-`, with single dots between the parts."};

Shape runtime_address_shape() {
  return shapes::text()
      .where([](const JsonValue& value) { return is_runtime_address(value.string); },
             "a runtime address, as in \"runtime.gold\"")
      .addressing(kRuntimeValue);
}

const Shape& clocks_shape() {
  using namespace shapes;
  static const Shape kShape =
      map(object({
              required("unit", sentence().coded(Code::ClocksUnit), "What the clock counts, such as seconds or turns."),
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
             {tag.begin - (is_blank(check.text()[tag.begin - 2]) && tag.begin > 3 ? 2U : 1U), tag.end + 1U}, "",
             FixSafety::Unsafe);
  } else if (!modes.contains(mode)) {
    check
        .report(Code::ModeTagDangling, tag, "In a heading, `[{}]` is read as a time mode, and clocks.json has only {}.",
                shortened(tag.in(check.text())), list_of(modes, "and"))
        .suggest(ascii_upper(nearest_name(modes, mode)));
  }
}

}  // namespace opengdd
