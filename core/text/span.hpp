#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace opengdd {

/// A half-open range of bytes. The limit on a file's size keeps every offset within 32 bits.
struct Span {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  constexpr Span() = default;
  constexpr Span(std::size_t from, std::size_t to)
      : begin(static_cast<std::uint32_t>(from)), end(static_cast<std::uint32_t>(to)) {}

  static constexpr Span at(std::size_t offset, std::size_t size = 0) { return {offset, offset + size}; }
  /// Where `part`, a view into `whole`, lies in it.
  static Span within(std::string_view whole, std::string_view part) {
    return at(static_cast<std::size_t>(part.data() - whole.data()), part.size());
  }

  constexpr std::size_t size() const { return end - begin; }
  constexpr bool empty() const { return begin == end; }
  /// Includes the end, because a cursor just after a word is still on it.
  constexpr bool touches(std::size_t offset) const { return begin <= offset && offset <= end; }
  constexpr bool touches(Span other) const { return begin <= other.end && other.begin <= end; }
  constexpr bool covers(Span other) const { return begin <= other.begin && other.end <= end; }
  constexpr Span shifted(std::size_t by) const { return {begin + by, end + by}; }
  constexpr std::string_view in(std::string_view text) const { return text.substr(begin, size()); }

  auto operator<=>(const Span&) const = default;
};

struct TextEdit {
  Span span;
  std::string text;

  bool operator==(const TextEdit&) const = default;
};

enum class FixSafety : std::uint8_t {
  /// It drops or replaces something that was written, or chooses among readings. It is never the default.
  Unsafe,
  /// It takes the likeliest reading, adds what the designer must look at or fill in, or only silences the finding.
  /// An editor may make it the default.
  NeedsReview,
  /// It keeps all that was written, invents nothing, and the text has no other reading. It may be applied unattended.
  Safe,
};

constexpr FixSafety safe_if(bool condition) { return condition ? FixSafety::Safe : FixSafety::Unsafe; }

/// A correction that can be stated on the spot.
struct SimpleFix {
  SimpleFix(std::string its_title, TextEdit its_edit, FixSafety its_safety)
      : title(std::move(its_title)), edit(std::move(its_edit)), safety(its_safety) {}

  std::string title;
  TextEdit edit;
  FixSafety safety;

  bool operator==(const SimpleFix&) const = default;
};

}  // namespace opengdd
