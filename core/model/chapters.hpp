#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"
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
  /// Markdown, without the tag and the passage's own quote markers. It includes the passages nested in it.
  std::string text;
  /// From the start of the tag's line to the end of the last line, without its line break.
  FileSpan place;
  /// The number of `>` markers on the tag's line.
  std::size_t quote_depth = 1;
};

/// In the order of their tags, so a passage comes before those nested in it.
std::vector<Passage> passages_of(const File& chapter);
/// Of every chapter, in the order for reading.
std::vector<Passage> passages_of(const Design& design);

/// A sentence, heading or table row, or a whole test under its title.
struct CitingSentence {
  FileSpan place;
  std::string text;
};

/// Finds what the chapters say of names. It reads each block once, however many are asked about.
class CitationFinder {
 public:
  explicit CitationFinder(const Design& design) : design_(design) {}

  /// In the order for reading.
  std::vector<CitingSentence> citations_of(const Name& name);

 private:
  Design design_;
  std::map<std::pair<const File*, Span>, std::vector<Sentence>> sentences_;
};

}  // namespace opengdd
