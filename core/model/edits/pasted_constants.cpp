#include "core/model/edits/pasted_constants.hpp"

#include <algorithm>
#include <optional>
#include <set>
#include <unordered_map>

#include "core/format/tuning/numbers.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/typed_numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// `DAY_BELLS`, `dayBells` and `kDayBells` all give `day_bells`. Dots stay.
std::string in_snake_case(std::string_view name) {
  if (name.starts_with('k') && is_upper(peek(name, 1))) name.remove_prefix(1);
  std::string snake;
  for (std::size_t i = 0; i < name.size(); ++i) {
    const bool follows_word = !snake.empty() && is_alnum(snake.back());
    const bool starts_word = is_upper(name[i]) && (is_lower(peek(name, i - 1)) || is_lower(peek(name, i + 1)));
    if (follows_word && (starts_word || name[i] == '_')) snake += '_';
    if (name[i] != '_') snake += to_lower(name[i]);
  }
  return snake;
}

/// The same for a constant and its key, wherever that has its dots.
std::string words_of_name(std::string_view name) {
  std::string words = in_snake_case(name);
  std::ranges::replace_if(
      words, [](char c) { return c == '.' || c == '-'; }, '_');
  return words;
}

std::string key_for_constant(std::string_view name) {
  const std::string snake = in_snake_case(name);
  std::string key = snake;
  if (!contains(key, ".") && contains(key, "_")) key[key.find('_')] = '.';
  return is_legal_key(key) ? key : "game." + snake;
}

std::string_view without_quotes(std::string_view text) {
  return text.starts_with('"') && text.find('"', 1) == text.size() - 1 ? text.substr(1, text.size() - 2) : text;
}

}  // namespace

std::vector<ConstantEntry> entries_for_constants(const std::vector<CodeConstant>& constants, const JsonValue& tuning) {
  std::unordered_map<std::string, std::string> keys;
  std::unordered_map<std::string, std::optional<double>> numbers;
  for (const Table table : {Table::Open, Table::Values}) {
    for (const JsonValue& entry : tuning[name_of(table)].members()) {
      keys[words_of_name(entry.key)] = entry.key;
      if (entry.is_number()) numbers[words_of_name(entry.key)] = entry.number;
    }
  }
  std::vector<ConstantEntry> entries;
  entries.reserve(constants.size());
  // As the code has them, where `bell` and `BELL` are two names.
  std::unordered_map<std::string_view, std::optional<double>> defined;
  std::set<std::string, std::less<>> read;
  for (const CodeConstant& constant : constants) {
    auto number = compute_constant(constant.expression, [&](std::string_view name) {
      read.emplace(name);
      const auto found = defined.find(name);
      return found != defined.end() ? found->second : numbers[words_of_name(name)];
    });
    if (number && constant.is_integer && !is_whole(*number)) number.reset();
    defined[constant.name] = number;
    const auto existing = keys.find(words_of_name(constant.name));
    const std::string& written = constant.expression;
    const std::string computed = number ? format_result(*number) : quote_json(without_quotes(written));
    entries.push_back({existing != keys.end() ? existing->second : key_for_constant(constant.name),
                       number && is_number(written) ? written : computed});
  }
  if (std::ranges::all_of(constants, &CodeConstant::is_local)) return entries;
  for (std::size_t i = 0; i < constants.size(); ++i) {
    if (constants[i].is_local && read.contains(constants[i].name) && is_number(entries[i].value))
      entries[i].key.clear();
  }
  return entries;
}

}  // namespace opengdd
