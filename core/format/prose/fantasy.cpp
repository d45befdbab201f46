#include "core/format/prose/fantasy.hpp"

#include "core/format/addresses.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kFantasyOpener = "```fantasy";
constexpr std::size_t kMostFantasyCharacters = 280;

struct FantasyBlock {
  Span opener;
  Span body;
  /// The first thing before the block that may not be there.
  std::optional<Span> intruder;
};

std::optional<FantasyBlock> find_fantasy_block(std::string_view text) {
  FantasyBlock block;
  std::size_t title_end = 0;
  bool may_have_comments = true;
  for (std::size_t offset = skip_white_space(text, 0); offset < text.size();) {
    const std::string_view rest = text.substr(offset);
    if (may_have_comments && rest.starts_with("<!--")) {
      const std::size_t closer = rest.find("-->");
      may_have_comments = closer != kNotFound;
      if (may_have_comments) offset = skip_white_space(text, offset + closer + 3);
      continue;
    }
    if (equals_ignoring_case(rest.substr(0, kFantasyOpener.size()), kFantasyOpener) &&
        !is_segment_char(peek(rest, kFantasyOpener.size()))) {
      const std::size_t begin = line_end(text, offset);
      const std::size_t end = text.find("```", begin);
      if (end == kNotFound) return std::nullopt;
      block.opener = Span::at(offset, kFantasyOpener.size());
      block.body = {begin, end};
      return block;
    }
    if (!block.intruder && offset >= title_end) {
      const bool is_title = title_end == 0 && rest.starts_with('#') && is_blank(peek(rest, 1));
      if (is_title) title_end = line_end(text, offset);
      if (!is_title) block.intruder = Span(offset, line_end(text, offset));
    }
    offset = skip_white_space(text, offset + 1);
  }
  return std::nullopt;
}

/// §1a rule 8: without a final sentence mark and the closing brackets or quotation marks after it.
std::string_view without_final_mark(std::string_view entries) {
  std::size_t end = entries.size();
  while (is_closer(scalar_before(entries, end).value)) end -= scalar_before(entries, end).size;
  const Scalar mark = scalar_before(entries, end);
  return is_sentence_terminal(mark.value) ? trim(entries.substr(0, end - mark.size)) : entries;
}

/// §1a rule 6.
std::size_t count_feel_entries(std::string_view entries) {
  constexpr std::u32string_view kSeparators = U",、，،・";
  std::size_t count = 0;
  bool is_in_entry = false;
  for (std::size_t offset = 0; offset < entries.size();) {
    const Scalar scalar = scalar_at(entries, offset);
    offset += scalar.size;
    if (kSeparators.find(scalar.value) != std::u32string_view::npos) {
      is_in_entry = false;
    } else if (!is_white_space(scalar.value) && !std::exchange(is_in_entry, true)) {
      ++count;
    }
  }
  return count;
}

/// The end of the anchor id that starts at `begin`, or `begin` when there is none.
std::size_t anchor_id_end(std::string_view line, std::size_t begin) {
  std::size_t end = begin;
  bool has_letter = false;
  for (std::size_t offset = begin; offset < line.size();) {
    const Scalar scalar = scalar_at(line, offset);
    const bool is_small_letter = is_letter(scalar.value) && lower_case_of(scalar.value) == scalar.value;
    if (is_small_letter || is_numeral(scalar.value) || is_combining_mark(scalar.value)) {
      has_letter = has_letter || is_small_letter;
      end = offset + scalar.size;
    } else if (scalar.value != '-' || offset != end || end == begin) {
      break;
    }
    offset += scalar.size;
  }
  return has_letter ? end : begin;
}

/// The inline code that holds an address.
std::vector<Span> cited_addresses(std::string_view text, Span body) {
  std::vector<Span> addresses;
  for (const CodeSpan& code : code_spans(body.in(text))) {
    const std::string_view token = code.content.in(body.in(text));
    if (is_runtime_address(token) || (is_dotted(token) && classify_token(token) == TokenClass::TuningCitation))
      addresses.push_back(Span::within(text, token));
  }
  return addresses;
}

