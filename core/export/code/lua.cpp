#include "core/export/code/dialect.hpp"
#include "core/export/code/languages.hpp"

namespace opengdd {

// Only what Lua 5.1 to 5.4 and LuaJIT all read.
namespace {

/// LuaJIT allows a function 65,536 constants. A value takes up to two, and the file's own function holds three tables.
constexpr std::size_t kMostValuesPerLuaFunction = 8000;

/// Lua 5.1 and LuaJIT know only bytes.
std::string quote_in_lua(std::string_view text) {
  return quote_with(text, [](char32_t character) {
    std::string bytes;
    append_scalar(bytes, character);
    std::string escaped;
    for (const char byte : bytes) escaped += fmt::format("\\{:03}", static_cast<unsigned char>(byte));
    return escaped;
  });
}

/// Since Lua 5.3, integers wrap around at 2^63, and floats print as "3.0". So a whole number is an integer only while
/// the product of two such cannot wrap.
std::string lua_number(double number, bool /*is_integer*/) {
  constexpr double kIntegerLimit = 0x1p31;
  const std::string text = exact_literal(number);
  return std::abs(number) >= kIntegerLimit && text.find_first_of(".e") == kNotFound ? text + ".0" : text;
}

/// A nil in a list would end it, so there a null is false.
JsonStyle lua_style(std::size_t levels) {
  return {.levels = levels,
          .is_spaced = true,
          .text = quote_in_lua,
          .number = lua_number,
          .null_member = "nil",
          .null_item = "false",
          .list_brackets = "{}",
          .before_name = "[",
          .after_name = "] ="};
}

std::size_t count_values_in(const Value& value) {
  std::size_t count = 1;
  for (const Value& part : value.parts()) count += count_values_in(part);
  return count;
}

/// Fills a table that is too large for one function, a part at a time, in as many functions as that takes.
class LuaTableFiller {
 public:
  std::string write(const std::string& name, const Value& table) && {
    fill(name, table);
    return fmt::format("do (function()\n{}end)() end\n", text_);
  }

 private:
  void fill(const std::string& target, const Value& table) {
    assign(target, "{}", 1);
    std::size_t position = 0;
    for (const Value& part : table.parts()) {
      const std::string place =
          fmt::format("{}[{}]", target, table.is_list() ? std::to_string(++position) : quote_in_lua(part.name()));
      if (const std::size_t count = count_values_in(part); count > kMostValuesPerLuaFunction) {
        fill(place, part);
      } else {
        assign(place, table.is_list() && part.is_null() ? std::string(style_.null_item) : part.as_json(style_), count);
      }
    }
  }

  void assign(std::string_view target, std::string_view literal, std::size_t count) {
    if (values_in_function_ + count > kMostValuesPerLuaFunction) {
      text_ += "end)() end\ndo (function()\n";
      values_in_function_ = 0;
    }
    values_in_function_ += count;
    text_ += fmt::format("  {} = {}\n", target, literal);
  }

  JsonStyle style_ = lua_style(0);
  std::string text_;
  std::size_t values_in_function_ = 0;
};

std::string lua_global(const std::string& name, const Datum& table, std::size_t levels) {
  if (count_values_in(table.value()) > kMostValuesPerLuaFunction) return LuaTableFiller().write(name, table.value());
  return fmt::format("{} = {}\n", name, table.as_json(lua_style(levels)));
}

}  // namespace

GeneratedCode write_lua(const View& /*view*/, const GameData& data) {
  const std::string numbers =
      fmt::format("-- {}\n{}", kGeneratedNotice, lua_global("TUNING", Datum::group_of(data.values), 1));
  if (!data.content) return {numbers + "return TUNING\n"};
  // A key always has a dot, so none hides these names. `pairs` still gives the numbers alone.
  return {numbers + lua_global("COLLECTIONS", data.content->collections, kContentLevels) +
          lua_global("PALETTES", data.content->palettes, kContentLevels) +
          "-- `require` gives only the first table, so the others can be reached through it.\n"
          "setmetatable(TUNING, {__index = {TUNING = TUNING, COLLECTIONS = COLLECTIONS, PALETTES = PALETTES}})\n"
          "return TUNING, COLLECTIONS, PALETTES\n"};
}

}  // namespace opengdd
