#include "core/format/tuning/numbers.hpp"

#include "core/format/addresses.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

/// §4: the revision that the specification records for a reserved first segment.
std::string_view revision_reserving(std::string_view segment) {
  if (is_one_of(segment, {"palette", "collections"})) return "0.6";
  return is_one_of(segment, {"values", "ranges", "rules", "runtime", "colors", "contrast", "timing"}) ? "0.7" : "0.9";
}

}  // namespace

const Naming kKeyNaming{"§4", fixed_home<kTuningFile>,
                        [](std::string_view key) { return is_legal_key(key) && !is_number(key); },
                        "A rule would read it as a number."};

bool are_keys_known(const View& view) {
  const bool* has_values = view.find(kTable, name_of(Table::Values));
  return has_values != nullptr && *has_values && !view.has(kBrokenFile, kTuningFile);
}

Declarations<TuningNumber> entries_in(const View& view, Table table, std::string_view key) {
  const auto entries = view.all(kKey, key);
  if (entries.empty()) return entries;
  // Either table may come first, but the two never interleave.
  const bool starts_open = entries.front()->is_open;
  const bool comes_first = starts_open == (table == Table::Open);
  const auto earlier =
      entries.leading([&](const Declared<TuningNumber>& entry) { return entry->is_open == starts_open; });
  return comes_first ? earlier : entries.without_first(earlier.size());
}

const TuningNumber* find_key(const View& view, std::string_view key) {
  const TuningNumber* last = view.find(kKey, key);
  if (last == nullptr || !last->is_open) return last;
  const auto decided = entries_in(view, Table::Values, key);
  return decided.empty() ? last : &*decided.back();
}

std::optional<Range> range_of(const View& view, std::string_view key) {
  const auto* range = view.find(kRange, key);
  return range == nullptr ? std::nullopt : *range;
}

bool takes_answers(const View& view, std::string_view key) {
  if (view.has(kBrokenFile, kPersonalizationFile)) return false;
  const TuningNumber* entry = find_key(view, key);
  return entry != nullptr && (entry->is_open || range_of(view, key));
}

std::optional<double> default_of(const View& view, std::string_view key) {
  const double* number = view.find(kDefaultAnswer, key);
  return number != nullptr && takes_answers(view, key) ? std::optional(*number) : std::nullopt;
}

std::string key_grammar_fault(std::string_view key) {
  if (is_dotted(key)) {
    return classify_token(key) == TokenClass::Version ? "A key cannot be digits alone, because prose could not cite it."
                                                      : "";
  }
  if (is_segment(key)) return "A key has two or more parts joined by dots, as in `dash.speed`.";
  return "A key's parts are joined by single dots and hold only the letters a to z, digits, `_` and `-`, with no "
         "hyphen at either end.";
}

std::vector<std::string> reserved_word_faults(std::string_view key) {
  std::vector<std::string> faults;
  if (const std::string_view head = before(key, '.'); is_reserved_segment(head)) {
    faults.push_back(fmt::format(
        "OpenGDD reserves the first part `{}` (as of format {}). Start the key another way, as in `feel.{}`.", head,
        revision_reserving(head), shortened(after(key, '.'))));
  }
  const auto segments = split(key, '.');
  if (const auto found = std::ranges::find_if(segments, is_reserved_extension); found != segments.end()) {
    faults.push_back(
        fmt::format("No part of a key can be `{}`, because prose would read the key as a file name.", *found));
  }
  return faults;
}

bool is_legal_key(std::string_view key) { return is_dotted(key) && classify_token(key) == TokenClass::TuningCitation; }

std::optional<Range> read_range(const JsonValue& pair) {
  const auto ends = pair.elements();
  if (ends.size() != 2 || !ends[0].is_number() || !ends[1].is_number()) return std::nullopt;
  return Range{ends[0].number, ends[1].number};
}

std::string outside_range_message(double number, std::string_view name, const Range& range) {
  const double nearest = number < range.low ? range.low : range.high;
  return fmt::format("{} is outside the range of `{}`, {}.", format_apart(number, nearest, Digits::Full).first, name,
                     describe_range(range));
}

std::string describe_range(const Range& range) {
  return fmt::format("{} to {}", format_readable(range.low, Digits::Full), format_readable(range.high, Digits::Full));
}

}  // namespace opengdd
