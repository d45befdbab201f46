#include "core/syntax/inlines.hpp"

#include <array>
#include <span>

#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

using InlineKind = Inline::Kind;

/// No search for a closing mark but a comment's goes further, so that a run of opening marks stays cheap.
constexpr std::size_t kLongestMarkup = 1024;

constexpr bool is_ascii_punctuation(char c) { return c > ' ' && c < '\x7F' && !is_alnum(c); }
bool is_escape_at(std::string_view text, std::size_t offset) {
  return text[offset] == '\\' && is_ascii_punctuation(peek(text, offset + 1));
}

/// Of the `&amp;` or `&#38;` that starts `text`, or 0.
std::size_t entity_length(std::string_view text) {
  const std::size_t name = peek(text, 1) == '#' ? 2 : 1;
  const std::size_t end = text.starts_with('&') ? skip_while(text, name, is_alnum) : 0;
  return end > 2 && peek(text, end) == ';' ? end + 1 : 0;
}

void append_entity(std::string& text, std::string_view name) {
  using Meaning = std::pair<std::string_view, std::string_view>;
  if (name.starts_with('#')) {
    const bool is_hexadecimal = to_lower(name[1]) == 'x';
    const char32_t value = parse_unsigned(name.substr(is_hexadecimal ? 2 : 1), is_hexadecimal ? 16 : 10).value_or(0);
    return append_scalar(text, value >= ' ' && value <= 0x10FFFF ? value : kReplacementCharacter);
  }
  for (const auto& [entity, character] : {Meaning{"amp", "&"}, {"quot", "\""}, {"apos", "'"}, {"nbsp", " "}}) {
    if (name == entity) text += character;
  }
  for (const auto& [accent, mark] : {Meaning{"grave", "\u0300"},
                                     {"acute", "\u0301"},
                                     {"circ", "\u0302"},
                                     {"tilde", "\u0303"},
                                     {"uml", "\u0308"},
                                     {"ring", "\u030A"},
                                     {"cedil", "\u0327"}}) {
    if (name.substr(1) == accent) text.append(name.substr(0, 1)).append(mark);
  }
}

/// `<any text>`, or text without blanks whose parentheses are balanced; and then a title, if there is one.
Inline destination_at(std::string_view text, std::size_t offset) {
  const std::size_t begin = skip_while(text, offset, is_space);
  Span content = Span::at(begin);
  std::size_t end = begin;
  if (peek(text, begin) == '<') {
    content = Span::within(text, before(text.substr(begin + 1), '>'));
    end = std::min<std::size_t>(content.end + 1, text.size());
  } else {
    for (int depth = 0; end < text.size() && !is_space(text[end]); end += is_escape_at(text, end) ? 2U : 1U) {
      if (text[end] == '(') ++depth;
      if (text[end] == ')' && --depth < 0) break;
    }
    content = {begin, end};
  }
  end = skip_while(text, end, is_space);
  if (const char opener = peek(text, end); opener == '"' || opener == '\'' || opener == '(') {
    const std::size_t closer = text.find(opener == '(' ? ')' : opener, end + 1);
    if (closer != kNotFound) end = skip_while(text, closer + 1, is_space);
  }
  return {InlineKind::Destination, {offset, end}, content};
}

// Each of these measures the markup that starts `text`, and gives 0 when there is none.

std::size_t length_through(std::string_view text, std::string_view closer, std::size_t from) {
  const std::size_t found = text.find(closer, from);
  return found == kNotFound ? 0 : found + closer.size();
}

/// A tag, or an address in angle brackets.
std::size_t html_tag_length(std::string_view text) {
  const std::size_t name = peek(text, 1) == '/' ? 2 : 1;
  const char next = peek(text, skip_while(text, name, is_segment_char));
  const bool is_named = is_alpha(peek(text, name)) && (is_space(next) || next == '/' || next == '>' || next == ':');
  return is_named ? length_through(text, ">", name) : 0;
}

/// Single dollars hug their formula, and no digit follows the last, which tells them from two prices.
std::size_t formula_length(std::string_view text) {
  if (text.starts_with("$$")) return length_through(text, "$$", 2);
  if (text.starts_with("\\(")) return length_through(text, "\\)", 2);
  const std::size_t length = text.starts_with('$') ? length_through(text, "$", 1) : 0;
  return length > 0 && !is_space(text[1]) && !is_space(text[length - 2]) && !is_digit(peek(text, length)) ? length : 0;
}

/// `[^note]`, `[12]` or `[[page]]`.
std::size_t label_length(std::string_view text) {
  if (text.starts_with("[[")) return length_through(text, "]]", 2);
  const std::size_t digits = skip_while(text, 1, is_digit);
  const bool is_numbered = digits > 1 && peek(text, digits) == ']' && peek(text, digits + 1) != '(';
  return is_numbered || text.starts_with("[^") ? length_through(text, "]", 1) : 0;
}

