#include "core/model/chapters.hpp"

#include "core/format/paths.hpp"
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

}  // namespace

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
