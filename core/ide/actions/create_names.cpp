#include "core/ide/actions/create_names.hpp"

#include <utility>

#include "core/format/addresses.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/kinds.hpp"
#include "core/format/paths.hpp"
#include "core/format/starter.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kNewColor = "#808080";
constexpr std::string_view kNewText = "Describe it here.";

/// What to add, and where.
struct Creation {
  std::string_view path;
  /// The keys down to the object or array that gets it.
  std::vector<std::string> keys;
  bool is_element = false;
  NewJsonChild child;
  /// The part of it to select.
  std::string_view placeholder;
};

/// Adds whatever is missing on the way, the file included.
std::optional<Change> change_for(ActionList& actions, Creation creation) {
  const bool has_file = actions.view().entry(creation.path) != nullptr;
  const EditableJson* json = actions.json(creation.path);
  if (has_file && json == nullptr) return std::nullopt;
  const JsonValue* parent = has_file ? &json->root : nullptr;
  std::size_t depth = 0;
  for (; parent != nullptr && depth < creation.keys.size() && (*parent)[creation.keys[depth]].exists(); ++depth)
    parent = &(*parent)[creation.keys[depth]];
  for (; creation.keys.size() > depth; creation.keys.pop_back()) {
    const bool is_list = std::exchange(creation.is_element, false);
    creation.child = {creation.keys.back(),
                      is_list ? json_array_text({creation.child}) : json_object_text({creation.child})};
  }
  if (parent == nullptr) return new_json_file(actions.view(), std::string(creation.path), {creation.child});
  if (!(creation.is_element ? parent->is_array() : parent->is_object()) || (*parent)[creation.child.key].exists())
    return std::nullopt;
  return Change::of(creation.path, json->editor.insert(*parent, nullptr, {creation.child}));
}

std::string first_address(const View& view, const AnyKind& kind, std::string_view otherwise) {
  const NameList& names = view.names(kind);
  return quote_json(address_of(kind, names.empty() ? otherwise : *names.begin()));
}

std::string direction_entry_text(const View& view, std::string_view group) {
  const std::string words = quote_json(kNewText);
  const std::string color = first_address(view, kColor, "main.ink");
  if (group == "mood") return json_object_text({{"anti", R"(["what it must not be"])"}, {"intent", words}});
  if (group == "colors") return json_object_text({{"is", color}, {"within", "0"}, {"where", words}});
  if (group == "contrast")
    return json_object_text({{"colors", "[" + color + "]"}, {"against", color}, {"at_least", "1"}, {"where", words}});
  return group == "timing" ? json_object_text({{"key", first_address(view, kKey, "feel.seconds")}, {"where", words}})
                           : words;
}

std::string clock_text(const View& view) {
  std::vector<NewJsonChild> modes;
  for (const std::string_view mode : view.names(kMode)) modes.push_back({std::string(mode), R"("running")"});
  if (modes.empty()) modes.push_back({"playing", R"("running")"});
  return json_object_text({{"unit", R"("seconds")"}, {"modes", json_object_text(modes)}});
}

/// Nothing for a name that is not legal.
std::optional<Creation> creation_of(const View& view, const Symbol& symbol) {
  const std::string& name = symbol.name;
  const std::string owner(before_last(name, '.'));
  const std::string part(after_last(name, '.'));
  if (symbol.kind == &kRule && is_kebab_case(name) && view.entry(kTuningFile) != nullptr) {
    return Creation{kTuningFile, {"rules"}, false, {name, R"("1 > 0")"}, "1 > 0"};
  }
  if (symbol.kind == &kColor && is_palette_key(name)) {
    return Creation{
        kDirectionFile, {"palette", owner}, true, {"", fmt::format(R"({{ "{}": "{}" }})", part, kNewColor)}, kNewColor};
  }
  if (symbol.kind == &kPalette && is_palette_key(name))
    return Creation{kDirectionFile, {"palette", name}, true, {"", quote_json(kNewColor)}, kNewColor};
  if (symbol.kind == &kDirectionEntry && is_kebab_case(part)) {
    return Creation{kDirectionFile, {owner}, false, {part, direction_entry_text(view, owner)}, kNewText};
  }
  // A clocks.json that declares no clock is empty or in an older form, which one more entry would not mend.
  const bool takes_clock = view.entry(kClocksFile) == nullptr || !view.names(kClock).empty();
  if (symbol.kind == &kClock && takes_clock && is_segment(name) &&
      !is_one_of(name, {"json", "md", "modes", "clocks"})) {
    return Creation{kClocksFile, {}, false, {name, clock_text(view)}, "seconds"};
  }
  if (symbol.kind != &kQuestion) return std::nullopt;
  const std::string question = json_object_text(
      {{"id", quote_json(name)}, {"prompt", quote_json(kNewText)}, {"type", R"("text")"}, {"default", R"("")"}});
  return Creation{kPersonalizationFile, {"questions"}, true, {"", question}, kNewText};
}

/// A JSON field wants one sort of thing, whatever its address happens to read as.
bool would_mend(const Symbol& symbol, Code code) {
  if (code == Code::DirectionMoodPaletteDangling) return symbol.kind == &kPalette;
  if (code == Code::DirectionClaimsDangling) return is_promise(symbol.name);
  return code == Code::ProseCitationDangling || code == Code::DirectionColorDangling ||
         code == Code::PersonalizationTagDangling;
}

}  // namespace

void offer_missing_name(ActionList& actions, const Finding& finding) {
  const auto name = missing_name_of(finding);
  const auto creation =
      name && would_mend(*name->symbol, finding.code) ? creation_of(actions.view(), *name->symbol) : std::nullopt;
  auto change = creation ? change_for(actions, *creation) : std::nullopt;
  if (!name || !creation || !change) return;
  const std::string title = fmt::format("Create {} `{}`", name->symbol->kind->noun, name->symbol->name);
  select_inserted(actions.fix(finding, title, std::move(*change)), creation->path, creation->placeholder);
}

void offer_required_file(ActionList& actions, const Finding& finding) {
  const std::string& path = finding.filed_path;
  if (finding.code != Code::PackageRequiredFile || actions.view().entry(path) != nullptr) return;
  // The starter's mechanics and numbers refer to each other, so alone they would bring new findings.
  Change change = path == kTuningFile ? new_json_file(actions.view(), path, {{"values", "{}"}}) : Change();
  change.new_files.try_emplace(path, path == kMechanicsFile ? "# Mechanics\n" : starter_text(path, ""));
  actions.fix(finding, "Create " + path, std::move(change));
}

}  // namespace opengdd