/// `{#id}`, `{: .class}` or `{width=200}`.
std::size_t attributes_length(std::string_view text) {
  const std::size_t first = skip_while(text, 1, is_blank);
  const char mark = peek(text, first);
  const bool is_list =
      mark == '#' || mark == ':' || mark == '.' || peek(text, skip_while(text, first, is_alpha)) == '=';
  return is_list ? length_through(text, "}", 1) : 0;
}

std::size_t web_address_length(std::string_view text) {
  return skip_while(text, 0, [](char c) { return !is_space(c) && c != '<' && c != ']' && c != '|'; });
}

class InlineScanner {
 public:
  InlineScanner(std::string_view text, const std::vector<CodeSpan>& code) : text_(text), code_(code) {}

  std::vector<Inline> read(const std::vector<ChapterLine>& lines) && {
    parts_.reserve(lines.size() + 2 * code_.size());
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const ChapterLine& line = lines[index];
      if (line.role != ChapterLine::Role::Continuation) {
        paragraph_end_ = paragraph_at(lines, index).end;
        open_brackets_.clear();
      }
      if (line.role == ChapterLine::Role::None) continue;
      words_kind_ = line.role == ChapterLine::Role::IndentedCode ? InlineKind::Other : InlineKind::Words;
      read_line(without_list_markers(text_, line));
    }
    return std::move(parts_);
  }

 private:
  static bool may_start_markup(char c) {
    static constexpr auto kMarks = [] {
      std::array<bool, 256> marks{};
      for (const char mark : std::string_view("`\\<$&[]{^:/")) marks.at(static_cast<unsigned char>(mark)) = true;
      return marks;
    }();
    return kMarks.at(static_cast<unsigned char>(c));
  }

  void read_line(Span line) {
    if (read_end_ <= line.begin) {
      read_end_ = line.begin;
      read_link_definition(line);
    }
    const std::string_view text = text_.substr(0, line.end);
    for (std::size_t offset = read_end_; offset < text.size(); offset = std::max(offset, read_end_)) {
      offset = skip_while(text, offset, [](char c) { return !may_start_markup(c); });
      if (offset == text.size()) break;
      while (!code_.empty() && code_.front().outer.begin < offset) code_ = code_.subspan(1);
      if (text[offset] == '`' || words_kind_ == InlineKind::Words) read_markup(offset, line);
      offset += is_escape_at(text, offset) ? 2U : 1U;
    }
    add_words_before(line.end);
  }

  /// `[traps]: 06-traps.md`, but not a footnote.
  void read_link_definition(Span line) {
    const std::string_view text = text_.substr(0, line.end);
    if (words_kind_ != InlineKind::Words || peek(text, line.begin) != '[' || peek(text, line.begin + 1) == '^') return;
    const std::size_t closer = text.find(']', line.begin);
    if (closer == kNotFound || peek(text, closer + 1) != ':') return;
    const Inline link = destination_at(text, closer + 2);
    if (link.span.end == line.end) add({link.kind, line, link.content});
  }

  void read_markup(std::size_t offset, Span line) {
    const std::string_view rest = markup_window(offset).substr(offset);
    switch (text_[offset]) {
      case '`': return read_backticks(offset);
      case '<': return read_html(offset, rest);
      case '\\':
      case '$': return add(InlineKind::Other, offset, formula_length(rest));
      case '&': return add(InlineKind::Other, offset, entity_length(rest));
      case '[': return read_opening_bracket(offset, rest);
      case ']': return read_closing_bracket(offset);
      case '{': return read_attributes(offset, rest);
      case '^': return read_block_id(offset, line);
      default: return read_web_address(offset);
    }
  }

  /// The text up to where markup that starts at `offset` must end. Inline code binds more tightly than any.
  std::string_view markup_window(std::size_t offset) const {
    const std::size_t code = code_.empty() ? text_.size() : code_.front().outer.begin;
    return text_.substr(0, std::min({paragraph_end_, code, offset + kLongestMarkup}));
  }

  void read_backticks(std::size_t offset) {
    if (!code_.empty() && code_.front().outer.begin == offset) {
      add({InlineKind::Code, code_.front().outer, code_.front().content});
    } else {
      add(InlineKind::StrayBackticks, offset, run_length(text_, offset));
    }
  }

  void read_html(std::size_t offset, std::string_view rest) {
    if (!rest.starts_with("<!--")) return add(InlineKind::HtmlTag, offset, html_tag_length(rest));
    const std::size_t length = length_through(text_.substr(offset), "-->", 2);
    add(InlineKind::Other, offset, length > 0 ? length : text_.size() - offset);
  }

  void read_opening_bracket(std::size_t offset, std::string_view rest) {
    if (const std::size_t label = label_length(rest); label > 0) return add(InlineKind::Other, offset, label);
    open_brackets_.push_back(offset);
    if (peek(text_, offset - 1) == '!') add(InlineKind::Other, offset, before(rest, ']').size());
  }

  void read_closing_bracket(std::size_t offset) {
    if (open_brackets_.empty()) return;
    const char lead = peek(text_, open_brackets_.back() - 1);
    open_brackets_.pop_back();
    const std::string_view text = markup_window(offset);
    if (peek(text, offset + 1) == '[') {
      const std::size_t length = length_through(text.substr(offset), "]", 1);
      if (peek(text, offset + length) != '(') add(InlineKind::Other, offset, length);
    } else if (peek(text, offset + 1) == '(') {
      const Inline link = destination_at(text, offset + 2);
      const bool is_glued = is_alnum(lead) || lead == ']';
      if (peek(text, link.span.end) != ')') return;
      add({is_glued ? InlineKind::GluedDestination : link.kind, {offset, link.span.end + 1U}, link.content});
    }
  }

  void read_attributes(std::size_t offset, std::string_view rest) {
    const std::string_view list = rest.substr(0, attributes_length(rest));
    if (!contains(list, "#")) return add(InlineKind::Other, offset, list.size());
    const std::string_view id = before(before(after(list, '#'), '}'), ' ');
    add({InlineKind::Id, Span::at(offset, list.size()), Span::within(text_, id)});
  }

  void read_block_id(std::size_t offset, Span line) {
    const std::size_t end = skip_while(text_, offset + 1, is_segment_char);
    const bool stands_alone = offset == line.begin || is_blank(text_[offset - 1]);
    if (stands_alone && end > offset + 1 && skip_while(text_, end, is_blank) == line.end)
      add(InlineKind::Id, offset, end - offset);
  }

  /// At the colon after a scheme, or at a slash after `www.` and a host.
  void read_web_address(std::size_t offset) {
    const std::string_view text = markup_window(offset);
    const std::size_t begin = read_end_ + skip_back_while(text.substr(read_end_), offset - read_end_, is_address_char);
    if (text.substr(offset).starts_with("://") || text.substr(begin).starts_with("www.")) {
      add(InlineKind::Other, begin, web_address_length(text.substr(begin)));
    }
  }

  /// Adds nothing for a length of 0.
  void add(InlineKind kind, std::size_t offset, std::size_t length) {
    if (length > 0) add({kind, Span::at(offset, length), Span::at(offset, length)});
  }

  void add(const Inline& part) {
    add_words_before(part.span.begin);
    parts_.push_back(part);
    read_end_ = part.span.end;
  }

  void add_words_before(std::size_t end) {
    if (end <= read_end_) return;
    parts_.push_back({words_kind_, {read_end_, end}, {read_end_, end}});
    read_end_ = end;
  }

  std::string_view text_;
  /// Those that have not been passed yet.
  std::span<const CodeSpan> code_;
  std::vector<Inline> parts_;
  /// Where the text that is in no part yet starts.
  std::size_t read_end_ = 0;
  std::size_t paragraph_end_ = 0;
  std::vector<std::size_t> open_brackets_;
  InlineKind words_kind_ = InlineKind::Words;
};

}  // namespace

