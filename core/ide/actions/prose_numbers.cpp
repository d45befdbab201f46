#include "core/ide/actions/providers.hpp"

#include <algorithm>
#include <set>

#include "core/ide/actions/key_names.hpp"
#include "core/model/chapters.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostExtracted = 500;

/// A number of a chapter, and what its key would be called.
struct ProseNumber {
  WrittenNumber written;
  Span block;
  std::string family;
  std::string stem;

  Span span() const { return written.span.shifted(block.begin); }
  bool is_percentage() const { return written.form == WrittenNumber::Form::Percentage; }
  bool has_doubtful_comma() const { return written.readings.size() > 1; }
};

/// Those that touch `range`, and at most one more than are extracted at once.
std::vector<ProseNumber> prose_numbers_in(const File& chapter, Span range) {
  std::vector<ProseNumber> found;
  ChapterCache chapters;
  for (Span block = block_at(chapter, range.begin); !block.empty() && block.begin <= range.end;
       block = block_at(chapter, block.end + 1)) {
    const std::string_view text = block.in(chapter.text());
    std::vector<WrittenNumber> numbers =
        std::ranges::any_of(text, is_digit) ? written_numbers_in(text) : std::vector<WrittenNumber>();
    std::erase_if(numbers, [&](const WrittenNumber& number) { return block.begin + number.span.begin > range.end; });
    if (numbers.empty()) continue;
    const std::string family = family_for(chapters.tree_of(chapter), block.begin + numbers.front().span.begin);
    const std::vector<std::string> stems = stems_for(chapter, block, numbers, family);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      // The cursor may be on the `s` of `0.5s`.
      const std::size_t end = numbers[i].role.empty() ? skip_while(text, numbers[i].span.end,
                                                                   [](char c) { return is_alpha(c) || c == '%'; })
                                                      : numbers[i].span.end;
      if (block.begin + end >= range.begin) found.push_back({numbers[i], block, family, stems[i]});
      if (found.size() > kMostExtracted) return found;
    }
  }
  return found;
}

/// Which meaning to take of a number that has two.
struct NumberReading {
  bool percentage_is_share = false;
  bool comma_is_decimal = false;
};

/// Every reading that is in doubt. Among several numbers a percentage keeps its sign, since a sentence can change its
/// meaning without it, and one number with a clear decimal mark shows what the others' commas are.
std::vector<NumberReading> doubtful_readings(const File& chapter, const std::vector<ProseNumber>& numbers) {
  if (numbers.size() == 1 && numbers.front().is_percentage() && !numbers.front().has_doubtful_comma())
    return {NumberReading(), NumberReading{.percentage_is_share = true}};
  if (std::ranges::none_of(numbers, &ProseNumber::has_doubtful_comma)) return {NumberReading()};
  const auto has_decimal = [&](char mark) {
    return std::ranges::any_of(numbers, [&](const ProseNumber& number) {
      const std::string_view digits = number.span().in(chapter.text());
      const std::size_t last = digits.find_last_of(".,");
      constexpr std::size_t kGroup = 3;
      return last != kNotFound && digits[last] == mark && digits.size() - last - 1 != kGroup;
    });
  };
  const bool has_commas = has_decimal(',');
  if (has_commas != has_decimal('.')) return {NumberReading{.comma_is_decimal = has_commas}};
  return {NumberReading(), NumberReading{.comma_is_decimal = true}};
}

/// What one reading makes of a number.
struct Extraction {
  /// What the citation replaces.
  Span span;
  std::string value;
  std::string key;

  TextEdit citing(std::string_view cited) const { return {span, fmt::format("`{}`", cited)}; }
};

Extraction extraction_of(const File& chapter, const ProseNumber& number, NumberReading reading) {
  const WrittenNumber& written = number.written;
  Extraction extraction{number.span(), reading.comma_is_decimal ? written.readings.back() : written.readings.front()};
  std::string unit = written.form == WrittenNumber::Form::Fraction && written.unit.empty() ? "share" : written.unit;
  if (number.is_percentage() && reading.percentage_is_share) {
    extraction.span = written.span_with_sign(number.block.in(chapter.text())).shifted(number.block.begin);
    extraction.value = format_result(parse_number(extraction.value) / 100);
    unit.replace(0, unit.find('_'), "share");
  }
  const std::string last = number.stem + (number.stem.empty() || unit.empty() ? "" : "_") + unit;
  extraction.key = owned_name(number.family, last.empty() ? "value" : last);
  return extraction;
}

/// Gives out keys that nothing else has.
class NewKeys {
 public:
  explicit NewKeys(const View& view) : view_(view) {}

  const std::vector<NewJsonChild>& entries() const { return entries_; }

