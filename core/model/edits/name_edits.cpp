#include "core/model/edits/name_edits.hpp"

#include <utility>

#include "core/format/addresses.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/kinds.hpp"
#include "core/format/project_settings.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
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
std::optional<Change> change_for(Editor& editor, Creation creation) {
  const bool has_file = editor.design().entry(creation.path) != nullptr;
  const EditableJson* json = editor.json(creation.path);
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
  if (parent == nullptr) return editor.new_json_file(std::string(creation.path), {creation.child});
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
std::optional<Creation> creation_of(const View& view, const AnyKind* kind, const std::string& name) {
  const std::string owner(before_last(name, '.'));
  const std::string part(after_last(name, '.'));
  if (kind == &kRule && is_kebab_case(name) && view.entry(kTuningFile) != nullptr) {
    return Creation{kTuningFile, {"rules"}, false, {name, R"("1 > 0")"}, "1 > 0"};
  }
  if (kind == &kColor && is_palette_key(name)) {
    return Creation{
        kDirectionFile, {"palette", owner}, true, {"", fmt::format(R"({{ "{}": "{}" }})", part, kNewColor)}, kNewColor};
  }
  if (kind == &kPalette && is_palette_key(name))
    return Creation{kDirectionFile, {"palette", name}, true, {"", quote_json(kNewColor)}, kNewColor};
  if (kind == &kDirectionEntry && is_direction_group(owner) && is_kebab_case(part)) {
    return Creation{kDirectionFile, {owner}, false, {part, direction_entry_text(view, owner)}, kNewText};
  }
  // A clocks.json that declares no clock is empty or in an older form, which one more entry would not mend.
  const bool takes_clock = view.entry(kClocksFile) == nullptr || !view.names(kClock).empty();
  if (kind == &kClock && takes_clock && is_segment(name) && !is_one_of(name, {"json", "md", "modes", "clocks"})) {
    return Creation{kClocksFile, {}, false, {name, clock_text(view)}, "seconds"};
  }
  if (kind != &kQuestion) return std::nullopt;
  const std::string question = json_object_text(
      {{"id", quote_json(name)}, {"prompt", quote_json(kNewText)}, {"type", R"("text")"}, {"default", R"("")"}});
  return Creation{kPersonalizationFile, {"questions"}, true, {"", question}, kNewText};
}

}  // namespace

std::optional<Change> create_name(Editor& editor, const Name& name) {
  const auto creation = creation_of(editor.design(), &kind_of(name).in_index(), full_id_of(name));
  auto change = creation ? change_for(editor, *creation) : std::nullopt;
  if (change) change->select(std::string(creation->path), creation->placeholder);
  return change;
}

std::optional<Change> accept_name(Editor& editor, std::string_view word) {
  const std::string field(kAcceptedNamesField);
  const NewJsonChild item{"", quote_json(word)};
  if (editor.design().entry(kSettingsFile) != nullptr) return change_for(editor, {kSettingsFile, {field}, true, item});
  return editor.new_json_file(std::string(kSettingsFile),
                              {{"version", std::to_string(kSettingsVersion)}, {field, json_array_text({item})}});
}

}  // namespace opengdd
