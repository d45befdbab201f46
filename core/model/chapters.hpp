#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/model/sentences.hpp"

namespace opengdd {

/// In the order of their names, which is the order for reading.
std::vector<const File*> chapters_of(const Design& design);
inline bool is_chapter(const File& file) { return file.type->layout == Layout::Chapter; }

/// The first block of a chapter that ends at or after `offset`, in the file's own offsets. A block can be read alone:
/// see block_end. Empty past the last.
Span block_at(const File& chapter, std::size_t offset);
/// The title of a section, as its heading has it.
std::string_view title_of(const View& view, const names::Section& section);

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
