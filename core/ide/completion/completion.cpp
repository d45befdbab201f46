#include "core/ide/completion/completion.hpp"

#include "core/ide/completion/in_json.hpp"
#include "core/ide/completion/in_prose.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

Completions completions_at(const Package& package, const File& file, std::size_t offset) {
  const View view(package);
  if (const auto cursor = JsonCursor::at(file, offset)) return complete_json(view, file, *cursor, offset);
  return file.type->layout == Layout::Chapter ? complete_prose(view, file, offset) : Completions();
}

std::string without_placeholders(std::string_view snippet) {
  std::string text;
  for (std::size_t mark = snippet.find("${"); mark != kNotFound; mark = snippet.find("${")) {
    text.append(snippet.substr(0, mark)).append(after(before(snippet.substr(mark), '}'), ':'));
    snippet = after(snippet.substr(mark), '}');
  }
  return text.append(snippet);
}

}  // namespace opengdd
