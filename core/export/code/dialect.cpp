#include "core/export/code/dialect.hpp"

#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

class LiteralWriter {
 public:
  explicit LiteralWriter(const Dialect& dialect, std::string_view gap) : dialect_(dialect), gap_(gap) {}

  std::string write(const Literal& literal, std::size_t levels, std::size_t indentation) && {
    append(literal, levels, indentation);
    return std::move(text_);
  }

 private:
  void append(const Literal& literal, std::size_t levels, std::size_t indentation) {
    switch (literal.kind) {
      case Literal::Kind::Null: text_ += dialect_.null_word; break;
      case Literal::Kind::Boolean: text_ += literal.number == 0 ? "false" : "true"; break;
      case Literal::Kind::Integer:
      case Literal::Kind::Number: text_ += dialect_.number(literal); break;
      case Literal::Kind::Text: text_ += dialect_.text(literal.text); break;
      case Literal::Kind::List:
      case Literal::Kind::Group: append_container(literal, levels, indentation); break;
    }
  }

  void append_container(const Literal& literal, std::size_t levels, std::size_t indentation) {
    constexpr std::size_t kStep = 2;
    const bool is_group = literal.kind == Literal::Kind::Group;
    const std::string_view brackets = is_group ? "{}" : dialect_.list_brackets;
    text_ += brackets.front();
    for (const Literal& child : literal.children) {
      if (&child != &literal.children.front()) text_.append(",").append(levels > 0 ? "" : gap_);
      if (levels > 0) text_.append("\n").append(indentation + kStep, ' ');
      if (is_group) text_.append(dialect_.before_name).append(dialect_.text(child.name)).append(dialect_.after_name);
      append(child, levels > 0 && !child.children.empty() ? levels - 1 : 0, indentation + kStep);
    }
    if (levels > 0) text_.append("\n").append(indentation, ' ');
    text_ += brackets.back();
  }

  const Dialect& dialect_;
  std::string_view gap_;
  std::string text_;
};

bool needs_escape(char32_t character) {
  const auto is_within = [&](char32_t first, char32_t last) { return first <= character && character <= last; };
  return character < ' ' || character == '<' || is_within(0x7F, 0x9F) || is_within(0x200E, 0x200F) ||
         is_within(0x2028, 0x202E) || is_within(0x2066, 0x2069) || character == 0xFEFF;
}

/// Text from a command line or another program's report need not be valid UTF-8.
std::string quote_valid_json(std::string_view text) {
  std::string valid;
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size)
    append_scalar(valid, scalar_at(text, offset).value);
  return quote_json(valid);
}

void sort_members(Literal& literal) {
  if (literal.kind == Literal::Kind::Group) std::ranges::sort(literal.children, {}, &Literal::name);
  for (Literal& child : literal.children) sort_members(child);
}

}  // namespace

std::string write_literal(const Literal& literal, const Dialect& dialect, std::size_t levels, std::size_t indentation) {
  return LiteralWriter(dialect, " ").write(literal, levels, indentation);
}

std::string exact_literal(double number) {
  constexpr double kLargestExactInteger = 9007199254740992.0;
  if (number == 0 && std::signbit(number)) return "-0.0";
  const std::string text = format_number(number);
  return std::abs(number) > kLargestExactInteger && !contains(text, "e") ? text + ".0" : text;
}

std::string quote_with(std::string_view text, std::string (*escape)(char32_t character)) {
  std::string quoted = "\"";
  for (std::size_t offset = 0; offset < text.size(); offset += scalar_at(text, offset).size) {
    const char32_t character = scalar_at(text, offset).value;
    if (character == '\n') {
      quoted += "\\n";
    } else if (needs_escape(character)) {
      quoted += escape(character);
    } else {
      if (character == '"' || character == '\\') quoted += '\\';
      append_scalar(quoted, character);
    }
  }
  return quoted + '"';
}

std::string quote_in_code(std::string_view text) {
  return quote_with(text, [](char32_t character) { return fmt::format("\\u{:04x}", std::uint32_t{character}); });
}

const Dialect& json_dialect() {
  static const Dialect kJson{quote_valid_json, [](const Literal& literal) { return exact_literal(literal.number); }};
  return kJson;
}

const Dialect& script_dialect() {
  static const Dialect kScript{quote_in_code, json_dialect().number};
  return kScript;
}

std::string write_json_file(const Literal& literal) {
  return write_literal(literal, json_dialect(), kAllLevels) + '\n';
}

std::string write_canonical_json(Literal literal) {
  static const Dialect kCanonical{.text = quote_valid_json,
                                  .number = [](const Literal& each) { return format_number(each.number); },
                                  .after_name = ":"};
  sort_members(literal);
  return LiteralWriter(kCanonical, "").write(literal, 0, 0);
}

}  // namespace opengdd
