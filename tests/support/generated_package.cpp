#include "tests/support/generated_package.hpp"

#include "core/index/paths.hpp"
#include "core/model/starter.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"

namespace opengdd::testing {
namespace {

std::string some_number(Choices& choices) {
  return fmt::format("{}{}", 1 + choices.below(900), choices.among(std::array{"", ".5", ".25", "e1"}));
}

std::string generated_tuning(Choices& choices, const std::vector<std::string>& keys) {
  std::vector<std::string> values;
  std::vector<std::string> rules;
  for (const std::string& key : keys) {
    values.push_back(fmt::format(R"("{}": {})", key, some_number(choices)));
    rules.push_back(fmt::format(R"("rule-{}": "{}{}{} > {}")", rules.size(), key,
                                choices.among(std::array{" + ", "/", "*"}), choices.among(keys), some_number(choices)));
  }
  if (choices.below(3) == 0) values.push_back(values.front());
  if (choices.below(4) == 0)
    values.push_back(
        fmt::format(R"("nest": {{"a": {}, "b": {{"c": {}}}}})", some_number(choices), some_number(choices)));
  const std::string_view gap = choices.among(std::array{", ", ",\n  ", ",\r\n\t"});
  return fmt::format(R"({{"values": {{{}}}, "ranges": {{"{}": [0, 500]}}, "rules": {{{}}}}})", join(values, gap),
                     keys.front(), join(rules, gap));
}

std::string generated_chapter(Choices& choices, const std::vector<std::string>& keys,
                              const std::vector<std::string>& ids) {
  std::string text;
  for (std::size_t count = 4 + choices.below(8); count > 0; --count) {
    const std::string& key = choices.among(keys);
    const std::string& id = choices.among(ids);
    const std::array paragraphs{
        fmt::format("## Notes\n\nIt takes {} `{}`, see [this](#notes) and [that](#notes-1).", some_number(choices),
                    key),
        fmt::format("## About `{}`\n\n[Up](#{})", key, anchor_of("About " + key)),
        fmt::format("- `{}/{}` or `collections.foes.{}.hp`, in [its file](collections/foes/{}.json)", key,
                    choices.among(keys), id, id),
        fmt::format("> DELEGATED: près de {} and `{}s`", key, key),
        fmt::format("| `runtime.{}` | `collections.foes.{}x` |", id, id),
    };
    text += choices.among(paragraphs) + "\n\n";
  }
  return text;
}

}  // namespace

Files generated_package(Choices& choices) {
  std::vector<std::string> keys{"dash.speed", "dash.speed_max", "dash.far.speed", "gap.width", "wave.1", "wave.12"};
  std::vector<std::string> ids{"bat", "bat-king", "rat", "speed"};
  keys.resize(2 + choices.below(keys.size() - 1));
  ids.resize(2 + choices.below(ids.size() - 1));
  Files files;
  for (const std::string_view path : kRequiredFiles) files[std::string(path)] = starter_text(path, "generated");
  files["tuning.json"] = generated_tuning(choices, keys);
  files["02-mechanics.md"] = generated_chapter(choices, keys, ids);
  files["collections/foes/_collection.json"] = fmt::format(
      R"({{"record": {{"hp": {{"type": "number"}}, "note": {{"type": "string"}}, "eats": {{"type": "link", "to": "foes"}}, )"
      R"("reach": {{"type": "number", "when": {{"row": {{"eats": ["{}"]}}}}}}}}}})",
      ids.front());
  for (const std::string& id : ids) {
    const std::string& prey = choices.among(ids);
    files["collections/foes/" + id + ".json"] =
        fmt::format(R"({{{}"hp": {}, "eats": "{}", "note": "\u00e9 \"{}\" twice"{}}})",
                    choices.among(std::array{"", "", R"("hp": 7, )"}), some_number(choices), prey, choices.among(keys),
                    prey == ids.front() ? R"(, "reach": 3)" : "");
  }
  return files;
}

}  // namespace opengdd::testing
