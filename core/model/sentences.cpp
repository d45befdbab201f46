#include "core/model/sentences.hpp"

#include <utility>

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

std::string authority_in_words(const ChapterTree::Node* passage) {
  if (passage == nullptr) return std::string(kFixedAuthority);
  return passage->tag == Tag::Kind::Delegated ? "Delegated" : std::string("Personalization: ").append(passage->id);
}

class SentenceReader {
 public:
  explicit SentenceReader(const ChapterTree& tree) : tree_(tree), text_(tree.visible().text()) {}

  std::vector<Sentence> read() && {
    for (const ChapterTree::Line& line : tree_.lines()) read_line(line);
    for (Sentence& sentence : sentences_) sentence.span = tree_.visible().to_source(sentence.span);
    return std::move(sentences_);
  }

 private:
  void read_line(const ChapterTree::Line& line) {
    authority_ = authority_in_words(line.node->authority());
    const std::string_view content = line.content.in(text_);
    if (line.tag) {
      is_open_ = false;
      return read_words(words_after(*line.tag, line));
    }
    if (const auto heading = heading_of(text_, line)) return add_whole(heading->title, true);
    if (content.starts_with('|') || line.kind == ChapterLine::Kind::Fenced) return add_whole(line.content, false);

    const std::size_t marker = list_marker_length(content);
    const bool has_words = line.is_prose() && line.role != ChapterLine::Role::Rule;
    if (content.empty() || marker > 0 || !has_words) is_open_ = false;
    if (has_words) read_words({line.content.begin + marker, line.content.end});
  }

  void add_whole(Span span, bool is_heading) {
    sentences_.push_back({span, std::string(trim(span.in(text_))), authority_, is_heading});
    is_open_ = false;
  }

  void read_words(Span span) {
    const std::string_view text = text_.substr(0, span.end);
    for (std::size_t begin = skip_while(text, span.begin, is_blank); begin < text.size();) {
      const Span word(begin, end_of_word(text, begin));
      if (is_open_ && sentences_.back().authority == authority_) {
        sentences_.back().text.append(" ").append(word.in(text));
        sentences_.back().span.end = word.end;
      } else {
        sentences_.push_back({word, std::string(word.in(text)), authority_});
      }
      is_open_ = !ends_sentence(word.in(text));
      begin = skip_while(text, word.end, is_blank);
    }
  }

  const ChapterTree& tree_;
  std::string_view text_;
  /// Of the current line.
  std::string authority_;
  std::vector<Sentence> sentences_;
  bool is_open_ = false;
};

}  // namespace

std::vector<Sentence> sentences_of(const ChapterTree& chapter) { return SentenceReader(chapter).read(); }

}  // namespace opengdd
