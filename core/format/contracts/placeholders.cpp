#include "core/format/contracts/placeholders.hpp"

#include <array>

#include "core/format/members.hpp"
#include "core/format/shape.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Placeholder read_placeholder(std::string_view inside) {
  using Kind = Placeholder::Kind;
  constexpr std::array<std::pair<std::string_view, Kind>, 4> kPrefixes{
      {{"value-cite:", Kind::Value}, {"inputs:", Kind::Input}, {"bind:", Kind::Binding}, {"row.", Kind::RowField}}};
  for (const auto& [prefix, kind] : kPrefixes) {
    if (inside.starts_with(prefix)) return {kind, inside.substr(prefix.size())};
  }
  return {inside == "instance" ? Kind::Instance : Kind::Unknown, inside};
}

/// `text` is the string that stands at `span` of the pack.
std::vector<Placeholder> placeholders_in(std::string_view source, std::string_view text, Span span) {
  if (!contains(text, "{{")) return {};
  std::vector<Placeholder> found;
  JsonStringSource written(source, span);
  for (std::size_t opener = text.find("{{"); opener != kNotFound; opener = text.find("{{", opener + 1)) {
    const Span inside(opener + 2, skip_while(text, opener + 2, [](char c) { return c != '{' && c != '}'; }));
    if (!text.substr(inside.end).starts_with("}}")) continue;
    Placeholder& placeholder = found.emplace_back(read_placeholder(inside.in(text)));
    placeholder.in_string = {opener, inside.end + 2};
    placeholder.span = written.span_of(placeholder.in_string);
  }
  return found;
}

}  // namespace

std::vector<Placeholder> placeholders_of_string(std::string_view source, const JsonValue& string) {
  return placeholders_in(source, string.string, string.span);
}

void collect_placeholders_of_names(std::string_view source, const JsonValue& value, std::vector<Placeholder>& found) {
  for (const JsonValue& child : value.children) {
    if (is_annotation(child)) continue;
    for (const Placeholder& placeholder : placeholders_in(source, child.key, child.key_span))
      found.push_back(placeholder);
    collect_placeholders_of_names(source, child, found);
  }
}

void collect_placeholders(std::string_view source, const JsonValue& value, std::vector<Placeholder>& found) {
  if (is_annotation(value)) return;
  for (const Placeholder& placeholder : placeholders_of_string(source, value)) found.push_back(placeholder);
  for (const JsonValue& child : value.children) collect_placeholders(source, child, found);
}

std::vector<Placeholder> placeholders_of_template(std::string_view source, const JsonValue& pattern) {
  std::vector<Placeholder> found;
  for (const std::string_view part : {"title", "test", "text"}) collect_placeholders(source, pattern[part], found);
  for (const JsonValue& binding : Members(pattern["bindings"])) collect_placeholders(source, binding["map"], found);
  return found;
}

}  // namespace opengdd
