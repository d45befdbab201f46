#include "tests/support/feature_tour.hpp"

#include "core/ide/actions/actions.hpp"
#include "core/ide/completion/completion.hpp"
#include "core/ide/highlighting.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/ide/inline_values.hpp"
#include "core/ide/navigation.hpp"
#include "core/ide/renaming.hpp"
#include "core/ide/symbols.hpp"
#include "core/model/rename/new_names.hpp"
#include "tests/support/index_comparison.hpp"

namespace opengdd::testing {
namespace {

bool can_be_applied(const Package& package, const Change& change) {
  for (const auto& [path, edits] : change.edits) {
    const File* file = package.file(path);
    if (file == nullptr) return false;
    std::vector<Span> spans;
    for (const TextEdit& edit : edits) spans.push_back(edit.span);
    std::sort(spans.begin(), spans.end());
    std::size_t previous_end = 0;
    for (const Span span : spans) {
      if (!is_sound_span(span, file->text()) || span.begin < previous_end) return false;
      previous_end = span.end;
    }
  }
  return true;
}

std::string fault_of_actions(const Package& package, const File& file, Span range) {
  for (const Action& action : actions_at(package, file, range)) {
    if (!can_be_applied(package, action.change)) return "the action " + action.title;
    const auto& selection = action.change.selection;
    if (selection && !is_sound_span(selection->span, text_after(package, action.change, selection->path)))
      return "the selection after " + action.title;
  }
  return "";
}

std::string fault_of_rename(Package& package, const File& file, std::size_t offset) {
  const auto offer = prepare_rename(package, file, offset, FileMoves::Possible).value_or(std::nullopt);
  if (!offer) return "";
  if (!is_sound_span(offer->span, file.text())) return "the name to rename";
  const auto change = rename_at(package, file, offset, offer->current_name + "x", FileMoves::Possible);
  return !change || can_be_applied(package, *change) ? "" : "the rename";
}

std::string fault_of_lookups(const Package& package, const File& file, std::size_t offset) {
  const auto hover = hover_at(package, file, offset, Markup::Markdown);
  if (hover && !is_sound_span(hover->span, file.text())) return "the hover";
  const Completions completions = completions_at(package, file, offset);
  const bool fits = is_sound_span(completions.replaced, file.text()) && completions.replaced.touches(offset);
  if (!completions.items.empty() && !fits) return "the completions";
  const auto definition = definition_at(package, file, offset);
  if (definition && !is_sound_span(definition->span, definition->file->text())) return "the definition";
  for (const Mention& mention : mentions_at(package, file, offset)) {
    if (!is_sound_span(mention.place.span, mention.place.file->text())) return "a mention";
  }
  return "";
}

std::string fault_of_decorations(const Package& package, const File& file) {
  const Span all(0, file.text().size());
  std::size_t previous_end = 0;
  for (const ColoredToken& token : colored_tokens(package, file, all)) {
    if (!is_sound_span(token.span, file.text()) || token.span.begin < previous_end) return "a coloured token";
    previous_end = token.span.end;
  }
  for (const InlineValue& value : inline_values(package, file, all)) {
    if (!is_sound_span(Span::at(value.offset), file.text())) return "an inline value";
  }
  for (const OutlineItem& item : outline_of(package, file)) {
    if (!is_sound_span(item.span, file.text()) || !item.span.covers(item.name_span)) return "the outline";
  }
  return "";
}

}  // namespace

std::string fault_of_features_at(Package& package, const File& file, std::size_t offset) {
  const std::string fault =
      fault_of_lookups(package, file, offset) + fault_of_actions(package, file, Span::at(offset)) +
      fault_of_actions(package, file, {0, file.text().size()}) + fault_of_decorations(package, file);
  // Last, because it may leave `file` invalid.
  return fault + fault_of_rename(package, file, offset);
}

}  // namespace opengdd::testing
