#include "core/text/text_buffer.hpp"

#include <algorithm>

#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// The line starts in (from, to].
std::vector<std::uint32_t> line_starts_between(std::string_view text, std::size_t from, std::size_t to) {
  std::vector<std::uint32_t> starts;
  const std::string_view head = text.substr(0, to);
  for (std::size_t end = line_end(head, from); end < head.size(); end = line_end(head, end + 1)) {
    if (text[end] == '\n' || peek(text, end + 1) != '\n') starts.push_back(static_cast<std::uint32_t>(end + 1));
  }
  return starts;
}

/// Free of branches, so that the compiler vectorises it for very long lines.
std::size_t count_utf16_units(std::string_view text) {
  std::uint32_t units = 0;
  for (const char byte : text) {
    units +=
        static_cast<unsigned>(!is_continuation(byte)) + static_cast<unsigned>(static_cast<unsigned char>(byte) >= 0xF0);
  }
  return units;
}

std::size_t bytes_of_utf16_units(std::string_view line, std::size_t units) {
  std::size_t offset = 0;
  // A stretch of n bytes holds at most n + 1 units, so it can be counted in bulk without overshooting.
  while (units > 4 && offset < line.size()) {
    const std::string_view stretch = line.substr(offset, units - 1);
    units -= count_utf16_units(stretch);
    offset = skip_while(line, offset + stretch.size(), is_continuation);
  }
  while (offset < line.size()) {
    const Scalar scalar = scalar_at(line, offset);
    const std::size_t width = scalar.size == 4 ? 2 : 1;
    if (width > units) break;
    units -= width;
    offset += scalar.size;
  }
  return offset;
}

}  // namespace

void TextBuffer::replace(Span span, std::string_view replacement) {
  text_.replace(span.begin, span.size(), replacement);
  counted_ = {};
  if (line_starts_.empty()) return;

  // One byte of context before the edit, because it may split or join a CRLF.
  const std::size_t from = span.begin == 0 ? 0 : span.begin - 1;
  const auto first = std::upper_bound(line_starts_.begin(), line_starts_.end(), from);
  const auto last = std::upper_bound(first, line_starts_.end(), span.end);
  const auto growth = static_cast<std::uint32_t>(replacement.size() - span.size());
  std::for_each(last, line_starts_.end(), [growth](std::uint32_t& start) { start += growth; });
  const auto starts = line_starts_between(text_, from, span.begin + replacement.size());
  line_starts_.insert(line_starts_.erase(first, last), starts.begin(), starts.end());
}

const std::vector<std::uint32_t>& TextBuffer::line_starts() const {
  if (line_starts_.empty()) {
    line_starts_ = line_starts_between(text_, 0, text_.size());
    line_starts_.insert(line_starts_.begin(), 0);
  }
  return line_starts_;
}

std::size_t TextBuffer::line_of(std::size_t offset) const {
  const auto& starts = line_starts();
  return static_cast<std::size_t>(std::upper_bound(starts.begin(), starts.end(), offset) - starts.begin()) - 1;
}

Span TextBuffer::line_span(std::size_t line) const {
  const auto& starts = line_starts();
  if (line >= starts.size()) return Span::at(text_.size());
  std::size_t end = line + 1 < starts.size() ? starts[line + 1] : text_.size();
  while (end > starts[line] && is_line_break(text_[end - 1])) --end;
  return {starts[line], end};
}

LineColumn TextBuffer::position_of(std::size_t offset, ColumnUnit unit) const {
  const std::size_t line = line_of(offset);
  const std::size_t start = line_starts()[line];
  if (unit == ColumnUnit::Bytes) return {line, offset - start};
  if (counted_.line != line || offset - start < counted_.bytes / 2) counted_ = {line};
  const std::size_t known = start + counted_.bytes;
  const std::size_t between = count_utf16_units(Span(std::min(known, offset), std::max(known, offset)).in(text_));
  counted_ = {line, offset - start, offset < known ? counted_.units - between : counted_.units + between};
  return {line, counted_.units};
}

std::size_t TextBuffer::offset_of(LineColumn position, ColumnUnit unit) const {
  const Span span = line_span(position.line);
  const std::string_view line = span.in(text_);
  if (unit == ColumnUnit::Utf16) return span.begin + bytes_of_utf16_units(line, position.column);
  std::size_t column = std::min(position.column, line.size());
  while (column > 0 && is_continuation(peek(line, column))) --column;
  return span.begin + column;
}

TextEdit difference(std::string_view from, std::string_view to) {
  auto same_start = static_cast<std::size_t>(std::ranges::mismatch(from, to).in1 - from.begin());
  while (same_start > 0 && is_continuation(peek(from, same_start))) --same_start;
  from.remove_prefix(same_start);
  to.remove_prefix(same_start);
  const auto last_difference = std::mismatch(from.rbegin(), from.rend(), to.rbegin(), to.rend()).first;
  const std::size_t end = skip_while(from, static_cast<std::size_t>(from.rend() - last_difference), is_continuation);
  to.remove_suffix(from.size() - end);
  return {Span::at(same_start, end), std::string(to)};
}

std::vector<TextEdit> in_text_order(std::vector<TextEdit> edits) {
  std::ranges::stable_sort(edits, {}, &TextEdit::span);
  return edits;
}

std::string apply_edits(std::string_view text, std::vector<TextEdit> edits) {
  std::string result;
  std::size_t copied = 0;
  for (const TextEdit& edit : in_text_order(std::move(edits))) {
    result.append(Span(copied, edit.span.begin).in(text)).append(edit.text);
    copied = edit.span.end;
  }
  return result.append(text.substr(copied));
}

}  // namespace opengdd
