#include "core/format/unchanged.hpp"

#include "core/format/addresses.hpp"
#include "core/format/clocks.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// §4b.3 rules 2, 4 and 5.
void check_unchanged_value(const View& view, Findings findings, const JsonValue& value, const JsonValue& modes) {
  const std::string_view name = after(value.string, '.');
  const auto uses = view.all(kRuntimeValue, name);
  if (uses.empty()) {
    findings.report(Code::RuntimeUndeclared, value.mark(), "No chapter and no clock mentions `{}`.", value.string)
        .suggest(nearest_address(view, kRuntimeValue, value.string));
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
