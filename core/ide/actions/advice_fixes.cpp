#include "core/ide/actions/advice_fixes.hpp"

#include "core/format/advice/misnamed_chapters.hpp"
#include "core/format/kinds.hpp"
#include "core/syntax/json_reader.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void offer_chapter_name(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::AdviceNotAChapter) return;
  const std::string& path = actions.file().path;
  const std::string chapter = chapter_name_for(actions.view(), path);
  if (chapter.empty()) return;
  Change change;
  change.moves[path] = chapter;
  if (const Symbol* linked = actions.view().package().graph().find(kWantedFile, path)) {
    for (const Reference& link : linked->references) {
      change.add(link.place().file().path, {link.place().in_file(), chapter});
    }
  }
  actions.fix(finding, "Rename this file to " + chapter, std::move(change));
}

void offer_removing_duplicate(ActionList& actions, const Finding& finding) {
  if (finding.code != Code::AdviceDuplicateKey) return;
  // The tree has dropped this member, so it is read again, from the quotation mark before its name.
  const std::string_view text = actions.file().text();
  const std::size_t begin = finding.place.in_file().begin - 1;
  JsonDocument faults;
  JsonReader reader(text, begin, faults);
  JsonValue member;
  reader.read_key(member, true);
  reader.read_member_value(member, 0);
  const JsonToken comma = read_json_token(text, reader.offset());
  if (faults.error || comma.kind != JsonToken::Kind::Comma) return;
  const Span removed(begin, read_json_token(text, comma.span.end).span.begin);
  actions.fix(finding, fmt::format("Remove the ignored `{}`", shortened(member.key)),
              Change::of(actions.file().path, {removed, ""}));
}

}  // namespace opengdd
