#include "core/syntax/json.hpp"

#include <algorithm>

#include "core/syntax/json_lexer.hpp"
#include "core/syntax/json_reader.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

const JsonValue& missing_json() {
  static const JsonValue kMissing;
  return kMissing;
}

const JsonValue& JsonValue::operator[](std::string_view name) const {
  for (const JsonValue& member : members()) {
    if (member.key == name) return member;
  }
  return missing_json();
}

bool JsonValue::is_list_of(JsonType each) const {
  return is_array() && std::ranges::all_of(children, [&](const JsonValue& element) { return element.type == each; });
}

Span JsonValue::mark() const {
  if (!is_array() && !is_object()) return is_string() && !string.empty() ? text_span() : span;
  return key_span.empty() ? Span::at(span.begin, 1) : name_span();
}

JsonDocument parse_json(std::string_view text, std::size_t begin) {
  JsonDocument document;
  JsonReader reader(text, begin, document);
  reader.read_root(document.root);
  reader.read_end();
  return document;
}

JsonStringSource::JsonStringSource(std::string_view source, Span quoted)
    : origin_(quoted.begin + json_quote_size(quoted.in(source), 0)),
      written_(Span(origin_, quoted.end).in(source)),
      has_escapes_(origin_ > quoted.begin && contains(written_, "\\")) {}

Span JsonStringSource::span_of(Span decoded) {
  const std::size_t begin = offset_of(decoded.begin);
  return {begin, offset_of(decoded.end)};
}

std::size_t JsonStringSource::offset_of(std::size_t decoded) {
  if (!has_escapes_) return origin_ + std::min(written_.size(), decoded);
  if (decoded < decoded_.size()) {
    decoded_.clear();
    offset_ = 0;
  }
  while (decoded_.size() < decoded && offset_ < written_.size()) {
    offset_ += decode_json_character(written_, offset_, decoded_).size;
  }
  return origin_ + offset_;
}

std::vector<std::string_view> strings_of(const JsonValue& array) {
  std::vector<std::string_view> strings;
  for (const JsonValue& element : array.elements()) {
    if (element.is_string()) strings.emplace_back(element.string);
  }
  return strings;
}

std::vector<const JsonValue*> json_path_at(const JsonValue& root, std::size_t offset) {
  std::vector<const JsonValue*> path{&root};
  while (true) {
    const auto& children = path.back()->children;
    const auto found =
        std::ranges::find_if(children, [&](const JsonValue& child) { return child.whole_span().touches(offset); });
    if (found == children.end()) return path;
    path.push_back(&*found);
  }
}

}  // namespace opengdd
