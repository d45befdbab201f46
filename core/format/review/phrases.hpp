#pragma once

#include <array>
#include <optional>
#include <string_view>
#include <vector>

#include "core/text/span.hpp"

namespace opengdd {

/// Finds English phrases in one pass over a text, in any letter case and across line ends.
///
/// A pattern is a row of slots with spaces between them. A slot lists its words with `|`, and `~` stands for up to
/// three words of any kind. No phrase runs past the end of a sentence.
class PhraseFinder {
 public:
  /// The patterns must outlive the finder. None starts with `~`.
  PhraseFinder(std::initializer_list<std::string_view> patterns);

  struct Match {
    std::size_t pattern = 0;
    Span span;
  };

  std::vector<Match> find_all(std::string_view text) const;
  std::optional<Span> find(std::string_view text) const;

 private:
  using Slot = std::vector<std::string_view>;

  static std::optional<std::size_t> match_rest(std::string_view text, std::size_t offset,
                                               const std::vector<Slot>& slots, std::size_t slot);
  static std::size_t bucket_of(std::string_view word);

  std::vector<std::vector<Slot>> patterns_;
  /// Rules out nearly every word at a glance, since all prose goes through here.
  std::array<bool, 4096> may_start_{};
};

}  // namespace opengdd
