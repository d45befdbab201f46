#include "core/export/code/dialect.hpp"
#include "core/export/code/languages.hpp"

namespace opengdd {

// The languages that take the data as it is.

GeneratedCode write_json_data(const View& /*view*/, const GameData& data) {
  const auto member = [](std::string_view name, const Datum& table, std::size_t levels) {
    JsonStyle style = readable_json(levels);
    style.margin = 2;
    return fmt::format("  \"{}\": {}", name, table.as_json(style));
  };
  std::vector<std::string> members{member("values", Datum::group_of(data.values), 1)};
  if (data.content) {
    members.push_back(member("collections", data.content->collections, kContentLevels));
    members.push_back(member("palettes", data.content->palettes, kContentLevels));
  }
  return {fmt::format("{{\n{}\n}}\n", join(members, ",\n"))};
}

GeneratedCode write_javascript(const View& /*view*/, const GameData& data) {
  const auto constant = [](std::string_view name, const Datum& table, std::size_t levels) {
    return fmt::format("export const {} = Object.freeze({});\n", name, table.as_json(script_style(levels)));
  };
  std::string text = fmt::format("// {}\n", kGeneratedNotice) + constant("TUNING", Datum::group_of(data.values), 1);
  if (data.content) {
    text += constant("COLLECTIONS", data.content->collections, kContentLevels);
    text += constant("PALETTES", data.content->palettes, kContentLevels);
  }
  return {text + "export default TUNING;\n"};
}

}  // namespace opengdd
