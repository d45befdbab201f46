#include "core/export/code/dialect.hpp"
#include "core/export/code/languages.hpp"

namespace opengdd {

// The languages that take the data as it is, without types.
namespace {

std::string quote_in_lua(std::string_view text) {
  // Lua 5.1 and LuaJIT know only bytes.
  return quote_with(text, [](char32_t character) {
    std::string bytes;
    append_scalar(bytes, character);
    std::string escaped;
    for (const char byte : bytes) escaped += fmt::format("\\{:03}", static_cast<unsigned char>(byte));
    return escaped;
  });
}

}  // namespace

GeneratedCode write_json_data(const View& /*view*/, const GameData& data) {
  const auto member = [](std::string_view name, const Literal& literal, std::size_t levels) {
    return fmt::format("  \"{}\": {}", name, write_literal(literal, json_dialect(), levels, 2));
  };
  std::vector<std::string> members{member("values", Literal::of(data.values), 1)};
  if (data.content) {
    members.push_back(member("collections", data.content->collections, kContentLevels));
    members.push_back(member("palettes", data.content->palettes, kContentLevels));
  }
  return {fmt::format("{{\n{}\n}}\n", join(members, ",\n"))};
}

GeneratedCode write_lua(const View& /*view*/, const GameData& data) {
  const Dialect lua{quote_in_lua, json_dialect().number, "nil", "{}", "[", "] = "};
  std::string text =
      fmt::format("-- {}\nTUNING = {}\n", kGeneratedNotice, write_literal(Literal::of(data.values), lua, 1));
  if (!data.content) return {text + "return TUNING\n"};
  return {text + fmt::format("COLLECTIONS = {}\nPALETTES = {}\nreturn TUNING, COLLECTIONS, PALETTES\n",
                             write_literal(data.content->collections, lua, kContentLevels),
                             write_literal(data.content->palettes, lua, kContentLevels))};
}

GeneratedCode write_javascript(const View& /*view*/, const GameData& data) {
  const auto constant = [](std::string_view name, const Literal& literal, std::size_t levels) {
    return fmt::format("export const {} = Object.freeze({});\n", name,
                       write_literal(literal, script_dialect(), levels));
  };
  std::string text = fmt::format("// {}\n", kGeneratedNotice) + constant("TUNING", Literal::of(data.values), 1);
  if (data.content) {
    text += constant("COLLECTIONS", data.content->collections, kContentLevels);
    text += constant("PALETTES", data.content->palettes, kContentLevels);
  }
  return {text + "export default TUNING;\n"};
}

}  // namespace opengdd
