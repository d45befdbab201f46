#include <algorithm>

#include "core/document/parts.hpp"
#include "core/syntax/dotted_names.hpp"

namespace opengdd {

std::string with_names_cited(const View& view, std::string_view text) {
  std::string marked;
  std::size_t copied = 0;
  bool is_in_code = false;
  for (const Span word : names_in_text(text)) {
    const std::string_view gap = Span(copied, word.begin).in(text);
    is_in_code = is_in_code != (std::ranges::count(gap, '`') % 2 == 1);
    const auto name = name_cited_by(view, word.in(text));
    const std::string_view mark = !is_in_code && name && is_declared(view, *name) ? "`" : "";
    marked.append(gap).append(mark).append(word.in(text)).append(mark);
    copied = word.end;
  }
  return marked.append(text.substr(copied));
}

Datum with_names_cited(const View& view, const Value& value) {
  return Datum::without_notes(value, [&](std::string_view text) { return with_names_cited(view, text); });
}

}  // namespace opengdd
