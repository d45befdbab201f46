#include "core/ide/completion/completion.hpp"

#include "core/ide/completion/candidates.hpp"
#include "core/ide/formulas/typing.hpp"
#include "core/model/chapters.hpp"
#include "core/model/sites/site.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

Completions completions_at(const Design& design, const File& file, std::size_t offset, ClosingQuote closing_quote) {
  if (const auto typed = typed_formula_at(design, file, offset)) return complete_formula(design, *typed, offset);
  if (is_in_json(file, offset)) return complete_json(design, file, offset, closing_quote);
  return is_chapter(file) ? complete_prose(design, file, offset) : Completions();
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
