#include "core/syntax/json_edit.hpp"

#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::size_t start_of(const JsonValue& child) { return child.whole_span().begin; }

bool spans_lines(std::string_view text) { return text.find_first_of("\r\n") != kNotFound; }

std::string indented_lines(const std::vector<NewJsonChild>& children, bool has_keys) {
  std::string text;
  for (const NewJsonChild& child : children) {
    text += text.empty() ? "\n\t" : ",\n\t";
    if (has_keys) text.append(quote_json(child.key)).append(": ");
    text += join(split(child.value, '\n'), "\n\t");
  }
  return children.empty() ? text : text + '\n';
}

}  // namespace

std::string json_object_text(const std::vector<NewJsonChild>& members) {
  return '{' + indented_lines(members, true) + '}';
}

std::string json_array_text(const std::vector<NewJsonChild>& elements) {
  return '[' + indented_lines(elements, false) + ']';
}

JsonEditor::JsonEditor(std::string_view text, const JsonValue& root) : text_(text), line_break_(line_break_of(text)) {
  if (root.members().empty()) return;
  const JsonValue& first = root.children.front();
  is_one_line_ = !spans_lines(root.span.in(text));
  const std::string_view colon = Span(first.key_span.end, first.span.begin).in(text);
  if (!spans_lines(colon)) colon_ = colon;
  if (spans_lines(Span(root.span.begin, start_of(first)).in(text))) {
    const std::string inner = indentation_at(start_of(first));
    indent_step_ = inner.substr(std::min(inner.size(), indentation_at(root.span.begin).size()));
  }
}

std::string JsonEditor::indentation_at(std::size_t offset) const {
  const std::size_t begin = line_begin(text_, offset);
  return std::string(Span(begin, skip_while(text_, begin, is_blank)).in(text_));
}

/// `gap` is what follows a comma here: a line break with indentation, a space, or nothing.
std::string JsonEditor::laid_out(const std::vector<NewJsonChild>& children, bool has_keys, std::string_view gap) const {
  std::string out;
  for (const NewJsonChild& child : children) {
    if (!out.empty()) out.append(",").append(gap);
    if (has_keys) out.append(quote_json(child.key)).append(colon_);
    for (const char c : child.value) {
      if (c == '\n') {
        out += gap;
      } else if (c != '\t') {
        out += c;
      } else if (spans_lines(gap)) {
        out += indent_step_;
      }
    }
  }
  return out;
}

std::string JsonEditor::gap_between_children(const JsonValue& parent, const JsonValue& neighbour) const {
  const std::size_t start = start_of(neighbour);
  const std::string indentation = indentation_at(start);
  const std::size_t line = line_begin(text_, start);
  if (line + indentation.size() == start) return std::string(line_break_) + indentation;
  const std::size_t sample = parent.children.size() > 1 ? start_of(parent.children.back()) : 0;
  const bool is_spaced = sample > 0 ? text_[sample - 1] != ',' : colon_.ends_with(' ');
  return is_spaced ? " " : "";
}

std::string JsonEditor::new_file(const std::vector<NewJsonChild>& members) const {
  return laid_out({{"", json_object_text(members)}}, false, line_break_).append(line_break_);
}

// The text is asked for the neighbours, because the tree has dropped any member that a later one repeats.
TextEdit JsonEditor::remove(const JsonValue& parent, const JsonValue& child) const {
  const std::size_t lead = skip_back_while(text_, start_of(child), is_space);
  if (text_[lead - 1] == ',') return {{skip_back_while(text_, lead - 1, is_space), child.span.end}, ""};
  const std::size_t tail = skip_while(text_, child.span.end, is_space);
  if (text_[tail] == ',') return {{start_of(child), skip_while(text_, tail + 1, is_space)}, ""};
  return {{parent.span.begin + 1, parent.span.end - 1}, ""};
}

TextEdit JsonEditor::insert(const JsonValue& parent, const JsonValue* previous,
                            const std::vector<NewJsonChild>& children) const {
  if (!parent.children.empty()) {
    const JsonValue& neighbour = previous != nullptr ? *previous : parent.children.back();
    const std::string gap = gap_between_children(parent, neighbour);
    return {Span::at(neighbour.span.end), "," + gap + laid_out(children, parent.is_object(), gap)};
  }

  const Span inside(parent.span.begin + 1, parent.span.end - 1);
  if (is_one_line_) {
    const std::string gap = colon_.ends_with(' ') ? " " : "";
    return {inside, gap + laid_out(children, parent.is_object(), gap) + gap};
  }
  const std::string outer = std::string(line_break_) + indentation_at(parent.span.begin);
  const std::string gap = outer + indent_step_;
  return {inside, gap + laid_out(children, parent.is_object(), gap) + outer};
}

TextEdit JsonEditor::insert_before(const JsonValue& parent, const JsonValue& next,
                                   const std::vector<NewJsonChild>& children) const {
  const std::string gap = gap_between_children(parent, next);
  return {Span::at(start_of(next)), laid_out(children, parent.is_object(), gap) + "," + gap};
}

TextEdit JsonEditor::replace(const JsonValue& parent, const JsonValue& old,
                             const std::vector<NewJsonChild>& children) const {
  return {{start_of(old), old.span.end}, laid_out(children, parent.is_object(), gap_between_children(parent, old))};
}

}  // namespace opengdd
