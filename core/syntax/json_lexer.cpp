#include "core/syntax/json_lexer.hpp"

#include <fmt/format.h>

#include "core/syntax/chapter.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

bool is_curly_quote(char32_t value) { return value >= 0x2018 && value <= 0x201F; }

std::optional<char32_t> unicode_escape_at(std::string_view text, std::size_t offset) {
  if (offset + 6 > text.size() || text.substr(offset, 2) != "\\u") return std::nullopt;
  return parse_unsigned(text.substr(offset + 2, 4), 16);
}

class JsonLexer {
 public:
  JsonLexer(std::string_view text, std::size_t offset) : text_(text), offset_(offset) {}

  JsonToken read() && {
    skip_gap();
    const std::size_t begin = offset_;
    const std::size_t punctuation = std::string_view("{}[],:").find(peek(text_, offset_));
    if (offset_ == text_.size()) {
      token_.kind = JsonToken::Kind::End;
    } else if (punctuation != kNotFound) {
      token_.kind = static_cast<JsonToken::Kind>(static_cast<std::size_t>(JsonToken::Kind::OpenBrace) + punctuation);
      ++offset_;
    } else if (text_[offset_] == '"') {
      read_string();
    } else if (json_quote_size(text_, offset_) > 0) {
      read_misquoted_string();
    } else {
      read_word();
    }
    token_.span = {begin, offset_};
    return std::move(token_);
  }

 private:
  void fail(Span span, std::string message, std::vector<SimpleFix> fixes = {}) {
    if (!token_.error) token_.error = {span, std::move(message), std::move(fixes)};
  }

  void fail_as_cause(Span span, std::string message, std::vector<SimpleFix> fixes) {
    if (!token_.is_error_the_cause) token_.error = {span, std::move(message), std::move(fixes)};
    token_.is_error_the_cause = true;
  }

  bool at_comment() const {
    return peek(text_, offset_) == '/' && (peek(text_, offset_ + 1) == '/' || peek(text_, offset_ + 1) == '*');
  }

  void skip_gap() {
    if (offset_ == 0 && text_.starts_with(kByteOrderMark)) offset_ = kByteOrderMark.size();
    while (true) {
      const std::size_t gap = offset_;
      offset_ = skip_while(text_, offset_, is_space);
      if (at_comment()) {
        skip_comment(gap);
      } else if (conflict_marker_of(text_.substr(offset_))) {
        skip_conflict_marker();
      } else if (const Scalar space = scalar_at(text_, offset_); is_white_space(space.value)) {
        const Span span = Span::at(offset_, space.size);
        fail(span,
             fmt::format("JSON does not allow this invisible character (U+{:04X}). Type an ordinary space instead.",
                         static_cast<unsigned>(space.value)),
             {{"Replace it with a space", {span, " "}, FixSafety::Safe}});
        offset_ = span.end;
      } else {
        return;
      }
    }
  }

  void skip_conflict_marker() {
    const Span line(offset_, line_end(text_, offset_));
    fail_as_cause(line, std::string(kMergeConflictWords), {});
    offset_ = line.end;
  }

  void skip_comment(std::size_t gap) {
    const std::size_t begin = offset_;
    offset_ = text_[begin + 1] == '/' ? line_end(text_, begin) : block_comment_end(begin);
    if (text_[begin + 1] == '/' || Span(begin + 2, offset_).in(text_).ends_with("*/")) {
      return fail({begin, offset_}, "JSON does not allow a comment. Move the note into a chapter.",
                  {{"Remove the comment", {{gap, offset_}, ""}, FixSafety::Unsafe}});
    }
    // Only its first line can be taken for the comment, and only if no JSON follows there.
    const Span line(begin, line_end(text_.substr(0, offset_), begin));
    std::vector<SimpleFix> fixes;
    if (line.in(text_).find_first_of("\"{}[]") == kNotFound) {
      fixes.emplace_back("Remove the comment, to the end of its line", TextEdit{{gap, line.end}, ""},
                         FixSafety::Unsafe);
    }
    fail_as_cause(line, "JSON does not allow a comment, and this one is never closed. Move the note into a chapter.",
                  std::move(fixes));
  }

  /// After its closer. One that has none runs to the next comment, or to the end of the text.
  std::size_t block_comment_end(std::size_t begin) const {
    for (std::size_t star = text_.find('*', begin + 2); star != kNotFound; star = text_.find('*', star + 1)) {
      if (peek(text_, star + 1) == '/') return star + 2;
      if (star > begin + 2 && text_[star - 1] == '/') return star - 1;
    }
    return text_.size();
  }

