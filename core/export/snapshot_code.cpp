#include "core/export/snapshot_code.hpp"

#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kGeneratedNotice = "Written by `opengdd-lsp export`. To change a number, edit the design.";
constexpr std::string_view kCSharpClass = "Tuning";

/// A point marks what would change if it were read as an integer: negative zero, and digits past the 53rd bit.
std::string exact_literal(double number) {
  constexpr double kLargestExactInteger = 9007199254740992.0;
  if (number == 0 && std::signbit(number)) return "-0.0";
  const std::string text = format_number(number);
  return std::abs(number) > kLargestExactInteger && !contains(text, "e") ? text + ".0" : text;
}

std::string entry_lines(const NumbersByName& values, fmt::format_string<std::string, std::string> entry) {
  std::vector<std::string> lines;
  for (const auto& [name, number] : values)
    lines.push_back(fmt::format(entry, quote_json(name), exact_literal(number)));
  return join(lines, ",\n") + (lines.empty() ? "" : "\n");
}

/// `dash.cooldown_seconds` becomes `DashCooldownSeconds`.
std::string csharp_name_of(std::string_view address) {
  std::string name;
  for (std::size_t start = 0; start < address.size(); ++start) {
    const std::size_t end = skip_while(address, start, is_alnum);
    if (end == start) continue;
    // Keeps `wave.1.12` apart from `wave.11.2`.
    if (is_digit(address[start]) && !name.empty() && is_digit(name.back())) name += '_';
    name.append(ascii_upper(address.substr(start, 1))).append(Span(start + 1, end).in(address));
    start = end;
  }
  return is_alpha(peek(name, 0)) ? name : '_' + name;
}

SnapshotCode write_csharp(const NumbersByName& values) {
  SnapshotCode code{fmt::format("// {}\npublic static class {}\n{{\n", kGeneratedNotice, kCSharpClass), {}};
  std::map<std::string, std::string> owners{{std::string(kCSharpClass), "the class itself"}};
  for (const auto& [address, number] : values) {
    const std::string name = csharp_name_of(address);
    if (const auto [owner, is_new] = owners.emplace(name, fmt::format("`{}`", address)); !is_new) {
      code.errors.push_back(fmt::format("In C#, {} and `{}` would both be named `{}`. Rename one of them.",
                                        owner->second, address, name));
    }
    const bool hides_member =
        is_one_of(name, {"Equals", "GetHashCode", "GetType", "MemberwiseClone", "ReferenceEquals", "ToString"});
    code.text += fmt::format("    /// <summary>{}</summary>\n    public {}const double {} = {}d;\n", address,
                             hides_member ? "new " : "", name, exact_literal(number));
  }
  code.text += "}\n";
  return code;
}

}  // namespace

SnapshotCode write_snapshot(const NumbersByName& values, SnapshotFormat format) {
  switch (format) {
    case SnapshotFormat::Lua:
      return {fmt::format("-- {}\nTUNING = {{\n{}}}\nreturn TUNING\n", kGeneratedNotice,
                          entry_lines(values, "  [{}] = {}")),
              {}};
    case SnapshotFormat::JavaScript:
      return {fmt::format("// {}\nexport const TUNING = Object.freeze({{\n{}}});\nexport default TUNING;\n",
                          kGeneratedNotice, entry_lines(values, "  {}: {}")),
              {}};
    case SnapshotFormat::CSharp: return write_csharp(values);
    case SnapshotFormat::Json: break;
  }
  return {fmt::format("{{\n  \"values\": {{\n{}  }}\n}}\n", entry_lines(values, "    {}: {}")), {}};
}

}  // namespace opengdd
