#include "core/ide/completion/candidates.hpp"

#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/model/play.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// The cursor's line, with spans that count from the start of the file.
struct ProseCursor {
  const Design& design;
  const File& file;
  ChapterLine line;
  std::size_t offset;
  /// The run of address characters around the cursor.
  Span word;

  std::string_view text() const { return file.text(); }
  std::string_view typed_from(std::size_t begin) const { return Span(begin, offset).in(text()); }
  Candidates candidates(std::size_t end) const { return {design, {word.begin, end}, typed_from(word.begin)}; }
};

ChapterLine line_at(const File& file, std::size_t offset) {
  const std::size_t begin = line_begin(file.text(), offset);
  const Span block = block_at(file, std::min(begin + 1, file.text().size()));
  for (const ChapterLine& line : lines_of(block.in(file.text()))) {
    if (line.span.begin + block.begin == begin)
      return {line.kind, line.quote_depth, line.span.shifted(block.begin), line.content.shifted(block.begin)};
  }
  return {ChapterLine::Kind::Prose, 0, Span::at(offset), Span::at(offset)};
}

/// Whether a single backtick opens inline code just before the word. It need not be closed yet.
bool is_in_inline_code(const ProseCursor& cursor) {
  const std::string_view lead = Span(cursor.line.span.begin, cursor.word.begin).in(cursor.text());
  if (!lead.ends_with('`') || lead.ends_with("``") || lead.ends_with("\\`")) return false;
  const std::string_view typed =
      Span(block_at(cursor.file, cursor.word.begin).begin, cursor.word.begin).in(cursor.text());
  const auto spans = code_spans(typed);
  return spans.empty() || spans.back().outer.end != typed.size();
}

/// Whether the rest of the line closes this code, as it does when a name is typed at the start of a formula.
bool is_closed_further_on(const ProseCursor& cursor) {
  return std::ranges::count(Span(cursor.offset, cursor.line.span.end).in(cursor.text()), '`') % 2 == 1;
}

Completions complete_address(const ProseCursor& cursor) {
  const bool is_closed = peek(cursor.text(), cursor.word.end) == '`';
  Candidates candidates = cursor.candidates(is_closed ? cursor.word.end : cursor.offset);
  const View& view = cursor.design;
  const std::string_view typed = candidates.typed();
  if (typed.starts_with("values.")) {
    candidates.add(NameSet{
        kKindOf<names::Key>, "values.", {}, [&](std::string_view key) { return !find_key(view, key)->is_open; }});
  } else if (typed.starts_with("ranges.")) {
    candidates.add(
        NameSet{kKindOf<names::Key>, "ranges.", {}, [&](std::string_view key) { return has_range_entry(view, key); }});
  }
  for (const NameKind kind :
       {kKindOf<names::Key>, kKindOf<names::Rule>, kKindOf<names::Collection>, kKindOf<names::DirectionEntry>,
        kKindOf<names::Palette>, kKindOf<names::Color>, kKindOf<names::Clock>, kKindOf<names::Contract>,
        kKindOf<names::ContractValue>, kKindOf<names::Record>}) {
    candidates.add(NameSet{kind, kind.prefix()});
  }
  // What is being typed declares itself, and is no suggestion.
  const std::string_view own = after(cursor.word.in(cursor.text()), '.');
  constexpr NameKind kRuntime = kKindOf<names::RuntimeValue>;
  candidates.add(NameSet{kRuntime, kRuntime.prefix(), {}, [&](std::string_view id) {
                           if (!is_closed || id != own) return true;
                           const RuntimeValue value = runtime_value_of(view, id);
                           return value.citations + value.clocks.size() > 1;
                         }});
  constexpr NameKind kCell = kKindOf<names::FieldValue>;
  if (std::ranges::count(typed, '.') >= 3) candidates.add(NameSet{kCell, kCell.prefix()});
  Completions completions = std::move(candidates).finish("", is_closed || is_closed_further_on(cursor) ? "" : "`");
  completions.may_grow = completions.may_grow || !contains(typed, ".") || typed.starts_with(kCell.prefix());
  return completions;
}

Completions complete_tag_id(const ProseCursor& cursor, const Tag& tag) {
  const bool is_on_id = tag.id.empty() ? cursor.offset >= tag.word.end : tag.id.touches(cursor.offset);
  if (!is_on_id || tag.kind == Tag::Kind::Delegated) return {};
  const Span replaced = tag.id.empty() ? Span::at(cursor.offset) : tag.id;
  Candidates candidates(cursor.design, replaced, cursor.typed_from(replaced.begin));
  if (tag.kind == Tag::Kind::Personalization) {
    candidates.add(NameSet{kKindOf<names::Question>});
  } else {
    candidates.add(NameSet{.kind = kKindOf<names::Ruleset>, .accepts = [&](std::string_view id) {
                             return id != tag.id.in(cursor.text()) || ruleset_of(cursor.design, id).passages > 1;
                           }});
  }
  return std::move(candidates).finish(replaced.begin == tag.word.end ? " " : "");
}

