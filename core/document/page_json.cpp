#include "core/document/page_json.hpp"

#include "core/format/addresses.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {

PageJson::PageJson(std::string_view text) : json_(quote_json(text)) {}

PageJson::PageJson(double number) : json_(std::isfinite(number) ? format_number(number) : "null") {}

PageJson PageJson::object(std::span<const Member> members) {
  PageJson made;
  made.json_ = "{";
  for (const auto& [name, member] : members) {
    if (member.json_ != "null") made.add_member(name, member);
  }
  made.close('}');
  return made;
}

PageJson PageJson::of(const Value& value) {
  return of(value, [](std::string_view text) { return PageJson(text); });
}

PageJson PageJson::of_prose(const View& view, const Value& value) {
  return of(value, [&](std::string_view text) { return of_prose(view, text); });
}

PageJson PageJson::of_prose(const View& view, std::string_view text) {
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

PageJson PageJson::of(const Value& value, const std::function<PageJson(std::string_view text)>& describe_text) {
  if (value.is_text()) return describe_text(value.text());
  if (value.is_number()) return value.number();
  if (value.is_list()) return list(value.items(), [&](const Value& item) { return of(item, describe_text); });
  if (!value.is_group()) return !value.exists() || value.is_null() ? PageJson() : PageJson(value.as_json() == "true");
  PageJson made;
  made.json_ = "{";
  for (const Value& member : value.members()) made.add_member(member.name(), of(member, describe_text));
  made.close('}');
  return made;
}

void PageJson::add_member(std::string_view name, const PageJson& member) {
  json_.append(quote_json(name)).append(":").append(member.json_).push_back(',');
}

void PageJson::close(char bracket) {
  if (json_.back() == ',') json_.pop_back();
  json_ += bracket;
}

}  // namespace opengdd
