#include "core/ide/actions/written_numbers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <tuple>

#include "core/syntax/identifiers.hpp"
#include "core/syntax/inlines.hpp"
#include "core/syntax/markup.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

struct UnitSpelling {
  std::string_view name;
  /// With a blank between two.
  std::string_view spellings;
};

constexpr std::array<UnitSpelling, 16> kUnitSpellings{{
    {"ms", "ms"},
    {"seconds", "s sec secs second seconds"},
    {"minutes", "min mins minute minutes"},
    {"hours", "h hr hrs hour hours"},
    {"days", "day days"},
    {"turns", "turn turns"},
    {"frames", "frame frames"},
    {"meters", "m meter meters metre metres"},
    {"km", "km"},
    {"cm", "cm"},
    {"kg", "kg"},
    {"pixels", "px pixel pixels"},
    {"degrees", "° °c °f deg degree degrees"},
    {"factor", "x × times"},
    {"hp", "hp"},
    {"xp", "xp"},
}};

/// The unit at `offset`, and where it ends.
std::optional<std::pair<std::string_view, std::size_t>> unit_at(std::string_view text, std::size_t offset) {
  const std::string_view sign = text.substr(offset, 2);
  const std::size_t end = skip_while(text, offset + (sign == "°" || sign == "×" ? sign.size() : 0), is_alpha);
  if (is_word(peek(text, end)) || is_letter(scalar_at(text, end).value)) return std::nullopt;
  const std::string_view written = Span(offset, end).in(text);
  // `2M` is two million.
  const std::string word = written.size() == 1 ? std::string(written) : ascii_lower(written);
  for (const auto& [name, spellings] : kUnitSpellings) {
    if (is_among(word, split(spellings, ' '))) return std::pair(name, end);
  }
  return std::nullopt;
}

/// Reads the `m` and the `/s` of `4 m/s`, or the `a day` of `80 a day`.
void read_unit(std::string_view text, WrittenNumber& number) {
  const std::size_t next = skip_while(text, number.span.end, is_space);
  number.end = number.span.end;
  if (peek(text, next) == '%' || text.substr(next).starts_with("percent")) {
    number.form = peek(text, next) == '%' ? WrittenNumber::Form::Percentage : number.form;
    number.unit = "percent";
    number.end = peek(text, next) == '%' ? next + 1 : skip_while(text, next, is_alpha);
  } else if (const auto unit = unit_at(text, next)) {
    std::tie(number.unit, number.end) = *unit;
  } else if (const auto joined = peek(text, number.end) == '-' ? unit_at(text, number.end + 1) : std::nullopt) {
    // "a 3-second fuse"
    std::tie(number.unit, number.end) = *joined;
  }
  for (const std::string_view per : {"/", " a ", " an ", " per ", " each "}) {
    const auto period =
        text.substr(number.end).starts_with(per) ? unit_at(text, number.end + per.size()) : std::nullopt;
    if (!period) continue;
    const std::string_view singular = period->first.substr(
        0, period->first.size() - (period->first.size() > 2 && period->first.ends_with('s') ? 1 : 0));
    number.unit = fmt::format("{}{}per_{}", number.unit, number.unit.empty() ? "" : "_", singular);
    if (number.unit == "meters_per_second") number.unit = "speed";
    number.end = period->second;
    return;
  }
}

/// The digits from `begin` on, with the marks between them: `1,440`, `0.5`, `10 000`, `1e-3`.
std::size_t end_of_digits(std::string_view text, std::size_t begin) {
  constexpr std::size_t kGroup = 3;
  std::size_t end = std::max(begin + number_length(text.substr(begin)), skip_while(text, begin, is_digit));
  while (true) {
    const Scalar mark = scalar_at(text, end);
    const std::size_t next = skip_while(text, end + mark.size, is_digit);
    const std::size_t count = next - end - mark.size;
    // After an ordinary blank, `200` could be another number, but `000` could not.
    const bool is_group =
        is_white_space(mark.value) && count == kGroup && (mark.size > 1 || (mark.value == ' ' && text[end + 1] == '0'));
    if (count == 0 || (mark.value != '.' && mark.value != ',' && !is_group)) return end;
    end = next;
  }
}

/// `12/25` is more likely a date, and `30/100` a score, unless an "of" follows.
bool is_likely_fraction(double above, double below, std::string_view following) {
  constexpr double kFinestUsualPart = 16;
  if (!is_whole(above) || !is_whole(below) || above <= 0) return false;
  if (above == 1 || following.starts_with(" of ")) return true;
  return below <= kFinestUsualPart && std::gcd(static_cast<int>(above), static_cast<int>(below)) == 1;
}

/// Reads one stretch of running text.
class NumberScanner {
 public:
  NumberScanner(std::string_view block, std::vector<WrittenNumber>& numbers) : text_(block), numbers_(numbers) {}

  void scan(Span words) {
    for (std::size_t offset = words.begin; offset < words.end;) {
      offset = is_digit(text_[offset]) ? read_at(offset) : offset + 1;
    }
  }

 private:
  static bool is_glue(char c) { return is_address_char(c) || contains("#/\\@^`", {&c, 1}); }

  bool is_free_before(std::size_t offset) const {
    const char mark = peek(text_, offset - 1);
    const bool follows_digits = (mark == ':' || mark == ',') && is_digit(peek(text_, offset - 2));
    return !is_glue(mark) && !follows_digits;
  }

