#include "core/format/review/phrases.hpp"

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostSkippedWords = 3;

bool fills_slot(std::string_view word, const std::vector<std::string_view>& slot) {
  return std::ranges::any_of(slot, [&](std::string_view choice) { return equals_ignoring_case(word, choice); });
}

/// Empty at the end of the sentence.
Span next_word_in_sentence(std::string_view text, std::size_t offset) {
  const std::size_t begin =
      skip_while(text, offset, [](char c) { return !is_word(c) && c != '.' && c != '!' && c != '?' && c != '"'; });
  return {begin, skip_while(text, begin, is_word)};
}

}  // namespace

PhraseFinder::PhraseFinder(std::initializer_list<std::string_view> patterns) {
  for (const std::string_view pattern : patterns) {
    auto& slots = patterns_.emplace_back();
    for (const std::string_view slot : split(pattern, ' ')) slots.push_back(split(slot, '|'));
    for (const std::string_view word : slots.front()) may_start_.at(bucket_of(word)) = true;
  }
}

std::size_t PhraseFinder::bucket_of(std::string_view word) {
  const auto letter = [&](std::size_t index) {
    return static_cast<std::size_t>(static_cast<unsigned char>(word[index]) & 0x1FU);
  };
  return (letter(0) * 127 + letter(word.size() / 2) * 1021 + letter(word.size() - 1) * 31 + word.size() * 509) % 4096;
}

std::optional<std::size_t> PhraseFinder::match_rest(std::string_view text, std::size_t offset,
                                                    const std::vector<Slot>& slots, std::size_t slot) {
  if (slot == slots.size()) return offset;
  const bool is_gap = slots[slot].front() == "~";
  for (std::size_t skipped = 0; skipped <= kMostSkippedWords; ++skipped) {
    if (const auto end = is_gap ? match_rest(text, offset, slots, slot + 1) : std::nullopt) return end;
    const Span word = next_word_in_sentence(text, offset);
    if (word.empty()) break;
    if (!is_gap)
      return fills_slot(word.in(text), slots[slot]) ? match_rest(text, word.end, slots, slot + 1) : std::nullopt;
    offset = word.end;
  }
  return std::nullopt;
}

std::vector<PhraseFinder::Match> PhraseFinder::find_all(std::string_view text) const {
  std::vector<Match> matches;
  for (std::size_t begin = 0; begin < text.size();) {
    const std::size_t end = skip_while(text, begin, is_word);
    const std::string_view word = Span(begin, end).in(text);
    for (std::size_t pattern = 0; !word.empty() && may_start_.at(bucket_of(word)) && pattern < patterns_.size();
         ++pattern) {
      if (!fills_slot(word, patterns_[pattern].front())) continue;
      if (const auto phrase_end = match_rest(text, end, patterns_[pattern], 1))
        matches.push_back({pattern, {begin, *phrase_end}});
    }
    begin = end + 1;
  }
  return matches;
}

std::optional<Span> PhraseFinder::find(std::string_view text) const {
  const auto matches = find_all(text);
  return matches.empty() ? std::nullopt : std::optional(matches.front().span);
}

}  // namespace opengdd
