#include "core/export/code/dialect.hpp"
#include "core/export/code/identifiers.hpp"
#include "core/export/code/languages.hpp"

namespace opengdd {

// Only what Godot 3 and Godot 4 both read.
namespace {

/// Godot does not round a long decimal correctly, so that becomes an exact product, which its compiler folds.
std::string gdscript_float(double number) {
  constexpr std::ptrdiff_t kMostExactDigits = 15;
  const std::string text = exact_literal(number);
  if (!contains(text, "e") && std::ranges::count_if(text, is_digit) <= kMostExactDigits)
    return contains(text, ".") ? text : text + ".0";

  constexpr int kBits = std::numeric_limits<double>::digits;
  constexpr int kLeastExponent = std::numeric_limits<double>::min_exponent - kBits;
  const int exponent = std::max(std::ilogb(number) + 1 - kBits, kLeastExponent);
  return fmt::format("{} * pow(2.0, {})", static_cast<std::int64_t>(std::ldexp(number, -exponent)), exponent);
}

/// Only a count is an int, since an int divided by an int loses its fraction.
std::string gdscript_number(double number, bool is_integer) {
  constexpr double kIntLimit = 0x1p63;
  const bool is_int = is_integer && std::abs(number) < kIntLimit;
  return is_int ? std::to_string(static_cast<std::int64_t>(number)) : gdscript_float(number);
}

/// `dash.cooldown-seconds` becomes `DASH_COOLDOWN_SECONDS`.
std::string constant_case_of(std::string_view address) {
  std::string name = ascii_upper(address);
  std::ranges::replace_if(name, std::not_fn(is_alnum), '_');
  return is_digit(peek(name, 0)) ? '_' + name : name;
}

bool holds_null_character(const Value& value) {
  return value.text().find('\0') != kNotFound || value.name().find('\0') != kNotFound ||
         std::ranges::any_of(value.parts(), holds_null_character);
}

void check_text_fits_godot(const Value& collections, std::vector<Explanation>& errors) {
  for (const Value& collection : collections.members()) {
    for (const Value& record : collection.members()) {
      if (!holds_null_character(record)) continue;
      errors.push_back({fmt::format("The record `collections.{}.{}` holds `\\u0000`, which no text in Godot can.",
                                    collection.name(), record.name())});
    }
  }
}

}  // namespace

GeneratedCode write_gdscript(const View& /*view*/, const GameData& data) {
  GeneratedCode code{fmt::format("# {}\nclass_name Tuning\n\n", kGeneratedNotice)};
  IdentifierScope constants("GDScript", code.errors);
  for (const char* inherited :
       {"NOTIFICATION_POSTINITIALIZE", "NOTIFICATION_PREDELETE", "NOTIFICATION_EXTENSION_RELOADED", "CONNECT_DEFERRED",
        "CONNECT_PERSIST", "CONNECT_ONESHOT", "CONNECT_ONE_SHOT", "CONNECT_REFERENCE_COUNTED"}) {
    constants.claim(inherited, "a constant of Godot's");
  }
  for (const auto& [address, number] : data.values) {
    code.text += fmt::format("const {} = {}\n", constants.claim(constant_case_of(address), in_backticks(address)),
                             gdscript_float(number));
  }

  const auto add_table = [&](const std::string& name, const Datum& table, std::size_t levels) {
    const JsonStyle style{.levels = levels, .is_spaced = true, .text = quote_in_code, .number = gdscript_number};
    code.text += fmt::format("\nconst {} = {}\n", constants.claim(name, "a table of the export"), table.as_json(style));
  };
  add_table("TUNING", Datum::group_of(data.values), 1);
  if (data.content) {
    check_text_fits_godot(data.content->collections.value(), code.errors);
    add_table("COLLECTIONS", data.content->collections, kContentLevels);
    add_table("PALETTES", data.content->palettes, kContentLevels);
  }
  return code;
}

}  // namespace opengdd