  bool is_free_after(const WrittenNumber& number) const {
    const char mark = peek(text_, number.end);
    const char next = peek(text_, number.end + 1);
    if (mark == '.') return !is_word(next);
    if (mark == '/' || mark == ':') return !is_digit(next);
    return !is_glue(mark) || (number.end > number.span.end && mark == '-');
  }

  WrittenNumber number_in(Span span) const {
    const TypedNumber typed = read_typed_number(span.in(text_));
    WrittenNumber number{span};
    // `(3,4)` is a pair, and `007` a name.
    const bool is_pair = typed.kind == TypedNumber::Kind::DecimalComma &&
                         is_among(peek(text_, span.begin - std::size_t{1}), std::string_view("(["));
    const bool is_padded = text_[span.begin] == '0' && is_digit(peek(text_, span.begin + 1));
    if (typed.kind != TypedNumber::Kind::Arithmetic && !is_pair && !is_padded) number.readings = typed.readings;
    if (number.readings.size() == 2) number.readings.back() = format_number(parse_number(number.readings.back()));
    read_unit(text_, number);
    return number;
  }

  /// Returns where to go on.
  std::size_t read_at(std::size_t digits) {
    const std::size_t end = end_of_digits(text_, digits);
    const Scalar sign = scalar_before(text_, digits);
    const bool is_negative = sign.value == '-' || sign.value == U'−';
    const std::size_t begin = digits - (is_negative ? sign.size : 0);
    if (!is_free_before(begin)) return end;
    const WrittenNumber first = number_in({begin, end});
    const std::string_view joint = joint_after(first.span);
    if (!joint.empty()) {
      const WrittenNumber second = number_in({end + joint.size(), end_of_digits(text_, end + joint.size())});
      const bool are_numbers = !first.readings.empty() && !second.readings.empty() && is_free_after(second);
      if ((are_numbers && add_pair(first, joint, second)) || !joint.starts_with(' ')) return second.span.end;
    }
    if (!first.readings.empty() && is_free_after(first)) numbers_.push_back(first);
    return end;
  }

  /// What ties a number to a second one, if anything does.
  std::string_view joint_after(Span first) const {
    const std::size_t word_end = skip_back_while(text_, first.begin, is_blank);
    const bool follows_between =
        equals_ignoring_case(Span(skip_back_while(text_, word_end, is_alpha), word_end).in(text_), "between");
    for (const std::string_view joint : {"/", "-", "–", "x", "×", " to ", " and "}) {
      const bool is_there =
          text_.substr(first.end).starts_with(joint) && is_digit(peek(text_, first.end + joint.size()));
      if (is_there && (joint != " and " || follows_between)) return joint;
    }
    return "";
  }

  /// Takes in the whole number of `1 1/2`.
  void add_fraction(Span span, double number, const WrittenNumber& below) {
    if (!numbers_.empty() && numbers_.back().span.end + 1 == span.begin && text_[span.begin - 1] == ' ' &&
        consists_of(numbers_.back().span.in(text_), is_digit)) {
      number += parse_number(numbers_.back().readings.front());
      span.begin = numbers_.back().span.begin;
      numbers_.pop_back();
    }
    numbers_.push_back({span, WrittenNumber::Form::Fraction, {format_result(number)}, below.unit, below.end});
  }

  /// False when the two make no fraction, range or size, as in `24/7`, `50/50` and `3-1`.
  bool add_pair(WrittenNumber first, std::string_view joint, WrittenNumber second) {
    const double left = parse_number(first.readings.front());
    const double right = parse_number(second.readings.front());
    const bool is_size = is_one_of(joint, {"x", "×"});
    if (!is_size && left >= right) return false;
    if (joint == "/") {
      if (second.form != WrittenNumber::Form::Plain || !is_likely_fraction(left, right, text_.substr(second.span.end)))
        return false;
      add_fraction({first.span.begin, second.span.end}, left / right, second);
      return true;
    }
    first.role = is_size ? "width" : "min";
    second.role = is_size ? "height" : "max";
    first.unit = second.unit;
    first.end = second.end;
    // In `5-7%` the sign serves both, and so must stay.
    second.form = WrittenNumber::Form::Plain;
    numbers_.push_back(std::move(first));
    numbers_.push_back(std::move(second));
    return true;
  }

  std::string_view text_;
  std::vector<WrittenNumber>& numbers_;
};

}  // namespace

Span WrittenNumber::span_with_sign(std::string_view block) const { return {span.begin, block.find('%', span.end) + 1}; }

std::vector<WrittenNumber> written_numbers_in(std::string_view block) {
  const std::vector<ChapterLine> lines = lines_of(block);
  std::vector<WrittenNumber> numbers;
  for (const Inline& part : inlines_of(block, lines, code_spans(block, lines))) {
    // The first backtick of a new citation would close these.
    if (part.kind == Inline::Kind::StrayBackticks) break;
    if (part.kind == Inline::Kind::Words) NumberScanner(block, numbers).scan(part.span);
  }
  std::erase_if(numbers, [&](const WrittenNumber& number) {
    const auto line = std::ranges::partition_point(
        lines, [&](const ChapterLine& each) { return each.span.end <= number.span.begin; });
    const auto tag = tag_of(block, *line);
    const bool is_tag_id = tag && tag->kind != Tag::Kind::Delegated && tag->id.covers(number.span);
    const bool is_underlined = line + 1 != lines.end() && line[1].role == ChapterLine::Role::Rule;
    return line->role == ChapterLine::Role::Heading || is_underlined || is_tag_id;
  });
  return numbers;
}

}  // namespace opengdd
