#include "tests/support/feature_tour.hpp"

#include "core/ide/actions/actions.hpp"
#include "core/ide/hover/hover.hpp"
#include "core/text/strings.hpp"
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
    if (!action.selection) continue;
    const std::string text = text_after(package, action.change, action.selection->path);
    if (!is_sound_span(action.selection->span, text)) return "the selection after " + action.title;
  }
  return "";
}

}  // namespace

std::string fault_of_features_at(const Package& package, const File& file, std::size_t offset) {
  const auto hover = hover_at(package, file, offset, Markup::Markdown);
  if (hover && !is_sound_span(hover->span, file.text())) return "the hover";
  const std::string fault = fault_of_actions(package, file, Span::at(offset));
  return fault.empty() ? fault_of_actions(package, file, {0, file.text().size()}) : fault;
}

}  // namespace opengdd::testing
