#include "core/diff/compare.hpp"

#include "core/diff/authority.hpp"
#include "core/diff/settings.hpp"
#include "core/format/build_record/record.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/model/chapters.hpp"
#include "core/model/rules.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

Excerpt excerpt_at(const Place& place, std::string text) {
  return Excerpt::at(place.file(), place.in_file().begin, std::move(text));
}

/// Why a rule does not hold with the package's numbers.
std::optional<Failure> failure_of_rule(const View& view, std::string_view name) {
  const Rule* rule = find_rule(view, name);
  if (rule == nullptr) return std::nullopt;
  if (rule->error) return Failure{"it cannot be read: " + rule->error->message};
  if (const auto fault = inputs_of(view, *rule).fault)
    return Failure{fmt::format("it reads `{}`, {}", rule->names[fault->first], fault->second)};
  const auto trial = telling_trial(view, *rule);
  if (!trial || trial->result.holds) return std::nullopt;
  if (trial->result.fault) return Failure{explain_fault(*rule, *trial->result.fault)};
  return Failure{explain_failure(*rule, trial->numbers).back() + (trial->uses_guesses ? " (with guesses)" : "")};
}

class DesignComparison {
 public:
  DesignComparison(const Package& before, const Package& after) : before_(before), after_(after) {}

  std::vector<Difference> run() && {
    compare_settings(Difference::Subject::Number, number_settings);
    compare_settings(Difference::Subject::Field, field_settings);
    compare_settings(Difference::Subject::Range, range_settings);
    compare_settings(Difference::Subject::Rule, rule_settings);
    find_newly_false_rules();
    for (Difference& passage : compare_authority(before_.package(), after_.package())) {
      differences_.push_back(std::move(passage));
    }
    return std::move(differences_);
  }

 private:
  void compare_settings(Difference::Subject subject, SettingsByAddress (*settings_of)(const Design&)) {
    const SettingsByAddress old = settings_of(before_);
    const SettingsByAddress fresh = settings_of(after_);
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
    constexpr std::size_t kLongestCitation = 1000;
    std::vector<Excerpt> excerpts;
    if (!setting.cited_as) return excerpts;
    for (const auto& [place, text] : finder_.citations_of(*setting.cited_as)) {
      excerpts.push_back(Excerpt::at(*place.file, place.span.begin, shortened(text, kLongestCitation)));
    }
    return excerpts;
  }

  void find_newly_false_rules() {
    for (const auto& [name, rule] : rule_settings(after_)) {
      auto failure = failure_of_rule(after_, name);
      if (!failure || failure_of_rule(before_, name)) continue;
      differences_.push_back({Difference::Subject::Rule, Difference::Kind::NewlyFalse, excerpt_at(rule.place, name), "",
                              std::move(failure->reason)});
    }
  }

  Design before_;
  Design after_;
  CitationFinder finder_{after_};
  std::vector<Difference> differences_;
};

}  // namespace

std::optional<Failure> obstacle_to_comparing(const Package& package) {
  for (const auto& [path, file] : package.files()) {
    if (path == kBuildRecordFile) continue;
    for (const Finding* finding : findings_of(*file)) {
      const bool is_unread = file->entry.failure && finding->severity == Severity::Error;
      if (!finding->is_syntax_error && !is_unread) continue;
      const Excerpt fault = excerpt_at(finding->place, finding->message);
      return Failure{is_unread ? fault.text : fmt::format("{}:{}: {}", fault.file, fault.line, fault.text)};
    }
  }
  if (package.file(kTuningFile) == nullptr)
    return Failure{"it has no tuning.json. Name the folder that holds that file."};
  if (!are_keys_known(View(package))) return Failure{"its tuning.json has no `values` object."};
  return std::nullopt;
}

std::vector<Difference> compare_designs(const Package& before, const Package& after) {
  return DesignComparison(before, after).run();
}

}  // namespace opengdd
