#include "core/ide/hover/rich_text.hpp"

#include <utility>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLongestRun = 2000;

std::string on_one_line(std::string_view text) {
  std::string line = shortened(text, kLongestRun);
  std::ranges::replace_if(
      line, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  return line;
}

/// A run of backticks that `text` does not hold.
std::string fence_around(std::string_view text, std::size_t least) {
  std::string fence(least, '`');
  while (contains(text, fence)) fence += '`';
  return fence;
}

}  // namespace

RichText& RichText::text(std::string_view text) {
  const std::string line = on_one_line(text);
  for (std::size_t i = 0; i < line.size(); ++i) {
    const std::string_view rest = std::string_view(line).substr(i);
    const bool starts_line = out_.empty() || out_.back() == '\n' || out_.ends_with("\n- ");
    const bool is_markup = contains("\\`*_[]<>&~|$@", rest.substr(0, 1)) || rest.starts_with("://") ||
                           (rest.starts_with('.') && out_.ends_with("www")) ||
                           (rest.starts_with('(') && out_.ends_with(']')) ||
                           (starts_line && contains("#+-=", rest.substr(0, 1)));
    if (is_markup && markup_ == Markup::Markdown) out_ += '\\';
    if (!starts_line || line[i] != ' ') out_ += line[i];
  }
  return *this;
}

RichText& RichText::strong(std::string_view text) {
  const std::string_view mark = markup_ == Markup::Markdown ? "**" : "";
  out_ += mark;
  this->text(text);
  out_ += mark;
  return *this;
}

RichText& RichText::code(std::string_view text) {
  const std::string line = on_one_line(text);
  if (markup_ == Markup::Plain || line.empty()) {
    out_ += line;
    return *this;
  }
  // At the start of a line, three backticks would open a block.
  if (contains(line, "`")) return this->text(line);
  out_.append("`").append(line).append("`");
  return *this;
}

RichText& RichText::sentence(std::string_view text) {
  bool is_code = false;
  for (const std::string_view part : split(text, '`')) {
    is_code ? code(part) : this->text(part);
    is_code = !is_code;
  }
  return *this;
}

RichText& RichText::paragraph() {
  is_in_list_ = false;
  if (!out_.empty() && !out_.ends_with("\n\n")) out_ += "\n\n";
  return *this;
}

RichText& RichText::item() {
  if (!is_in_list_) paragraph();
  out_ += std::exchange(is_in_list_, true) ? "\n- " : "- ";
  return *this;
}

RichText& RichText::block(std::string_view lines) {
  const std::string shown = shortened(lines, kLongestRun);
  const std::string fence = fence_around(shown, 3);
  paragraph();
  out_ += markup_ == Markup::Markdown ? fence + "text\n" + shown + '\n' + fence : shown;
  return *this;
}

}  // namespace opengdd
