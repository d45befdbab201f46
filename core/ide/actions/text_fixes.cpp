#include "core/ide/actions/providers.hpp"

#include "core/model/edits/file_edits.hpp"
#include "core/model/edits/name_edits.hpp"
#include "core/model/edits/pasted_rows.hpp"
#include "core/model/edits/tuning_edits.hpp"

namespace opengdd {

void offer_flat_keys(ActionList& actions, const Finding& finding, const NestedKeys& /*nested*/) {
  actions.fix(finding, "Flatten keys in tuning.json", flatten_keys(actions.editor()));
}

void offer_pasted_rows(ActionList& actions, const Finding& finding, const UnreadableTuning& /*unreadable*/) {
  auto pasted = absorb_pasted_rows(actions.design(), finding.place.file());
  if (!pasted) return;
  std::string title = fmt::format("Turn the pasted {} into entries", pasted->has_constants ? "constants" : "rows");
  if (pasted->uncomputed > 0)
    title += fmt::format(", with text for the {} that cannot be computed from this file", pasted->uncomputed);
  actions.fix(finding, std::move(title), std::move(pasted->change), safe_if(!pasted->drops_text));
}

void offer_chapter_name(ActionList& actions, const Finding& finding, const MisnamedChapter& /*misnamed*/) {
  const std::string& path = finding.place.file().path;
  if (const auto change = make_chapter(actions.design(), path))
    actions.fix(finding, "Rename this file to " + change->moves.at(path), change);
}

void offer_removing_repeat(ActionList& actions, const Finding& finding, const RepeatedMember& /*repeated*/) {
  actions.fix(finding, fmt::format("Remove the ignored `{}`", shortened(finding.place.text())),
              remove_repeated_member(finding.place));
}

void offer_backtick_removal(ActionList& actions, const Finding& finding, const DanglingCode& dangling) {
  actions.fix(finding, "Remove backticks",
              Change().replace(finding.place.with(dangling.code), std::string(finding.place.text())));
}

void offer_file_mention(ActionList& actions, const Finding& finding, const DanglingCode& dangling) {
  if (dangling.is_file_name) offer_backtick_removal(actions, finding, dangling);
}

void offer_accepting_name(ActionList& actions, const Finding& finding, const DoubtedName& doubted) {
  actions.fix(finding, fmt::format("Accept `{}` in this package", shortened(doubted.word)),
              accept_name(actions.editor(), doubted.word));
}

}  // namespace opengdd
