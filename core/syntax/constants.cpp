#include "core/syntax/constants.hpp"

#include <algorithm>
#include <utility>

#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr bool is_code_name_char(char c) { return is_word(c) || c == '.'; }

/// A name that says only that these are the game's numbers, as in `TUNING = {` or `Config.SPEED`.
bool is_catch_all(std::string_view name) {
  return is_one_of(ascii_lower(name), {"tuning", "config", "constants", "consts", "settings", "balance", "m", "self"});
}

std::string_view without_catch_all(std::string_view name) {
  return contains(name, ".") && is_catch_all(before(name, '.')) ? after(name, '.') : name;
}

bool names_integer_type(std::string_view declaration) {
  return std::ranges::any_of(split(declaration, ' '), [](std::string_view word) {
    return is_one_of(word, {"int", "uint", "long", "ulong", "short", "ushort", "byte", "unsigned"}) ||
           word.ends_with("_t");
  });
}

class ConstantReader {
 public:
  ConstantReader(std::string_view text, std::size_t begin) : text_(text), offset_(begin) {}

  ConstantRun read() && {
    run_.end = offset_;
    while (read_comment() || read_punctuation() || read_return() || read_definition()) {
      run_.end = offset_;
      offset_ = skip_while(text_, offset_, is_space);
    }
    return std::move(run_);
  }

 private:
  std::string_view rest() const { return text_.substr(offset_); }

  bool read_comment() {
    const bool is_comment = rest().starts_with("--") || rest().starts_with("//") ||
                            (rest().starts_with('#') && !rest().starts_with("#define"));
    const std::size_t block_close = rest().starts_with("/*") ? text_.find("*/", offset_) : kNotFound;
    if (!is_comment && block_close == kNotFound) return false;
    offset_ = is_comment ? line_end(text_, offset_) : block_close + 2;
    run_.has_comments = true;
    return true;
  }

  bool read_punctuation() {
    const char mark = peek(text_, offset_);
    const bool closes_table = mark == '}' && !tables_.empty();
    if (closes_table) tables_.pop_back();
    if (!closes_table && mark != ',' && mark != ';') return false;
    ++offset_;
    return true;
  }

  /// The `return TUNING` that ends a Lua file.
  bool read_return() {
    constexpr std::string_view kReturn = "return ";
    if (!rest().starts_with(kReturn)) return false;
    offset_ = skip_while(text_, offset_ + kReturn.size(), is_code_name_char);
    return peek(text_, offset_) != '{' || open_table("", offset_);
  }

  bool open_table(std::string_view name, std::size_t brace) {
    constexpr std::size_t kDeepestTable = 8;
    if (tables_.size() == kDeepestTable) return false;
    tables_.push_back(name.empty() || is_catch_all(name) ? "" : std::string(name) + '.');
    offset_ = brace + 1;
    return true;
  }

  /// The name is the last word before the `=`, or before a type's colon: `public const float SPEED`, `var speed: int`.
  bool read_definition() {
    const bool is_macro = rest().starts_with("#define ");
    const auto is_in_words = [](char c) { return is_code_name_char(c) || is_blank(c) || c == '@'; };
    const std::size_t words_end =
        is_macro ? skip_while(text_, skip_while(text_, text_.find(' ', offset_), is_blank), is_word)
                 : skip_while(text_, offset_, is_in_words);
    const std::string_view words = trim(Span(offset_, words_end).in(text_));
    const std::string_view name = words.substr(skip_back_while(words, words.size(), is_code_name_char));
    const bool has_colon = peek(text_, words_end) == ':';
    const std::size_t head_end = has_colon ? skip_while(text_, words_end + 1, is_in_words) : words_end;
    // JavaScript's `speed: 4`
    const bool is_property = has_colon && !tables_.empty() && peek(text_, head_end) != '=';
    const std::size_t sign = is_property ? words_end : head_end;
    if (name.empty() || is_digit(name.front()) || (!is_macro && !is_property && peek(text_, sign) != '=')) return false;

    const std::size_t value = skip_while(text_, is_macro ? words_end : sign + 1, is_blank);
    if (peek(text_, value) == '{') return open_table(name, value);
    const std::size_t end = end_of_expression(value);
    if (end == value) return false;
    run_.constants.push_back({join(tables_, "").append(without_catch_all(name)),
                              std::string(trim(Span(value, end).in(text_))), words.starts_with("local "),
                              names_integer_type(Span(offset_, sign).in(text_))});
    offset_ = end;
    return true;
  }

