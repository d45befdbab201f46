#include "core/model/chapters.hpp"

#include "core/index/paths.hpp"
#include "core/model/markdown_tables.hpp"

namespace opengdd {
namespace {

/// A tag that is nested deeper is only part of the text around it, since each level repeats all that it holds.
constexpr std::size_t kDeepestPassage = 16;

void add_passages(std::vector<Passage>& passages, const ChapterTree& tree) {
  const std::string_view text = tree.visible().text();
  std::map<const ChapterTree::Node*, std::size_t> indices;
  for (const ChapterTree::Line& line : tree.lines()) {
    for (const auto* node = line.node; node->kind == ChapterTree::Node::Kind::Passage; node = node->parent) {
      if (node->depth > kDeepestPassage) continue;
      const auto [known, is_new] = indices.emplace(node, passages.size());
      if (!is_new) {
        passages[known->second].text.append("\n").append(without_quote_markers(line.span.in(text), node->depth));
      } else if (line.tag) {
        const auto* ruleset = node->parent->ruleset();
        passages.push_back({.tag = node->tag,
                            .id = node->id,
                            .text = std::string(words_after(*line.tag, line).in(text)),
                            .place = {&tree.file(), node->span},
                            .ruleset = ruleset == nullptr ? std::string_view() : ruleset->id,
                            .is_initial_ruleset = node->is_initial_ruleset});
      }
    }
  }
}

}  // namespace

std::vector<Passage> passages_of(const Design& design) {
  std::vector<Passage> passages;
  for (const File* chapter : chapters_of(design)) add_passages(passages, ChapterTree(*chapter));
  for (Passage& passage : passages) passage.text = std::string(trim(passage.text));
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

const ChapterTree& ChapterCache::tree_of(const File& chapter) {
  return trees_.try_emplace(&chapter, chapter).first->second;
}

std::span<const Sentence> ChapterCache::sentences_from(const File& chapter, std::size_t offset) {
  const auto [known, is_new] = sentences_.try_emplace(&chapter);
  if (is_new) known->second = sentences_of(tree_of(chapter));
  const std::vector<Sentence>& all = known->second;
  return {std::ranges::partition_point(all, [&](const Sentence& each) { return each.span.end <= offset; }), all.end()};
}

std::vector<Occurrence> ChapterCache::visible_occurrences_of(const Design& design, const Name& name) {
  std::vector<Occurrence> occurrences = occurrences_of(design, name);
  std::erase_if(occurrences, [&](const Occurrence& each) {
    return is_chapter(*each.file) && tree_of(*each.file).visible().hides(each.span.begin);
  });
  return occurrences;
}

std::optional<CitingSentence> CitationFinder::sentence_at(const File& chapter, std::size_t offset) {
  const ChapterTree& tree = chapters_.tree_of(chapter);
  if (const auto& node = tree.node_at(offset); node.kind == ChapterTree::Node::Kind::Test)
    return CitingSentence{{&chapter, node.span}, std::string(node.title)};
  const std::span<const Sentence> rest = chapters_.sentences_from(chapter, offset);
  if (rest.empty() || rest.front().span.begin >= block_at(chapter, offset + 1).end) return std::nullopt;
  const Sentence& sentence = rest.front();
  const VisibleText& visible = tree.visible();
  const std::string_view titles =
      sentence.text.starts_with('|') ? titles_above(visible.buffer(), visible.from_source(offset)) : "";
  return CitingSentence{{&chapter, sentence.span}, sentence.text, std::string(titles)};
}

std::vector<CitingSentence> CitationFinder::citations_of(const Name& name) {
  std::vector<CitingSentence> citations;
  for (const Occurrence& use : chapters_.visible_occurrences_of(design_, name)) {
    if (!use.use || !is_chapter(*use.file)) continue;
    const bool is_repeat = !citations.empty() && citations.back().place.file == use.file &&
                           use.span.begin < citations.back().place.span.end;
    if (auto sentence = is_repeat ? std::nullopt : sentence_at(*use.file, use.span.begin))
      citations.push_back(std::move(*sentence));
  }
  return citations;
}

}  // namespace opengdd
