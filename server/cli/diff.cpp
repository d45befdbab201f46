#include <nlohmann/json.hpp>

#include "core/diff/compare.hpp"
#include "core/text/strings.hpp"
#include "server/cli/command.hpp"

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

const Package& comparable_package(const PackageFolder& loaded, const std::string& folder) {
  const Package& package = loaded.package();
  if (const auto obstacle = obstacle_to_comparing(package))
    throw UsageError(fmt::format("cannot compare {}: {}", folder, obstacle->reason));
  return package;
}

std::string excerpt_line(const Excerpt& excerpt) {
  constexpr std::size_t kLongestExcerpt = 240;
  return report_line("      {}:{}: {}", excerpt.file, excerpt.line, shortened(excerpt.text, kLongestExcerpt));
}

std::string difference_text(const Difference& difference) {
  const std::string sides = difference.kind == Difference::Kind::Changed
                                ? fmt::format("{} -> {}", difference.before, difference.after)
                                : difference.before + difference.after;
  if (difference.subject == Difference::Subject::Authority) {
    return report_line("  {}: {}", word_for(difference.kind), sides) + excerpt_line(difference.name);
  }
  std::string text = report_line("  {} {}: {}", word_for(difference.kind), difference.name.text, sides);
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
  return fmt::format("{}\n{}\n", text, count_of(differences.size(), "difference"));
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

class DiffCommand final : public Command {
 public:
  std::string name() const override { return "diff"; }
  std::string summary() const override {
    return "Compare two packages as designs. Exits 0 when they are the same and 1 when they differ";
  }
  std::vector<Parameter> parameters() override {
    return {{"OLD", &first_folder_, "The earlier package's folder. With --since, the package's folder"},
            {"NEW", &second_folder_, "The later package's folder"},
            {"--since", &revision_, "Compare a package with its git revision", "REV"},
            {"--json", &wants_json_, "Print JSON"}};
  }

  int run(CommandContext& context) override {
    if (revision_.has_value() == second_folder_.has_value())
      throw UsageError("diff takes two folders, OLD and NEW, or --since REV and at most one.");
    const std::string first = first_folder_.value_or(".");
    const std::string second = second_folder_.value_or(first);
    const Package& before = revision_ ? comparable_package(context.require_package_at(*revision_, first), *revision_)
                                      : comparable_package(context.require_package(first), first);
    const Package& after = comparable_package(context.require_package(second), second);
    const std::vector<Difference> differences = compare_designs(before, after);
    context.print(wants_json_ ? differences_json(differences) : differences_text(differences));
    return differences.empty() ? kExitSuccess : kExitFailure;
  }

 private:
  std::optional<std::string> first_folder_;
  std::optional<std::string> second_folder_;
  std::optional<std::string> revision_;
  bool wants_json_ = false;
};

}  // namespace

std::unique_ptr<Command> diff_command() { return std::make_unique<DiffCommand>(); }

}  // namespace opengdd
