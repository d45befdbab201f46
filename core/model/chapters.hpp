#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/sentences.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {

/// In the order of their names, which is the order for reading.
std::vector<const File*> chapters_of(const Design& design);
inline bool is_chapter(const File& file) { return file.type->layout == Layout::Chapter; }

/// The first block of a chapter that ends at or after `offset`, in the file's own offsets. A block can be read alone:
/// see block_end. Empty past the last.
Span block_at(const File& chapter, std::size_t offset);
/// The title of a section, as its heading has it.
std::string_view title_of(const View& view, const names::Section& section);

/// §2: the blockquote that a tag covers.
struct Passage {
  Tag::Kind tag = Tag::Kind::Delegated;
  /// The question or the ruleset. Empty for a delegated passage.
  std::string_view id;
  /// Markdown, without comments, the tag and the passage's own quote markers. It includes the passages nested in it.
  std::string text;
  /// From the start of the tag's line to the end of the last line, without its line break.
  FileSpan place;
  /// The ruleset that it is nested in, if any.
  std::string_view ruleset;
  bool is_initial_ruleset = false;
};

/// Of every chapter, in the order for reading, so a passage comes before those nested in it.
std::vector<Passage> passages_of(const Design& design);

/// Reads each chapter once, when it is first asked about. Valid until one changes.
class ChapterCache {
 public:
  const ChapterTree& tree_of(const File& chapter);
  /// Those that end after an offset of the file.
  std::span<const Sentence> sentences_from(const File& chapter, std::size_t offset);
  /// Without those in comments.
  std::vector<Occurrence> visible_occurrences_of(const Design& design, const Name& name);

 private:
  std::map<const File*, ChapterTree> trees_;
  std::map<const File*, std::vector<Sentence>> sentences_;
};

/// A sentence, heading or table row, or a whole test under its title.
struct CitingSentence {
  FileSpan place;
  std::string text;
  /// For a row, the first line of its table.
  std::string table_titles;
};

/// Finds what the chapters say of names, outside comments.
class CitationFinder {
 public:
  explicit CitationFinder(const Design& design) : design_(design) {}

  /// In the order for reading.
  std::vector<CitingSentence> citations_of(const Name& name);

 private:
  std::optional<CitingSentence> sentence_at(const File& chapter, std::size_t offset);

  Design design_;
  ChapterCache chapters_;
};

}  // namespace opengdd