  std::string add(const Extraction& extraction) {
    std::string key = extraction.key;
    for (int suffix = 2; find_key(view_, key) != nullptr || !given_.insert(key).second; ++suffix)
      key = fmt::format("{}_{}", extraction.key, suffix);
    entries_.push_back({key, extraction.value});
    return key;
  }

 private:
  const View& view_;
  std::set<std::string> given_;
  std::vector<NewJsonChild> entries_;
};

/// ", reading 50% as 0.5", for the first number of each kind that has two readings.
std::string reading_words(const File& chapter, const std::vector<ProseNumber>& numbers, NumberReading reading) {
  std::vector<std::string> examples;
  for (const auto is_doubtful : {&ProseNumber::is_percentage, &ProseNumber::has_doubtful_comma}) {
    const auto number = std::ranges::find_if(numbers, is_doubtful);
    if (number == numbers.end() || (numbers.size() > 1 && !number->has_doubtful_comma())) continue;
    examples.push_back(fmt::format("{}{} as {}", number->span().in(chapter.text()), number->is_percentage() ? "%" : "",
                                   extraction_of(chapter, *number, reading).value));
  }
  examples.erase(std::unique(examples.begin(), examples.end()), examples.end());
  return examples.empty() ? "" : ", reading " + join(examples, " and ");
}

/// Those whose first part is a word of the block come first.
std::vector<std::string_view> keys_holding(const View& view, double number, std::string_view line) {
  constexpr std::size_t kMostOffered = 3;
  std::vector<std::string_view> keys;
  for (const std::string_view key : full_ids(view, kKindOf<names::Key>)) {
    if (find_key(view, key)->number == number && is_legal_key(key)) keys.push_back(key);
  }
  const std::string lower = ascii_lower(shortened(line, 2000));
  std::stable_partition(keys.begin(), keys.end(),
                        [&](std::string_view key) { return contains(lower, before(key, '.')); });
  keys.resize(std::min(keys.size(), kMostOffered));
  return keys;
}

void offer_citations(ActionList& actions, const ProseNumber& number, NumberReading reading) {
  const File& chapter = actions.file();
  const Extraction extraction = extraction_of(chapter, number, reading);
  for (const std::string_view key :
       keys_holding(actions.design(), parse_number(extraction.value), number.block.in(chapter.text()))) {
    actions.refactor(Action::Kind::Rewrite, fmt::format("Cite `{}`, which holds {}", key, extraction.value),
                     Change::of(chapter.path, extraction.citing(key)));
  }
}

void offer_extraction(ActionList& actions, const std::vector<ProseNumber>& numbers, NumberReading reading,
                      bool has_more) {
  const File& chapter = actions.file();
  NewKeys keys(actions.design());
  Change citations;
  for (const ProseNumber& number : numbers) {
    const Extraction extraction = extraction_of(chapter, number, reading);
    citations.add(chapter.path, extraction.citing(keys.add(extraction)));
  }
  auto change = add_entries(actions.editor(), Table::Values, keys.entries());
  if (!change) return;
  const std::string title =
      numbers.size() == 1
          ? fmt::format("Extract to tuning value `{}`", keys.entries().front().key)
          : fmt::format("Extract {} {} numbers to tuning values", has_more ? "the first" : "all", numbers.size());
  actions.refactor(Action::Kind::Extract, title + reading_words(chapter, numbers, reading), change->add(citations));
}

/// "see section 3" points somewhere, and tunes nothing.
bool is_pointer(const File& chapter, const ProseNumber& number) {
  const std::string_view text = chapter.text();
  const std::size_t end = skip_back_while(text, number.span().begin, is_space);
  const std::string word = ascii_lower(Span(skip_back_while(text, end, is_alpha), end).in(text));
  return text.substr(0, end).ends_with("§") || is_one_of(word, {"chapter", "section", "page", "figure", "version"});
}

}  // namespace

void offer_number_refactorings(ActionList& actions, Span range) {
  const File& chapter = actions.file();
  if (!is_chapter(chapter)) return;
  std::vector<ProseNumber> numbers = prose_numbers_in(chapter, range);
  const bool has_more = numbers.size() > kMostExtracted;
  numbers.resize(std::min(numbers.size(), range.empty() ? 1 : kMostExtracted));
  if (numbers.size() > 1)
    std::erase_if(numbers, [&](const ProseNumber& number) { return is_pointer(chapter, number); });
  if (numbers.empty()) return;
  const std::vector<NumberReading> readings = doubtful_readings(chapter, numbers);
  if (numbers.size() == 1) {
    for (const NumberReading reading : readings) offer_citations(actions, numbers.front(), reading);
  }
  for (const NumberReading reading : readings) offer_extraction(actions, numbers, reading, has_more);
}

}  // namespace opengdd