Completions complete_tag_word(const ProseCursor& cursor) {
  Candidates candidates = cursor.candidates(cursor.offset);
  const auto offer = [&](Tag::Kind kind, std::string help) {
    std::string word = std::string(word_of(kind)) + ':';
    if (word.starts_with(candidates.typed()))
      candidates.add({std::move(word), Completion::Kind::Choice, "tag", std::move(help)});
  };
  offer(Tag::Kind::Delegated, "The builder decides what this blockquote describes.");
  offer(Tag::Kind::Personalization, "This blockquote depends on the answer to a question.");
  offer(Tag::Kind::Ruleset, "This blockquote applies in one ruleset only.");
  return std::move(candidates).finish("", " ");
}

Completions complete_mode(const ProseCursor& cursor) {
  const bool is_closed = peek(cursor.text(), cursor.word.end) == ']';
  Candidates candidates = cursor.candidates(is_closed ? cursor.word.end : cursor.offset);
  for (const std::string_view mode : full_ids(cursor.design, kKindOf<names::Mode>))
    candidates.add({ascii_upper(mode), Completion::Kind::Choice, std::string(kKindOf<names::Mode>.noun())});
  return std::move(candidates).finish("", is_closed ? "" : "]");
}

std::string next_test_name(const View& view) {
  double highest = 0;
  for (const std::string_view test : full_ids(view, kKindOf<names::Test>))
    highest = std::max(highest, parse_number(after(test, '-')));
  return "AT-" + format_number(highest + 1);
}

/// On a line that holds nothing but the start of what the snippet writes.
Completions complete_snippet(const ProseCursor& cursor) {
  const std::string_view typed = cursor.typed_from(cursor.line.span.begin);
  const std::string word =
      ascii_lower(typed.substr(skip_while(typed, 0, [](char c) { return c == '#' || c == '`' || c == ' '; })));
  Candidates candidates(cursor.design, {cursor.line.span.begin, cursor.offset}, typed);
  const auto offer = [&](std::string label, std::string help, std::string_view lines) {
    candidates.add({std::move(label), Completion::Kind::Snippet, "", std::move(help),
                    join(split(lines, '\n'), line_break_of(cursor.text()))});
  };
  const bool lacks_fantasy = std::ranges::any_of(
      findings_of(cursor.file), [](const Finding* finding) { return finding->code == Code::FantasyBlock; });
  if (lacks_fantasy && !typed.starts_with('#') && std::string_view("fantasy").starts_with(word)) {
    offer("fantasy", "The block that opens the overview.",
          "```fantasy\n${1:Who the player gets to be.}\nFeel: ${2:first, second, third}.\nNOT: ${3:what the game must "
          "never be}.\n```");
  }
  if (typed.starts_with("```f") && std::string_view("formulas").starts_with(word)) {
    const std::size_t next = skip_line_break(cursor.text(), cursor.line.span.end);
    const bool has_body = next < line_end(cursor.text(), next);
    offer("formulas", "Figures, functions, checks, tables and plots.",
          has_body ? "```formulas" : "```formulas\n${1:name} = ${2:1 + 1}\n```");
  }
  const std::string name = cursor.file.path == kBuildPlanFile ? next_test_name(cursor.design) : "";
  if (!name.empty() && !contains(typed, "`") && ascii_lower(name).starts_with(word)) {
    const std::string heading =
        fmt::format("{} {}: ${{1:Title}}\n\n```test\n{{\n", typed.starts_with('#') ? before(typed, ' ') : "###", name);
    offer(name, "The next acceptance test: one situation and its outcome.",
          heading +
              "  \"type\": \"scenario\",\n  \"given\": \"${2:the situation}\",\n  \"when\": \"${3:what happens}\",\n  "
              "\"then\": \"${4:what must be true}\"\n}\n```");
    offer(name + " (general)", "The next acceptance test: a claim about many cases.",
          heading +
              "  \"type\": \"general\",\n  \"scope\": \"${2:the cases}\",\n  \"holds\": \"${3:what is true in "
              "each}\"\n}\n```");
  }
  return std::move(candidates).finish();
}

}  // namespace

Completions complete_prose(const Design& design, const File& file, std::size_t offset) {
  const std::string_view text = file.text();
  const std::size_t begin = skip_back_while(text, offset, is_address_char);
  const ProseCursor cursor{
      design, file, line_at(file, offset), offset, {begin, skip_while(text, offset, is_address_char)}};
  const ChapterLine& line = cursor.line;
  const bool ends_line = skip_while(text, offset, is_blank) == line.span.end;
  if (line.quote_depth == 0 && ends_line && (line.is_prose() || line.kind == ChapterLine::Kind::FenceOpener)) {
    if (Completions snippets = complete_snippet(cursor); !snippets.items.empty()) return snippets;
  }
  if (!line.is_prose() || begin < line.content.begin) return {};
  if (is_in_inline_code(cursor)) return complete_address(cursor);
  if (const auto tag = tag_of(text, line)) return complete_tag_id(cursor, *tag);
  if (line.quote_depth > 0 && begin == line.content.begin && ends_line) return complete_tag_word(cursor);
  return heading_of(text, line) && peek(text, begin - 1) == '[' ? complete_mode(cursor) : Completions();
}

}  // namespace opengdd
