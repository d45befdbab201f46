#include "server/commands/diff.hpp"

#include <nlohmann/json.hpp>

#include "core/diff/compare.hpp"
#include "core/text/strings.hpp"
#include "server/commands/command.hpp"

namespace opengdd {
namespace {

struct SubjectWords {
  std::string_view id;
  std::string_view heading;
};

SubjectWords words_for(Difference::Subject subject) {
  constexpr std::array<SubjectWords, 5> kWords{{{"number", "Numbers"},
                                                {"field", "Record fields"},
                                                {"range", "Ranges"},
                                                {"rule", "Rules"},
                                                {"authority", "Authority"}}};
  return kWords.at(static_cast<std::size_t>(subject));
}

std::string_view word_for(Difference::Kind kind) {
  constexpr std::array<std::string_view, 4> kWords{"added", "removed", "changed", "newly false"};
  return kWords.at(static_cast<std::size_t>(kind));
}

const Package& comparable_package(const std::string& folder) {
  const Package& package = require_package(folder);
  const std::string obstacle = obstacle_to_comparing(package);
  if (!obstacle.empty()) throw UsageError(fmt::format("cannot compare {}: {}", folder, obstacle));
  return package;
}

std::string excerpt_line(const Excerpt& excerpt) {
  constexpr std::size_t kLongestExcerpt = 240;
  return fmt::format("      {}:{}: {}\n", excerpt.file, excerpt.line, shortened(excerpt.text, kLongestExcerpt));
}

std::string difference_text(const Difference& difference) {
  const std::string sides = difference.kind == Difference::Kind::Changed
                                ? fmt::format("{} -> {}", difference.before, difference.after)
                                : difference.before + difference.after;
  if (difference.subject == Difference::Subject::Authority) {
    return fmt::format("  {}: {}\n{}", word_for(difference.kind), sides, excerpt_line(difference.name));
  }
  std::string text = fmt::format("  {} {}: {}\n", word_for(difference.kind), difference.name.text, sides);
  for (const Excerpt& citation : difference.citations) text += excerpt_line(citation);
  return text;
}

std::string differences_text(const std::vector<Difference>& differences) {
  if (differences.empty()) return "No difference in numbers, record fields, ranges, rules or authority.\n";
  std::string text;
  std::optional<Difference::Subject> subject;
  for (const Difference& difference : differences) {
    if (subject != difference.subject) {
      text += fmt::format("{}{}\n", subject ? "\n" : "", words_for(difference.subject).heading);
    }
    subject = difference.subject;
    text += difference_text(difference);
  }
  return printable(fmt::format("{}\n{}\n", text, count_of(differences.size(), "difference")));
}

std::string differences_json(const std::vector<Difference>& differences) {
  using Json = nlohmann::ordered_json;
  const auto or_null = [](const std::string& text) { return text.empty() ? Json() : Json(text); };
  Json list = Json::array();
  for (const Difference& difference : differences) {
    Json citations = Json::array();
    for (const Excerpt& citation : difference.citations) {
      citations.push_back({{"file", citation.file}, {"line", citation.line}, {"text", citation.text}});
    }
    list.push_back({{"subject", words_for(difference.subject).id},
                    {"change", word_for(difference.kind)},
                    {"name", difference.name.text},
                    {"file", difference.name.file},
                    {"line", difference.name.line},
                    {"old", or_null(difference.before)},
                    {"new", or_null(difference.after)},
                    {"citations", std::move(citations)}});
  }
  return indented_json(Json{{"differences", std::move(list)}});
}

}  // namespace

int run_diff(const DiffOptions& options) {
  const Package& before = comparable_package(options.old_folder);
  const Package& after = comparable_package(options.new_folder);
  const std::vector<Difference> differences = compare_designs(before, after);
  print(options.wants_json ? differences_json(differences) : differences_text(differences));
  return differences.empty() ? kExitSuccess : kExitFailure;
}

}  // namespace opengdd