  /// In Python, `7 // 2` is a division. `7 // 2 seconds` is none.
  bool starts_comment(std::size_t offset) const {
    const std::string_view mark = text_.substr(offset, 2);
    if (mark != "//") return mark == "--" || mark == "/*" || mark.starts_with('#');
    const std::size_t word = skip_while(text_, offset + 2, is_blank);
    const std::size_t next = skip_while(text_, skip_while(text_, word, is_code_name_char), is_blank);
    const bool is_constant = is_upper(peek(text_, word)) && !is_lower(peek(text_, word + 1));
    return (!is_digit(peek(text_, word)) && !is_constant) || is_alpha(peek(text_, next));
  }

  std::size_t end_of_expression(std::size_t offset) const {
    int depth = 0;
    bool is_quoted = false;
    for (; offset < text_.size() && !is_line_break(text_[offset]); ++offset) {
      const char c = text_[offset];
      if (c == '"') is_quoted = !is_quoted;
      if (is_quoted) continue;
      if (starts_comment(offset) || (depth == 0 && contains(",;}", c))) break;
      if (c == '(' || c == '[') ++depth;
      if (c == ')' || c == ']') --depth;
    }
    return offset;
  }

  std::string_view text_;
  std::size_t offset_;
  /// What each open table puts before a name.
  std::vector<std::string> tables_;
  ConstantRun run_;
};

/// `1_000`, `.5`, `2.` or `0.5f`, as JSON spells it.
std::string plain_literal(std::string_view written) {
  std::string digits(written.substr(0, written.find_last_not_of("fFdDmMlLuU") + 1));
  std::erase(digits, '_');
  if (digits.ends_with('.')) digits.pop_back();
  return digits.starts_with('.') ? '0' + digits : digits;
}

}  // namespace

ConstantRun read_constants(std::string_view text, std::size_t begin) { return ConstantReader(text, begin).read(); }

std::optional<ConstantArithmetic> compute_constant(
    std::string_view expression, const std::function<std::optional<double>(std::string_view name)>& number_of) {
  // The same tokens as a rule spells them. They are set apart, since to a rule `a-b` is one name.
  std::string line;
  ConstantArithmetic arithmetic;
  for (std::size_t offset = 0; offset < expression.size(); offset = skip_while(expression, offset, is_blank)) {
    const std::string_view rest = expression.substr(offset);
    const std::string_view word = rest.substr(0, skip_while(rest, number_length(rest), is_code_name_char));
    offset += std::max<std::size_t>(word.size(), 1);
    auto& [text, is_name] = arithmetic.tokens.emplace_back();
    if (word.empty()) {
      text = rest.front();
    } else if (is_digit(word.front()) || word.front() == '.') {
      text = plain_literal(word);
    } else {
      // `math.floor(` and `Mathf.Floor(` are a rule's `floor(`.
      is_name = peek(expression, skip_while(expression, offset, is_blank)) != '(';
      text = is_name ? std::string(without_catch_all(word)) : ascii_lower(after_last(word, '.'));
    }
    line.append(text).append(" ");
  }
  const Rule rule = parse_expression(line, RuleNames::Bare);
  if (rule.error) return std::nullopt;
  std::vector<double> numbers;
  numbers.reserve(rule.names.size());
  for (const std::string& name : rule.names) {
    const auto number = number_of(name);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  const SideResult result = evaluate(rule.left, numbers);
  arithmetic.number = result.number;
  Expr rounding;
  for (const ExprStep& step : rule.left.steps) {
    rounding.steps.push_back(step);
    if (step.kind == ExprStep::Kind::Divide) rounding.steps.push_back({ExprStep::Kind::Floor, 1});
  }
  arithmetic.is_integer = is_whole(result.number) && evaluate(rounding, numbers).number == result.number;
  return result.fault ? std::nullopt : std::optional(std::move(arithmetic));
}

}  // namespace opengdd
