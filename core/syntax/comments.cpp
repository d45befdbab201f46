#include "core/syntax/comments.hpp"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <string>

#include "core/syntax/chapter.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kCommentOpener = "<!--";
constexpr std::string_view kCommentCloser = "-->";

/// The offset after the first `closer` from `offset` on, or the end of the text.
std::size_t skip_past(std::string_view text, std::size_t offset, std::string_view closer) {
  const std::size_t found = text.find(closer, offset);
  return found == kNotFound ? text.size() : found + closer.size();
}

/// The end of the string or comment at `offset`, or else of the one character.
std::size_t skip_json_token(std::string_view json, std::size_t offset) {
  const std::string_view rest = json.substr(offset);
  if (rest.starts_with("//")) return line_end(json, offset);
  if (rest.starts_with("/*")) return skip_past(json, offset + 2, "*/");
  if (rest.starts_with(kCommentOpener)) return skip_past(json, offset + 2, kCommentCloser);
  std::size_t end = offset + 1;
  if (!rest.starts_with('"')) return end;
  while (end < json.size() && json[end] != '"') end += json[end] == '\\' ? 2U : 1U;
  return std::min(end + 1, json.size());
}

/// The offset of the comma or bracket that ends the member at `offset`.
std::size_t skip_json_member(std::string_view json, std::size_t offset) {
  for (std::size_t depth = 0; offset < json.size(); offset = skip_json_token(json, offset)) {
    const char c = json[offset];
    const bool closes = c == '}' || c == ']';
    if (depth == 0 && (closes || c == ',')) break;
    if (c == '{' || c == '[') ++depth;
    if (closes) --depth;
  }
  return offset;
}

/// The lines between the `---` that opens a chapter and the next, if they start as YAML does.
Span front_matter_of(std::string_view text) {
  const std::size_t first = text.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0;
  if (trim(Span(first, line_end(text, first)).in(text)) != "---") return {};
  const std::size_t begin = skip_line_break(text, line_end(text, first));
  bool has_key = false;
  for (std::size_t offset = begin; offset < text.size(); offset = skip_line_break(text, line_end(text, offset))) {
    const std::string_view line = trim(Span(offset, line_end(text, offset)).in(text));
    if (line == "---" || line == "...") return {begin, offset};
    const bool is_key = contains(line, ": ") || line.ends_with(':');
    if (!has_key && !is_key && !line.empty() && !line.starts_with('#') && !line.starts_with(kCommentOpener)) break;
    has_key = has_key || is_key;
  }
  return {};
}

/// Where a YAML line's comment starts: at a `#` after a blank, outside a quoted value.
std::size_t yaml_comment_start(std::string_view line) {
  for (std::size_t offset = 0; offset < line.size(); ++offset) {
    const bool starts_word = offset == 0 || is_blank(line[offset - 1]);
    if (starts_word && line[offset] == '#') return offset;
    const bool opens_quote = starts_word && (line[offset] == '"' || line[offset] == '\'');
    const std::size_t closer = opens_quote ? line.find(line[offset], offset + 1) : kNotFound;
    if (closer != kNotFound) offset = closer;
  }
  return kNotFound;
}

/// Labels match in any letter case, and wherever their lines wrap.
std::string folded_label(std::string_view label) {
  std::string folded = lower_case_of(label);
  std::erase_if(folded, [](char c) { return is_space(c) || c == '>'; });
  return folded;
}

/// The end of the line on which the link title at `offset` closes. A blank line or another definition ends the search.
std::optional<std::size_t> end_of_link_title(std::string_view text, std::size_t offset) {
  const char opener = peek(text, offset);
  if (opener != '(' && opener != '"' && opener != '\'') return std::nullopt;
  for (std::size_t begin = offset + 1; begin < text.size(); begin = skip_line_break(text, line_end(text, begin))) {
    const std::string_view line = trim(Span(begin, line_end(text, begin)).in(text));
    if (begin > offset + 1 && (line.empty() || contains(line, "]:"))) break;
    if (line.ends_with(opener == '(' ? ')' : opener)) return line_end(text, begin);
  }
  return std::nullopt;
}

struct LinkDefinition {
  Span span;
  std::string_view label;
  /// It is written as a comment is, and leads nowhere.
  bool is_comment = false;
};

