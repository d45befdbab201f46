#pragma once

#include "core/diff/similarity.hpp"
#include "core/model/chapters.hpp"

namespace opengdd {

/// What identifies a named thing apart from its name, so that it can be recognized after a rename.
struct Fingerprint {
  Name name;
  TokenBag content;
  /// The words of the sentences that cite it, and the other places that name it.
  TokenBag uses;
  /// The other design still cites it, though it has no such name.
  bool is_still_cited = false;
};

/// Of a declared name. Comments and notes are no part of it.
Fingerprint fingerprint_of(const Design& design, const Name& name, ChapterCache& chapters);

}  // namespace opengdd
