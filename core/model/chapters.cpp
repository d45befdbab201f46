#include "core/model/chapters.hpp"

#include "core/index/paths.hpp"
#include "core/model/occurrences.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

std::vector<Sentence> sentences_of_block(const File& chapter, Span block) {
  const std::string_view text = block.in(chapter.text());
  const auto test = chapter.path == kBuildPlanFile ? test_block_of(text, lines_of(text)) : std::nullopt;
  if (!test) return sentences_of(text);
  return {Sentence{{0, text.size()}, std::string(test->title.in(text))}};
}

/// A tag that is nested deeper is only part of the text around it, since each level repeats all that it holds.
constexpr std::size_t kDeepestPassage = 16;

std::string_view without_quote_markers(std::string_view line, std::size_t depth) {
  for (; depth > 0; --depth) line = after(line, '>');
  return line.substr(line.starts_with(' ') ? 1 : 0);
}

/// What a tag's own line adds to its passage.
Span words_after(const Tag& tag, const ChapterLine& line) {
  if (tag.kind == Tag::Kind::Delegated) return {tag.word.end, line.content.end};
  return tag.kind == Tag::Kind::Personalization ? tag.rest : Span();
}

void add_passages(std::vector<Passage>& passages, const File& chapter, const Piece& block) {
  const std::string_view text = block.text();
  // Indices of the passages whose blockquotes go on.
  std::vector<std::size_t> open;
  for (const ChapterLine& line : lines_of(text)) {
    const auto tag = line.quote_depth <= kDeepestPassage ? tag_of(text, line) : std::nullopt;
    // A second tag of one sort at one depth is an error, and starts a passage of its own.
    std::erase_if(open, [&](std::size_t index) {
      const Passage& passage = passages[index];
      const bool is_rival = tag && tag->is_authority() == (passage.tag != Tag::Kind::Ruleset);
      return passage.quote_depth > line.quote_depth || (is_rival && passage.quote_depth == line.quote_depth);
    });
    const Span whole_line = line.span.shifted(block.offset());
    for (const std::size_t index : open) {
      Passage& passage = passages[index];
      passage.text.append("\n").append(without_quote_markers(line.span.in(text), passage.quote_depth));
      passage.place.span.end = whole_line.end;
    }
    if (!tag) continue;
    open.push_back(passages.size());
    passages.push_back({tag->kind,
                        tag->kind == Tag::Kind::Delegated ? std::string_view() : tag->id.in(text),
                        std::string(words_after(*tag, line).in(text)),
                        {&chapter, whole_line},
                        line.quote_depth});
  }
}

}  // namespace

std::vector<Passage> passages_of(const File& chapter) {
  std::vector<Passage> passages;
  for (const auto& block : chapter.pieces) {
    if (contains(block->text(), ">")) add_passages(passages, chapter, *block);
  }
  for (Passage& passage : passages) passage.text = std::string(trim(passage.text));
  return passages;
}

std::vector<Passage> passages_of(const Design& design) {
  std::vector<Passage> passages;
  for (const File* chapter : chapters_of(design))
    std::ranges::move(passages_of(*chapter), std::back_inserter(passages));
  return passages;
}

std::vector<const File*> chapters_of(const Design& design) {
  std::vector<const File*> chapters;
  for (const std::string_view path : design.listing("")) {
    if (const File* file = design.contents(path); is_chapter(*file)) chapters.push_back(file);
  }
  return chapters;
}

Span block_at(const File& chapter, std::size_t offset) {
  const std::size_t index = chapter.piece_index_at(offset);
  return index == chapter.pieces.size() ? Span::at(offset)
                                        : Span::at(chapter.pieces[index]->offset(), chapter.pieces[index]->size);
}

std::string_view title_of(const View& view, const names::Section& section) {
  const auto headings = view.all(kSection, full_id_of(section));
  return headings.empty() ? std::string_view() : *headings.front();
}

std::vector<CitingSentence> CitationFinder::citations_of(const Name& name) {
  std::vector<CitingSentence> citations;
  for (const Occurrence& use : occurrences_of(design_, name)) {
    if (!use.use || !is_chapter(*use.file)) continue;
    const Span block = block_at(*use.file, use.span.end);
    std::vector<Sentence>& sentences = sentences_[{use.file, block}];
    if (sentences.empty()) sentences = sentences_of_block(*use.file, block);
    const auto found = std::ranges::partition_point(
        sentences, [&](const Sentence& each) { return block.begin + each.span.end <= use.span.begin; });
    if (found == sentences.end()) continue;
    const FileSpan place{use.file, found->span.shifted(block.begin)};
    const bool is_repeat =
        !citations.empty() && citations.back().place.file == place.file && citations.back().place.span == place.span;
    if (!is_repeat) citations.push_back({place, found->text});
  }
  return citations;
}

}  // namespace opengdd