/// `[label]: destination "title"`, where `line` starts.
std::optional<LinkDefinition> link_definition_at(std::string_view text, Span line) {
  const std::string_view written = line.in(text);
  const std::size_t closer = written.starts_with('[') ? written.find("]:") : kNotFound;
  if (closer == kNotFound || written.starts_with("[^")) return std::nullopt;
  const std::string_view label = Span(1, closer).in(written);
  const std::string_view rest = trim(written.substr(closer + 2));
  const bool is_anchor = rest.starts_with('#') && !is_word(peek(rest, 1)) && is_ascii(peek(rest, 1));
  const std::size_t destination_size = rest.starts_with('<') ? skip_past(rest, 0, ">")
                                       : is_anchor           ? 1
                                                             : skip_while(rest, 0, std::not_fn(is_blank));
  const bool has_more = destination_size < rest.size();
  const std::size_t title = has_more ? Span::within(text, trim(rest.substr(destination_size))).begin
                                     : skip_while(text, skip_line_break(text, line.end), is_blank);
  const auto title_end = end_of_link_title(text, title);
  const bool leads_nowhere = is_anchor || rest.starts_with("<>");
  const bool is_comment = label == "//" || (leads_nowhere && (has_more || title_end));
  if (!is_comment && (rest.empty() || contains(label, "]") || (has_more && !title_end))) return std::nullopt;
  return LinkDefinition{{line.begin, title_end.value_or(line.end)}, label, is_comment};
}

/// Reads from left to right, since whichever of a comment and inline code opens first holds the other.
class CommentFinder {
 public:
  explicit CommentFinder(std::string_view text) : text_(text) {}

  std::vector<Span> find() && {
    const Span front_matter = front_matter_of(text_);
    read_front_matter(front_matter);
    for (std::size_t offset = front_matter.end; offset < text_.size();) offset = read_block(offset);
    hide_unused_definitions();
    return std::move(comments_);
  }

 private:
  /// How far what opens in a line may run.
  struct Bounds {
    /// For inline code, and for a comment that nothing closes.
    std::size_t paragraph_end = 0;
    /// For any other comment.
    std::size_t end = 0;
  };

  void hide(Span span) {
    comments_.push_back(span);
    read_end_ = span.end;
  }

  void read_front_matter(Span lines) {
    for (std::size_t begin = lines.begin; begin < lines.end;) {
      const std::size_t end = line_end(text_, begin);
      const std::size_t next = skip_line_break(text_, end);
      const std::string_view line = Span(begin, end).in(text_);
      const std::size_t html = line.find(kCommentOpener);
      const std::size_t start = std::min(yaml_comment_start(line), html);
      if (start == kNotFound) {
        begin = next;
        continue;
      }
      Span comment(begin + start,
                   start == html ? skip_past(text_.substr(0, lines.end), begin + start, kCommentCloser) : end);
      // A line that holds nothing else goes whole, since a blank one would end the front matter for some readers.
      if (trim(line.substr(0, start)).empty() && is_line_break(peek(text_, comment.end)) && comment.end < lines.end)
        comment = {begin, skip_line_break(text_, comment.end)};
      hide(comment);
      begin = comment.end;
    }
  }

  /// Returns where to read on.
  std::size_t read_block(std::size_t begin) {
    const Span block(begin, block_end(text_, begin));
    const std::vector<ChapterLine> lines = lines_of(block.in(text_));
    Bounds bounds;
    for (std::size_t index = 0; index < lines.size(); ++index) {
      const ChapterLine& line = lines[index];
      const Span whole = line.span.shifted(begin);
      if (line.role != ChapterLine::Role::Continuation) {
        bounds = {paragraph_at(lines, index).end + begin, text_.size()};
        unclosed_runs_.clear();
      }
      if (read_end_ > whole.end) continue;
      // A fence that opens inside a comment ends with it.
      if (read_end_ > whole.begin && !line.is_prose()) return read_end_;
      const Span body = without_list_markers(block.in(text_), line).shifted(begin);
      if (line.is_prose()) {
        read_line(body, bounds, line.role != ChapterLine::Role::Continuation);
      } else if (line.kind == ChapterLine::Kind::FenceOpener) {
        while (index + 1 < lines.size() && lines[index + 1].kind == ChapterLine::Kind::Fenced) ++index;
        read_fence(body, lines[index].span.end + begin);
      }
    }
    return std::max<std::size_t>(block.end, read_end_);
  }

  void read_fence(Span opener, std::size_t end) {
    const Span label(opener.begin + run_length(text_, opener.begin), opener.end);
    const std::string_view words = trim(label.in(text_));
    const std::string language = ascii_lower(words.substr(0, skip_while(words, 0, is_segment_char)));
    read_html_comments(label, {label.end, label.end});
    if (language == "test") {
      for (const Span note : notes_in_json(Span(label.end, end).in(text_))) hide(note.shifted(label.end));
    } else if (language == "fantasy") {
      for (std::size_t begin = label.end; begin < end; begin = skip_line_break(text_, line_end(text_, begin))) {
        unclosed_runs_.clear();
        read_line({skip_while(text_, begin, is_blank), line_end(text_, begin)}, {line_end(text_, begin), end}, false);
      }
    }
  }

