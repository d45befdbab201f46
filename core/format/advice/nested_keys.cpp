#include "core/format/advice/nested_keys.hpp"

#include "core/format/kinds.hpp"
#include "core/index/faults.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void add_flat_entries(const JsonValue& value, std::string key, std::vector<FlatEntry>& entries) {
  // Each innermost member repeats the keys above it, so an absurdly long one would multiply.
  constexpr std::size_t kLongestFamily = 256;
  if (!is_nested_entry(value) || key.size() > kLongestFamily) return entries.push_back({std::move(key), &value});
  for (const JsonValue& member : value.children) add_flat_entries(member, owned_name(key, member.key), entries);
}

}  // namespace

std::vector<FlatEntry> flattened(const JsonValue& entry) {
  std::vector<FlatEntry> entries;
  add_flat_entries(entry, entry.key, entries);
  return entries;
}

void declare_nested_keys(Check& check, const JsonValue& entry) {
  for (const FlatEntry& flat : flattened(entry)) check.declare(kNestedKey, flat.key, flat.value->name_span());
}

void blame_nesting(Check& check, const JsonValue& entry) {
  const std::vector<FlatEntry> flat = flattened(entry);
  const auto twin = std::ranges::find_if(flat, [&](const FlatEntry& each) {
    return each.value->is_array() ? check.has(kRange, each.key) : check.has(kKey, each.key);
  });
  const std::string remedy =
      twin == flat.end() ? fmt::format(R"(Write each key whole, as in "{}". The fix "Flatten keys" mends them all.)",
                                       shortened(flat.front().key))
                         : fmt::format("`{}` is written whole as well, so first delete the one that you do not want.",
                                       shortened(twin->key));
  for (Finding& finding : check.reported()) {
    if (finding.severity != Severity::Error || finding.code == Code::TuningKeyReserved) continue;
    finding.fixes.clear();
    finding.faults = {NestedKeys{}};
    finding.message =
        fmt::format("`{}` has keys nested inside it, but tuning.json is flat. {}", shortened(entry.key), remedy);
  }
}

}  // namespace opengdd
