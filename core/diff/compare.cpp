#include "core/diff/compare.hpp"

#include <tuple>

#include "core/diff/authority.hpp"
#include "core/diff/sentences.hpp"
#include "core/diff/settings.hpp"
#include "core/format/build/record.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/operands.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

Excerpt excerpt_at(const Place& place, std::string text) {
  return Excerpt::at(place.file(), place.in_file().begin, std::move(text));
}

/// The sentences of a chapter's block. A test counts as one, under its title.
std::vector<Sentence> passages_of(const Piece& block) {
  const std::string_view text = block.text();
  const auto test = block.file->path == kBuildPlanFile ? test_block_of(text, lines_of(text)) : std::nullopt;
  if (!test) return sentences_of(text);
  return {Sentence{{0, text.size()}, std::string(test->title.in(text))}};
}

class CitationFinder {
 public:
  std::vector<Excerpt> citations_of(const Symbol& symbol) {
    std::vector<Excerpt> citations;
    for (const Reference& reference : symbol.references) {
      const Place place = reference.place();
      if (const Sentence* passage = passage_around(place)) {
        citations.push_back(excerpt_at({place.piece, passage->span}, shortened(passage->text, kLongestCitation)));
      }
    }
    std::sort(citations.begin(), citations.end(), [](const Excerpt& a, const Excerpt& b) {
      return std::tie(a.file, a.line, a.text) < std::tie(b.file, b.line, b.text);
    });
    citations.erase(std::unique(citations.begin(), citations.end()), citations.end());
    return citations;
  }

 private:
  static constexpr std::size_t kLongestCitation = 1000;

  const Sentence* passage_around(const Place& place) {
    if (place.file().type->layout != Layout::Chapter) return nullptr;
    std::vector<Sentence>& passages = passages_[place.piece];
    if (passages.empty()) passages = passages_of(*place.piece);
    const auto found = std::ranges::partition_point(
        passages, [&](const Sentence& passage) { return passage.span.end <= place.span.begin; });
    return found == passages.end() ? nullptr : &*found;
  }

  std::map<const Piece*, std::vector<Sentence>> passages_;
};

/// Why a rule does not hold with the package's numbers, or nothing.
std::string failure_of_rule(const View& view, std::string_view name) {
  const Rule* rule = view.find(kRule, name);
  if (rule == nullptr) return "";
  if (rule->error) return "it cannot be read: " + rule->error->message;
  const std::vector<Operand> operands = operands_of(view, *rule);
  for (std::size_t i = 0; i < operands.size(); ++i) {
    if (!operands[i].fault.empty()) return fmt::format("it reads `{}`, {}", rule->names[i], operands[i].fault);
  }
  for (const RuleTrial& trial : trials_of(*rule, operands)) {
    if (trial.result.holds) continue;
    if (trial.result.fault) return explain_fault(*rule, *trial.result.fault);
    return fmt::format("{}{}", explain_failure(*rule, trial.numbers).back(),
                       trial.uses_guesses ? " (with guesses)" : "");
  }
  return "";
}

class DesignComparison {
 public:
  DesignComparison(const Package& before, const Package& after) : before_(before), after_(after) {}

  std::vector<Difference> run() && {
    compare_settings(Difference::Subject::Number, numbers_of);
    compare_settings(Difference::Subject::Field, record_fields_of);
    compare_settings(Difference::Subject::Range, ranges_of);
    compare_settings(Difference::Subject::Rule, rules_of);
    find_newly_false_rules();
    for (Difference& passage : compare_authority(before_.package(), after_.package())) {
      differences_.push_back(std::move(passage));
    }
    return std::move(differences_);
  }

 private:
  void compare_settings(Difference::Subject subject, Settings (*settings_of)(const View&)) {
    const Settings old = settings_of(before_);
    const Settings fresh = settings_of(after_);
    const auto add = [&](Difference::Kind kind, const std::string& name, const Setting& setting, std::string before,
                         std::string after) {
      differences_.push_back({subject, kind, excerpt_at(setting.place, name), std::move(before), std::move(after),
                              present_citations(setting)});
    };
    for (const auto& [name, setting] : fresh) {
      const auto earlier = old.find(name);
      if (earlier == old.end()) {
        add(Difference::Kind::Added, name, setting, "", setting.text);
      } else if (earlier->second.meaning != setting.meaning) {
        add(Difference::Kind::Changed, name, setting, earlier->second.text, setting.text);
      }
    }
    for (const auto& [name, setting] : old) {
      if (!fresh.contains(name)) add(Difference::Kind::Removed, name, setting, setting.text, "");
    }
  }

  /// For something removed, these are the citations that were left behind.
  std::vector<Excerpt> present_citations(const Setting& setting) {
    if (setting.cited_as == nullptr) return {};
    const Symbol* symbol = after_.package().graph().find(*setting.cited_as->kind, setting.cited_as->name);
    return symbol == nullptr ? std::vector<Excerpt>() : finder_.citations_of(*symbol);
  }

  void find_newly_false_rules() {
    for (const auto& [name, rule] : rules_of(after_)) {
      std::string failure = failure_of_rule(after_, name);
      if (failure.empty() || !failure_of_rule(before_, name).empty()) continue;
      differences_.push_back({Difference::Subject::Rule, Difference::Kind::NewlyFalse, excerpt_at(rule.place, name), "",
                              std::move(failure)});
    }
  }

  View before_;
  View after_;
  CitationFinder finder_;
  std::vector<Difference> differences_;
};

}  // namespace

std::string obstacle_to_comparing(const Package& package) {
  for (const auto& [path, file] : package.files()) {
    if (path == kBuildRecordFile) continue;
    for (const Finding* finding : findings_of(*file)) {
      const bool is_unread = file->entry.failure && finding->severity == Severity::Error;
      if (!finding->is_syntax_error && !is_unread) continue;
      const Excerpt fault = excerpt_at(finding->place, finding->message);
      return is_unread ? fault.text : fmt::format("{}:{}: {}", fault.file, fault.line, fault.text);
    }
  }
  if (package.file(kTuningFile) == nullptr) return "it has no tuning.json. Name the folder that holds that file.";
  return are_keys_known(View(package)) ? "" : "its tuning.json has no `values` object.";
}

std::vector<Difference> compare_designs(const Package& before, const Package& after) {
  return DesignComparison(before, after).run();
}

}  // namespace opengdd
