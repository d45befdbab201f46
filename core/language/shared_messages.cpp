#include "core/language/shared_messages.hpp"

#include "core/format/formulas/line.hpp"
#include "core/index/paths.hpp"
#include "core/language/file_types.hpp"
#include "core/syntax/comments.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

std::vector<Span> hidden_spans_of(const File& file) {
  const Layout layout = file.type->layout;
  if (layout == Layout::Chapter) return comments_in_chapter(file.text());
  if (after_last(file.path, '/') == kSchemaFileName) return notes_in_json(file.text(), {kColumnsField, kChecksField});
  return layout == Layout::Json || layout == Layout::Tables ? notes_in_json(file.text()) : std::vector<Span>();
}

std::string blanked_text_of(const File& file) {
  std::string text(file.text());
  for (const Span span : hidden_spans_of(file)) {
    const std::string_view hidden = span.in(file.text());
    std::string blank = hidden.starts_with("\"_") ? "\"_\":0" : "";
    if (hidden.starts_with('/')) blank = hidden.starts_with("//") ? "//" : "/**/";
    for (std::size_t index = blank.size(); index < hidden.size(); ++index)
      blank += is_line_break(hidden[index]) ? hidden[index] : ' ';
    text.replace(span.begin, span.size(), blank, 0, span.size());
  }
  return text;
}

std::string SharedMessages::message_of(const Finding& error) {
  if (!blanked_) {
    blanked_ = std::make_unique<Package>(classify_file);
    for (const auto& [path, file] : package_.files()) blanked_->set_file(path, file->entry, blanked_text_of(*file));
    blanked_->update(Effort::ErrorsOnly);
  }
  const File& file = *blanked_->file(error.place.file().path);
  std::string message = fmt::format("A comment or a note causes {} here. `opengdd-lsp validate` says more.",
                                    error.severity == Severity::Error ? "an error" : "a finding");
  for (const Finding* twin : findings_of(file)) {
    if (twin->code != error.code || twin->place.in_file().begin != error.place.in_file().begin) continue;
    // The error is the note itself, where the format takes none.
    if (is_one_of(twin->place.text(), {"_", "\"_\""})) break;
    message = twin->message;
    if (message == error.message) break;
  }
  return message;
}

}  // namespace opengdd
