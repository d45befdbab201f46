#include <nlohmann/json.hpp>

#include "core/diff/compare.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/model/rename/rename.hpp"
#include "core/syntax/chapter.hpp"
#include "core/syntax/markup.hpp"
#include "tests/support/choices.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

using Tree = nlohmann::ordered_json;

/// No sample holds it, as a word or as a number.
constexpr int kTelltale = 7919;

void collect_nodes(Tree& tree, std::vector<Tree*>& nodes) {
  nodes.push_back(&tree);
  if (!tree.is_structured()) return;
  for (Tree& child : tree) collect_nodes(child, nodes);
}

/// Puts the telltale into a value, a list or a group.
std::string with_changed_json(const std::string& text, Choices& choices) {
  Tree tree = Tree::parse(text);
  std::vector<Tree*> nodes;
  collect_nodes(tree, nodes);
  Tree& node = *choices.among(nodes);
  if (node.is_object()) {
    node["extra.thing"] = kTelltale;
  } else if (node.is_array()) {
    node.insert(node.begin() + static_cast<std::ptrdiff_t>(choices.below(node.size() + 1)), kTelltale);
  } else {
    node = node.is_string() ? Tree(fmt::format("{}{}", node.get<std::string>(), kTelltale)) : Tree(kTelltale);
  }
  return tree.dump(2);
}

/// Glues the telltale to a word.
std::string with_changed_word(std::string text, Choices& choices) {
  std::vector<std::size_t> ends;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (is_lower(text[i - 1]) && !is_alpha(text[i])) ends.push_back(i);
  }
  return text.insert(choices.among(ends), std::to_string(kTelltale));
}

/// Wraps paragraphs at other words, and spreads out the JSON of tests.
std::string rewrapped(const std::string& text, Choices& choices) {
  std::string result;
  for (const ChapterLine& line : lines_of(text)) {
    std::string words(line.span.in(text));
    const bool can_wrap = line.is_in_paragraph() && !tag_of(text, line);
    for (std::size_t i = words.size(); i-- > line.content.begin - line.span.begin + 2;) {
      if (can_wrap && words[i] == ' ' && is_lower(words[i - 1]) && is_lower(peek(words, i + 1)) &&
          choices.below(4) == 0)
        words.replace(i, 1, "\r\n" + std::string(line.quote_depth, '>') + "  ");
    }
    result += words + (words == "{" ? "\r\n\r\n" : "\r\n");
  }
  return result;
}

/// Writes each line of arithmetic with other blanks.
void respace_arithmetic(nlohmann::json& file) {
  for (const char* table : {"rules", "_columns", "_checks"}) {
    if (!file.contains(table) || !file[table].is_object()) continue;
    for (nlohmann::json& line : file[table]) {
      if (line.is_string()) line = join(split(line.get_ref<const std::string&>(), ' '), "  ");
    }
  }
}

std::string all_text_of(const std::vector<Difference>& differences) {
  std::string text;
  for (const Difference& each : differences)
    text += fmt::format("{} {}: {} > {}\n", word_for(each.kind), each.name.text, each.before, each.after);
  return text;
}

}  // namespace

TEST_CASE("a complete comparison names any one thing that changed") {
  const unsigned first_seed = number_from_environment("DIFF_SEED", 1);
  for (const auto& sample : sample_packages()) {
    const Fixture original(sample.second);
    Fixture changed(sample.second);
    Lines paths;
    for (const auto& [path, file] : original.package().files()) {
      if (is_part_of_design(*file)) paths.push_back(path);
    }
    for (unsigned seed = first_seed; seed < first_seed + number_from_environment("DIFF_RUNS", 60); ++seed) {
      Choices choices = Choices::seeded(seed, 16);
      const std::string& path = choices.among(paths);
      const std::string& text = sample.second.at(path);
      const std::string edited =
          path.ends_with(".md") ? with_changed_word(text, choices) : with_changed_json(text, choices);
      changed.put(path, edited);
      changed.package().update(Effort::ErrorsOnly);
      const std::string forwards = all_text_of(compare_everything(original.package(), changed.package()));
      const std::string backwards = all_text_of(compare_everything(changed.package(), original.package()));
      const std::size_t at = edited.find(std::to_string(kTelltale));
      INFO(sample.first, "/", path, ", seed ", seed, ": ", edited.substr(at - std::min<std::size_t>(at, 60), 80));
      // That a field is open is told in words.
      const bool is_openness = contains(edited, fmt::format("\"open\": {}", kTelltale)) && path != kTuningFile;
      const std::string sign = is_openness ? ".open: " : std::to_string(kTelltale);
      CHECK_MESSAGE(contains(forwards, sign), forwards);
      CHECK_MESSAGE(contains(backwards, sign), backwards);
      changed.put(path, text);
    }
  }
}

TEST_CASE("a comparison never shows reformatting") {
  for (const auto& sample : sample_packages()) {
    const Fixture original(sample.second);
    for (unsigned seed = 1; seed <= 3; ++seed) {
      INFO(sample.first, ", seed ", seed);
      Choices choices = Choices::seeded(seed, 8192);
      Files files = sample.second;
      for (auto& [path, text] : files) {
        if (path.ends_with(".md")) text = rewrapped(text, choices);
        if (!path.ends_with(".json")) continue;
        // This kind of tree puts members in the order of their names.
        nlohmann::json tree = nlohmann::json::parse(text);
        if (!path.starts_with(kContractsFolder)) respace_arithmetic(tree);
        text = tree.dump(static_cast<int>(choices.below(5)) - 1);
      }
      const Fixture reformatted(files);
      CHECK_EQ(all_text_of(compare_everything(original.package(), reformatted.package())), "");
      CHECK(files_with_more_differences(original.package(), reformatted.package(), {}).empty());
    }
  }
}

TEST_CASE("any rename that an editor makes is one difference") {
  const std::array kinds{kKindOf<names::Key>,     kKindOf<names::Rule>,           kKindOf<names::Collection>,
                         kKindOf<names::Record>,  kKindOf<names::Field>,          kKindOf<names::Clock>,
                         kKindOf<names::Mode>,    kKindOf<names::RuntimeValue>,   kKindOf<names::Question>,
                         kKindOf<names::Option>,  kKindOf<names::Ruleset>,        kKindOf<names::Test>,
                         kKindOf<names::Section>, kKindOf<names::DirectionEntry>, kKindOf<names::Palette>,
                         kKindOf<names::Color>,   kKindOf<names::Contract>,       kKindOf<names::Column>};
  std::size_t tried = 0;
  for (const auto& sample : sample_packages()) {
    const Fixture original(sample.second);
    Fixture changed(sample.second);
    for (const NameKind kind : kinds) {
      for (const std::string_view id : full_ids(Design(original.package()), kind)) {
        const Name name = kind.name(id);
        const auto change = rename(changed.package(), name, own_part(original.package(), name) + "99");
        if (!change) continue;
        const auto undo = make_change(changed.package(), *change);
        const std::vector<Difference> differences = compare_everything(original.package(), changed.package());
        INFO(sample.first, ", ", address_of(name), ":\n", all_text_of(differences));
        CHECK_EQ(differences.size(), 1);
        // A heading that nothing cites is only reworded.
        if (kind != kKindOf<names::Section>) CHECK_EQ(differences.at(0).before, address_of(name));
        undo();
        ++tried;
      }
    }
  }
  CHECK_GT(tried, 100);
}

}  // namespace opengdd::testing
