
#include <fmt/format.h>

#include "core/ide/actions/providers.hpp"
#include "core/index/paths.hpp"
#include "core/merge/markers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void offer_merging(ActionList& actions) {
  const File& file = actions.file();
  const std::string_view text = file.text();
  const bool has_markers = file.path.ends_with(".json") && contains(text, "<<<<<<<");
  const auto sides = has_markers ? sides_of_conflicts(text) : std::nullopt;
  if (!sides) return;
  MergeInput input{sides->base, sides->ours, sides->theirs};
  if (is_record_path(file.path)) {
    const File* schema = actions.design().contents(schema_path(collection_of(file.path)));
    input.schema = schema == nullptr ? "" : schema->text();
  }
  const auto offer = [&](const JsonMerge& merge, std::string title) {
    std::string merged = merged_text(sides->ours, merge);
    if (merged == text) return;
    if (!merge.conflicts.empty()) title += fmt::format(" (leaves {})", count_of(merge.conflicts.size(), "conflict"));
    actions.refactor(Action::Kind::Fix, std::move(title), Change::of(file.path, {{0, text.size()}, std::move(merged)}));
  };
  if (const auto merge = merge_json(input); merge && sides->base) return offer(*merge, "Merge both sides by key");

  // Nothing tells a key that one side added from one that the other deleted, so the designer chooses.
  input.base.reset();
  const auto differences = merge_json(input);
  input.base = "";
  const auto united = merge_json(input);
  if (!differences || !united) return;
  if (united->conflicts.size() < differences->conflicts.size())
    offer(*united, "Merge by key, keeping what only one side has, even if the other deleted it");
  offer(*differences, "Merge what both sides agree on");
}

}  // namespace opengdd