std::vector<Inline> inlines_of(std::string_view text, const std::vector<ChapterLine>& lines,
                               const std::vector<CodeSpan>& code) {
  return InlineScanner(text, code).read(lines);
}

std::vector<std::string_view> html_attributes(std::string_view tag, std::initializer_list<std::string_view> names) {
  std::vector<std::string_view> values;
  for (std::size_t equals = tag.find('='); equals != kNotFound; equals = tag.find('=')) {
    const std::string_view lead = trim(tag.substr(0, equals));
    tag = trim(tag.substr(equals + 1));
    const bool is_quoted = tag.starts_with('"') || tag.starts_with('\'');
    const std::string_view value =
        is_quoted ? before(tag.substr(1), tag[0]) : tag.substr(0, tag.find_first_of(" \t\r\n>"));
    if (is_one_of(ascii_lower(lead.substr(lead.find_last_of(" \t\r\n\"'") + 1)), names)) values.push_back(value);
    tag.remove_prefix(value.size() + (is_quoted ? 1 : 0));
  }
  return values;
}

std::string without_escapes(std::string_view markdown) {
  std::string plain;
  for (std::size_t offset = 0; offset < markdown.size();) {
    if (const std::size_t length = entity_length(markdown.substr(offset)); length > 0) {
      append_entity(plain, markdown.substr(offset + 1, length - 2));
      offset += length;
    } else {
      if (is_escape_at(markdown, offset)) ++offset;
      plain += markdown[offset++];
    }
  }
  return plain;
}

std::string with_link_escapes_decoded(std::string_view written) {
  constexpr int kHexadecimal = 16;
  const std::string text = without_escapes(written);
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const bool is_escape = text[i] == '%' && i + 2 < text.size();
    const unsigned byte = is_escape ? parse_unsigned(text.substr(i + 1, 2), kHexadecimal).value_or(0) : 0;
    if (byte >= ' ') i += 2;
    decoded += byte >= ' ' ? static_cast<char>(byte) : text[i];
  }
  return decoded;
}

}  // namespace opengdd
