#include "core/model/edits/file_edits.hpp"

#include "core/format/advice/misnamed_chapters.hpp"
#include "core/index/paths.hpp"
#include "core/model/rename/links.hpp"
#include "core/model/starter.hpp"
#include "core/syntax/json_reader.hpp"

namespace opengdd {

Change create_required_file(const Editor& editor, const std::string& path) {
  // The starter's mechanics and numbers refer to each other, so alone they would bring new findings.
  if (path == kTuningFile) return editor.new_json_file(path, {{"values", "{}"}});
  return {.new_files = {{path, path == kMechanicsFile ? "# Mechanics\n" : starter_text(path, "")}}};
}

std::optional<Change> remove_repeated_member(const Place& name) {
  // The tree has dropped this member, so it is read again, from the quotation mark before its name.
  const std::string_view text = name.file().text();
  const std::size_t begin = name.in_file().begin - 1;
  JsonDocument faults;
  JsonReader reader(text, begin, faults);
  JsonValue member;
  reader.read_key(member, true);
  reader.read_member_value(member, 0);
  const JsonToken comma = read_json_token(text, reader.offset());
  if (faults.error || comma.kind != JsonToken::Kind::Comma) return std::nullopt;
  return Change::of(name.file().path, {{begin, read_json_token(text, comma.span.end).span.begin}, ""});
}

std::optional<Change> make_chapter(const Design& design, const std::string& path) {
  const std::string chapter = chapter_name_for(design, path);
  if (chapter.empty()) return std::nullopt;
  Change change{.moves = {{path, chapter}}};
  follow_moved_path(design, path, chapter, change);
  return change;
}

}  // namespace opengdd