  void read_line(Span line, Bounds bounds, bool starts_paragraph) {
    const auto definition =
        read_end_ <= line.begin ? link_definition_at(text_.substr(0, bounds.end), line) : std::nullopt;
    if (definition && definition->is_comment) return hide(definition->span);
    const bool follows_definition =
        !definitions_.empty() && skip_white_space(text_, definitions_.back().span.end) == line.begin;
    if (definition && (starts_paragraph || follows_definition)) {
      definitions_.push_back(*definition);
      read_end_ = definition->span.end;
    }
    read_html_comments(line, bounds);
  }

  void read_html_comments(Span line, Bounds bounds) {
    for (std::size_t offset = std::max<std::size_t>(line.begin, read_end_); offset < line.end;) {
      if (text_[offset] == '`') {
        offset = read_end_ = skip_inline_code(text_.substr(0, bounds.paragraph_end), offset);
      } else if (text_[offset] == '<' && text_.substr(offset).starts_with(kCommentOpener)) {
        hide({offset, end_of_html_comment(offset, bounds, offset == line.begin)});
        offset = read_end_;
      } else {
        offset += text_[offset] == '\\' ? 2U : 1U;
      }
    }
  }

  /// Skips only the backticks when nothing closes them.
  std::size_t skip_inline_code(std::string_view paragraph, std::size_t opener) {
    const std::size_t length = run_length(paragraph, opener);
    if (unclosed_runs_.contains(length)) return opener + length;
    for (std::size_t run = paragraph.find('`', opener + length); run != kNotFound;
         run = paragraph.find('`', run + run_length(paragraph, run))) {
      if (run_length(paragraph, run) == length) return run + length;
    }
    unclosed_runs_.insert(length);
    return opener + length;
  }

  /// As in CommonMark, one that starts a line runs to its closer or to the end. So does one that starts in mid-line,
  /// as an editor's Toggle Comment makes them, unless the closer is plainly another comment's.
  std::size_t end_of_html_comment(std::size_t opener, Bounds bounds, bool starts_line) {
    if (next_closer_ < opener + 2) next_closer_ = text_.find(kCommentCloser, opener + 2);
    if (next_closer_ >= bounds.end) return starts_line ? bounds.end : bounds.paragraph_end;
    const bool is_own =
        starts_line || next_closer_ < bounds.paragraph_end || text_.find(kCommentOpener, opener + 1) > next_closer_;
    return is_own ? next_closer_ + kCommentCloser.size() : bounds.paragraph_end;
  }

  /// Of the text outside `skipped`.
  std::set<std::string> labels_mentioned(const std::vector<Span>& skipped) const {
    std::set<std::string> labels;
    auto next = skipped.begin();
    for (std::size_t opener = text_.find('['); opener != kNotFound; opener = text_.find('[', opener + 1)) {
      while (next != skipped.end() && next->end <= opener) ++next;
      if (next != skipped.end() && next->begin <= opener) continue;
      const std::size_t closer = text_.find_first_of("[]", opener + 1);
      if (peek(text_, closer) == ']') labels.insert(folded_label(Span(opener + 1, closer).in(text_)));
    }
    return labels;
  }

  void hide_unused_definitions() {
    if (definitions_.empty()) return;
    std::vector<Span> skipped = comments_;
    for (const LinkDefinition& definition : definitions_) skipped.push_back(definition.span);
    std::ranges::sort(skipped);
    std::set<std::string> wanted = labels_mentioned(skipped);
    for (const LinkDefinition& definition : definitions_) {
      // Only the first definition of a label counts.
      if (wanted.erase(folded_label(definition.label)) == 0) comments_.push_back(definition.span);
    }
    std::ranges::sort(comments_);
  }

  std::string_view text_;
  std::vector<Span> comments_;
  std::vector<LinkDefinition> definitions_;
  /// The end of the last comment, definition or inline code.
  std::size_t read_end_ = 0;
  // These two spare a search that has already failed.
  std::size_t next_closer_ = 0;
  std::set<std::size_t> unclosed_runs_;
};

}  // namespace

std::vector<Span> comments_in_chapter(std::string_view chapter) { return CommentFinder(chapter).find(); }

std::vector<Span> notes_in_json(std::string_view json, std::initializer_list<std::string_view> kept) {
  std::vector<Span> notes;
  for (std::size_t offset = 0; offset < json.size();) {
    Span token(offset, skip_json_token(json, offset));
    const std::string_view text = token.in(json);
    const bool is_note = text.starts_with("\"_") && peek(json, skip_while(json, token.end, is_space)) == ':' &&
                         !is_one_of(text.substr(1, text.size() - 2), kept);
    if (is_note) token = {offset, skip_json_member(json, offset)};
    if (is_note || (text.size() > 1 && !text.starts_with('"'))) notes.push_back(token);
    offset = token.end;
  }
  return notes;
}

}  // namespace opengdd
