#pragma once

#include <map>
#include <vector>

#include "core/diff/likeness.hpp"
#include "core/model/sentences.hpp"

namespace opengdd {

/// What a named thing is, apart from its name.
struct Portrait {
  Name name;
  Traits content;
  /// The words of the sentences that cite it, and the other places that name it.
  Traits uses;
  /// The other design still cites it, though it has no such name.
  bool is_missed = false;
};

/// Valid until the design changes.
class PortraitPainter {
 public:
  explicit PortraitPainter(const Design& design) : design_(design) {}

  /// `name` is declared.
  Portrait paint(const Name& name);

 private:
  Traits uses_of(const Name& name);

  Design design_;
  std::map<const File*, std::vector<Sentence>> sentences_;
};

}  // namespace opengdd