  void read_string() {
    token_.kind = JsonToken::Kind::String;
    token_.quotes.opener = 1;
    const std::size_t begin = offset_++;
    while (true) {
      const std::size_t plain = skip_while(
          text_, offset_, [](char c) { return c != '"' && c != '\\' && static_cast<unsigned char>(c) >= ' '; });
      token_.string.append(Span(offset_, plain).in(text_));
      offset_ = plain;
      if (offset_ == text_.size() || is_line_break(text_[offset_])) return fail_unclosed(begin);
      if (text_[offset_] == '"') break;
      const JsonCharacter character = decode_json_character(text_, offset_, token_.string);
      if (!character.is_valid) {
        fail(Span::at(offset_, 1),
             text_[offset_] == '\\'
                 ? "A backslash in JSON text starts an escape. Write two, `\\\\`, or use `/` in a path."
                 : "JSON text cannot hold a tab or another control character. Use a space.");
      }
      offset_ += character.size;
    }
    token_.quotes.closer = 1;
    ++offset_;
  }

  void fail_unclosed(std::size_t begin) {
    // With a straight quote further on, the rest of the line would be read again from each one.
    const bool is_last_on_line = !contains(Span(begin + 1, offset_).in(text_), "\"");
    for (std::size_t offset = begin; is_last_on_line && offset < offset_; ++offset) {
      const Scalar scalar = scalar_at(text_, offset);
      if (is_curly_quote(scalar.value)) return reread_as_misquoted(begin);
    }
    fail({begin, offset_}, "This text has no closing quotation mark on its line.");
  }

  /// `"name”`: the closer is curly. A fault inside the text no longer counts, but one in the gap before it does.
  void reread_as_misquoted(std::size_t begin) {
    if (token_.error && token_.error->span.begin >= begin) token_.error.reset();
    offset_ = begin;
    read_misquoted_string();
  }

  void read_misquoted_string() {
    token_.kind = JsonToken::Kind::String;
    const std::size_t begin = offset_;
    token_.string.clear();
    token_.quotes.opener = json_quote_size(text_, begin);
    offset_ += token_.quotes.opener;
    while (offset_ < text_.size() && !is_line_break(text_[offset_]) && json_quote_size(text_, offset_) == 0) {
      offset_ += decode_json_character(text_, offset_, token_.string).size;
    }
    token_.quotes.closer = json_quote_size(text_, offset_);
    offset_ += token_.quotes.closer;
    const Span span(begin, offset_);
    // An apostrophe, or a quotation inside the text, may have ended it too early.
    const char next = peek(text_, skip_while(text_, offset_, is_blank));
    const bool is_whole_text = token_.quotes.closer > 0 && (next == '\0' || contains(",:]}\r\n", next));
    fail(span,
         text_[begin] == '\''
             ? "JSON does not allow single quotes. Use straight double quotes: \"."
             : "JSON does not allow a curly quote, as a word processor types it. Use straight quotes: \".",
         {{"Use straight double quotes", {span, quote_json(token_.string)}, safe_if(is_whole_text)}});
  }

  void read_word() {
    token_.kind = JsonToken::Kind::Word;
    do {
      ++offset_;
    } while (offset_ < text_.size() && !at_comment() && !is_space(text_[offset_]) &&
             std::string_view("{}[],:\"").find(text_[offset_]) == kNotFound);
  }

  std::string_view text_;
  std::size_t offset_;
  JsonToken token_;
};

}  // namespace

JsonToken read_json_token(std::string_view text, std::size_t offset) { return JsonLexer(text, offset).read(); }

std::uint8_t json_quote_size(std::string_view text, std::size_t offset) {
  const Scalar mark = scalar_at(text, offset);
  return mark.value == '"' || mark.value == '\'' || is_curly_quote(mark.value) ? static_cast<std::uint8_t>(mark.size)
                                                                               : 0;
}

JsonCharacter decode_json_character(std::string_view text, std::size_t offset, std::string& decoded) {
  if (text[offset] == '\\') {
    constexpr std::string_view kLetters = "\"\\/bfnrt";
    constexpr std::string_view kMeanings = "\"\\/\b\f\n\r\t";
    if (const std::size_t index = kLetters.find(peek(text, offset + 1)); index != kNotFound) {
      decoded += kMeanings[index];
      return {2};
    }
    if (const auto unit = unicode_escape_at(text, offset)) {
      const auto next = unicode_escape_at(text, offset + 6);
      const bool is_pair = is_high_surrogate(*unit) && next && is_low_surrogate(*next);
      append_scalar(decoded, is_pair ? join_surrogates(*unit, *next) : *unit);
      return {is_pair ? 12U : 6U};
    }
  }
  decoded += text[offset];
  return {1, text[offset] != '\\' && static_cast<unsigned char>(text[offset]) >= ' '};
}

}  // namespace opengdd