/// §1a "References in player-fantasy lines": the first of those that need no backticks, if there is any.
std::optional<Span> find_bare_reference(std::string_view line) {
  for (std::size_t colon = line.find(':'); colon != kNotFound; colon = line.find(':', colon + 1)) {
    const std::size_t begin = skip_back_while(line, colon, is_segment_char);
    if (is_one_of(Span(begin, colon).in(line), {"tuning", "state", "collections", "descriptor", "palette"}) &&
        is_word(peek(line, colon + 1))) {
      return Span(begin, colon + 1 + address_length(line.substr(colon + 1)));
    }
  }
  for (std::size_t hash = line.find('#'); hash != kNotFound; hash = line.find('#', hash + 1)) {
    const bool is_bare = hash == 0 || is_white_space(scalar_before(line, hash).value);
    const bool follows_file = line.substr(0, hash).ends_with(".md");
    const std::size_t end = follows_file
                                ? std::max(anchor_id_end(line, hash + 1), skip_while(line, hash + 1, is_segment_char))
                                : anchor_id_end(line, hash + 1);
    if ((is_bare || follows_file) && end > hash + 1) return Span(hash, end);
  }
  return std::nullopt;
}

class FantasyChecker {
 public:
  FantasyChecker(Check& check, std::string_view text, const FantasyBlock& block)
      : check_(check), text_(text), opener_(block.opener), addresses_(cited_addresses(text, block.body)) {
    for (std::size_t offset = block.body.begin; offset < block.body.end;) {
      const std::size_t end = std::min<std::size_t>(line_end(text, offset), block.body.end);
      if (const std::string_view line = trim(Span(offset, end).in(text)); !line.empty()) read_line(line);
      offset = end + 1;
    }
  }

  void check_parts() {
    if (length_ == 0)
      check_.report(Code::FantasySentence, opener_,
                    "The fantasy block needs a line that says what the player gets to be.");
    if (length_ > kMostFantasyCharacters) {
      check_.report(Code::FantasyLength, overflow_, "The player fantasy has {} characters. Shorten it to {}.", length_,
                    kMostFantasyCharacters);
    }
    const std::size_t feelings = feel_ ? count_feel_entries(entries_of(*feel_)) : 0;
    if (feelings < 3 || feelings > 5) {
      check_.report(Code::FantasyFeel, span_of(feel_),
                    "The fantasy block needs a `Feel:` line with three to five entries, as in `Feel: fast, smooth, "
                    "breathless`.{}",
                    feel_ ? fmt::format(" This one has {}.", feelings) : "");
    }
    if (!anti_ || entries_of(*anti_).empty()) {
      check_.report(
          Code::FantasyAntiReferences, span_of(anti_),
          "The fantasy block needs a line that says what the game is not, as in `NOT: repetitive, punishing`.");
    }
  }

 private:
  static std::string_view entries_of(std::string_view line) { return without_final_mark(trim(after(line, ':'))); }
  Span span_of(std::optional<std::string_view> line) const { return line ? Span::within(text_, *line) : opener_; }

  std::optional<Span> find_reference(Span line) const {
    const auto cited = std::ranges::lower_bound(addresses_, line.begin, {}, &Span::begin);
    if (cited != addresses_.end() && line.covers(*cited)) return *cited;
    const auto bare = find_bare_reference(line.in(text_));
    return bare ? std::optional(bare->shifted(line.begin)) : std::nullopt;
  }

  void read_line(std::string_view line) {
    const std::string label = contains(line, ":") ? ascii_lower(before(line, ':')) : "";
    if (is_one_of(label, {"feel", "not", "anti-references"})) {
      auto& first = label == "feel" ? feel_ : anti_;
      if (!first) {
        first = line;
        return;
      }
      check_
          .report(Code::FantasyLabelDuplicate, span_of(line),
                  "The fantasy block already has such a line. Merge the two.")
          .note(span_of(first), "the first one");
      return;
    }
    if (length_ <= kMostFantasyCharacters) overflow_ = span_of(line);
    length_ += count_scalars(line);
    if (const auto reference = find_reference(span_of(line))) {
      check_.report(Code::FantasyReference, *reference,
                    "`{}` is a reference, and the player fantasy must be plain words. Move it into a chapter.",
                    shortened(reference->in(text_)));
    }
  }

  Check& check_;
  std::string_view text_;
  Span opener_;
  std::vector<Span> addresses_;
  std::optional<std::string_view> feel_;
  std::optional<std::string_view> anti_;
  std::size_t length_ = 0;
  Span overflow_;
};

}  // namespace

void check_fantasy(Check& check) {
  if (check.own_entry().failure) return;
  const std::string_view text = check.contents(check.path())->text();
  const auto block = find_fantasy_block(text);
  if (!block) {
    check.report(
        Code::FantasyBlock, {0, line_end(text, 0)},
        "The overview must open with the fantasy block: a line of ```fantasy, the fantasy, and a line of ```.");
    return;
  }
  if (block->intruder) {
    check
        .report(Code::FantasyPosition, *block->intruder,
                "Only one `# Title` line can come before the fantasy block. Move this below it.")
        .note(block->opener, "the fantasy block");
  }
  FantasyChecker(check, text, *block).check_parts();
}

}  // namespace opengdd
