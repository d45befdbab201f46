#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/index/package.hpp"

namespace opengdd {

/// The comments of a chapter, or the notes of a JSON file, in order.
std::vector<Span> hidden_spans_of(const File& file);
/// With blanks for those, so every offset stays. In JSON, a note stays a member and a comment stays the error that it
/// is.
std::string blanked_text_of(const File& file);

/// The messages of errors, for a page, a review or a brief. Checks see comments and notes, and any message may quote or
/// suggest what they hold. So these are the messages that the package gives once those are blanked out.
class SharedMessages {
 public:
  explicit SharedMessages(const Package& package) : package_(package) {}

  /// `error` is one of the package's. The first call checks the whole package again.
  std::string message_of(const Finding& error);

 private:
  const Package& package_;
  std::unique_ptr<Package> blanked_;
};

}  // namespace opengdd
