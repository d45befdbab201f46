#include "core/model/sentences.hpp"

#include <map>
#include <utility>

#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

/// At a blank, or after a full stop of a script that is written without blanks.
std::size_t end_of_word(std::string_view text, std::size_t offset) {
  while (offset < text.size() && !is_blank(text[offset])) {
    const Scalar scalar = scalar_at(text, offset);
    offset += scalar.size;
    if (scalar.size > 1 && is_sentence_terminal(scalar.value)) break;
  }
  return offset;
}

bool ends_sentence(std::string_view word) {
  word = word.substr(0, word.find_last_not_of(")\"'*_") + 1);
  const std::string lower = ascii_lower(word);
  const bool is_abbreviation = lower.ends_with("e.g.") || lower.ends_with("i.e.") || lower == "vs.";
  return !is_abbreviation && is_sentence_terminal(scalar_before(word, word.size()).value);
}

class SentenceReader {
 public:
  explicit SentenceReader(std::string_view text) : text_(text) {}

  std::vector<Sentence> read() && {
    for (const ChapterLine& line : lines_of(text_)) read_line(line);
    return std::move(sentences_);
  }

 private:
  void read_line(const ChapterLine& line) {
    authorities_.erase(authorities_.upper_bound(line.quote_depth), authorities_.end());
    const std::string_view content = line.content.in(text_);
    if (const auto tag = tag_of(text_, line)) return read_tag_line(line, *tag);
    if (const auto heading = heading_of(text_, line)) return add_whole(heading->title, true);
    if (content.starts_with('|') || line.kind == ChapterLine::Kind::Fenced) return add_whole(line.content, false);

    const std::size_t marker = list_marker_length(content);
    const bool has_words = line.is_prose() && line.role != ChapterLine::Role::Rule;
    if (content.empty() || marker > 0 || !has_words) is_open_ = false;
    if (has_words) read_words({line.content.begin + marker, line.content.end});
  }

  void read_tag_line(const ChapterLine& line, const Tag& tag) {
    is_open_ = false;
    if (tag.kind == Tag::Kind::Delegated) {
      authorities_[line.quote_depth] = "Delegated";
      read_words({tag.word.end, line.content.end});
    } else if (tag.kind == Tag::Kind::Personalization) {
      authorities_[line.quote_depth] = std::string("Personalization: ").append(tag.id.in(text_));
      read_words(tag.rest);
    }
  }

  /// §2 rule 5: the innermost tag decides.
  const std::string& authority() const { return authorities_.rbegin()->second; }

  void add_whole(Span span, bool is_heading) {
    sentences_.push_back({span, std::string(trim(span.in(text_))), authority(), is_heading});
    is_open_ = false;
  }

  void read_words(Span span) {
    const std::string_view text = text_.substr(0, span.end);
    for (std::size_t begin = skip_while(text, span.begin, is_blank); begin < text.size();) {
      const Span word(begin, end_of_word(text, begin));
      if (is_open_ && sentences_.back().authority == authority()) {
        sentences_.back().text.append(" ").append(word.in(text));
        sentences_.back().span.end = word.end;
      } else {
        sentences_.push_back({word, std::string(word.in(text)), authority()});
      }
      is_open_ = !ends_sentence(word.in(text));
      begin = skip_while(text, word.end, is_blank);
    }
  }

  std::string_view text_;
  /// By the quote depth of each tag whose blockquote is still open.
  std::map<std::size_t, std::string> authorities_{{0, std::string(kFixedAuthority)}};
  std::vector<Sentence> sentences_;
  bool is_open_ = false;
};

}  // namespace

std::vector<Sentence> sentences_of(std::string_view text) { return SentenceReader(text).read(); }

}  // namespace opengdd
