#include "core/diff/compare.hpp"

#include "core/compute/judgements.hpp"
#include "core/diff/consequences.hpp"
#include "core/diff/data.hpp"
#include "core/diff/prose.hpp"
#include "core/diff/renames.hpp"
#include "core/diff/settings.hpp"
#include "core/index/paths.hpp"
#include "core/language/shared_messages.hpp"
#include "core/model/chapters.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Addresses in files. `a.b.c` and `a.b[2]` lie within `a.b`.
class AddressSet {
 public:
  void insert(const Excerpt& name) { addresses_.emplace(name.file, name.text); }
  bool contains(const Excerpt& name) const { return addresses_.contains({name.file, name.text}); }

  bool contains_owner_of(const Excerpt& name) const {
    for (std::size_t end = name.text.find_first_of(".["); end != kNotFound;
         end = name.text.find_first_of(".[", end + 1)) {
      if (addresses_.contains({name.file, name.text.substr(0, end)})) return true;
    }
    return false;
  }

 private:
  std::set<std::pair<std::string, std::string>> addresses_;
};

/// Not one that only follows from an edit.
bool is_edit(const Difference& difference) {
  return difference.subject != Difference::Subject::Figure && difference.kind != Difference::Kind::NewlyFalse &&
         difference.kind != Difference::Kind::NewlyTrue;
}

/// Drops the differences at an address that `reported` already reports.
void drop_repeats(std::vector<Difference>& differences, const std::vector<Difference>& reported) {
  AddressSet addresses;
  for (const Difference& difference : reported) {
    if (is_edit(difference)) addresses.insert(difference.name);
  }
  std::erase_if(differences, [&](const Difference& each) { return addresses.contains(each.name); });
}

/// Drops each addition or removal that lies inside one of the additions or removals in `wholes`.
void drop_parts(std::vector<Difference>& differences, const std::vector<Difference>& wholes) {
  AddressSet addresses;
  for (const Difference& whole : wholes) {
    if (whole.kind != Difference::Kind::Changed) addresses.insert(whole.name);
  }
  std::erase_if(differences, [&](const Difference& each) {
    return each.kind != Difference::Kind::Changed && addresses.contains_owner_of(each.name);
  });
}

/// The record, or its top-level field, that an address such as `collections.foes.bat.drops[2].count` starts with.
Name record_part_at(std::string_view address) {
  const std::vector<std::string_view> parts = split(before(address, '['), '.');
  const auto part = [&](std::size_t index) { return std::string(index < parts.size() ? parts[index] : ""); };
  return part(3).empty() ? Name(names::Record{part(1), part(2)}) : Name(names::FieldValue{part(1), part(2), part(3)});
}

/// Why a rule does not hold with the package's numbers.
std::optional<std::string> why_rule_fails(const Design& design, std::string_view name) {
  if (find_rule(design, name) == nullptr) return std::nullopt;
  const Judgement judgement = telling_judgement(default_build(design), name);
  if (!judgement.fails() && judgement.state != Judgement::State::Invalid) return std::nullopt;
  return judgement.reason() + (judgement.rests_on_guess ? " (with guesses)" : "");
}

bool is_in_record(const Difference& difference) {
  return difference.subject == Difference::Subject::Record || difference.subject == Difference::Subject::Field;
}

class DesignComparison {
 public:
  DesignComparison(const Package& before, const Package& after) : before_(before), after_(after) {}

  void compare_numbers() {
    compare_settings(Difference::Subject::Number, number_settings);
    compare_settings(Difference::Subject::Answer, answer_settings);
    compare_settings(Difference::Subject::Range, range_settings);
    compare_settings(Difference::Subject::Rule, rule_settings);
    compare_settings(Difference::Subject::Formula, fence_settings);
    add(compare_results(before_, after_));
    find_newly_false_rules();
    add(compare_checks(before_, after_));
    add(compare_answer_order(before_, after_));
    add(compare_open_fields(before_, after_));
    for (Difference& difference : compare_computed_numbers(before_, after_)) {
      difference.citations = present_citations(quantity_name(difference.name.text));
      differences_.push_back(std::move(difference));
    }
  }

  void compare_fields() {
    compare_settings(Difference::Subject::Field, field_settings);
    compare_settings(Difference::Subject::Schema, record_line_settings);
  }

  /// Call it after compare_numbers, so that what both find is reported once.
  void compare_other_data() {
    std::vector<Difference> data = compare_data(before_, after_);
    drop_parts(differences_, data);
    drop_repeats(data, differences_);
    for (Difference& difference : data) {
      if (is_in_record(difference)) difference.citations = present_citations(record_part_at(difference.name.text));
    }
    add(std::move(data));
  }

  /// Renames come first, since the other differences use the new names.
  void add_renames(const std::vector<RenamedDesign::Rename>& renames) {
    const std::ptrdiff_t others = std::ssize(differences_);
    for (const auto& [subject, from, to] : renames) {
      const FileSpan home = home_of(after_, to).value_or(FileSpan{after_.contents(kTuningFile), {}});
      differences_.push_back({subject, Difference::Kind::Renamed,
                              Excerpt::at(*home.file, home.span.begin, address_of(to)), address_of(from),
                              address_of(to), present_citations(from)});
    }
    std::rotate(differences_.begin(), differences_.begin() + others, differences_.end());
  }

  void add(std::vector<Difference> differences) { std::ranges::move(differences, std::back_inserter(differences_)); }

  std::vector<Difference> take() && {
    std::ranges::stable_sort(differences_, {}, &Difference::subject);
    return std::move(differences_);
  }

 private:
  void compare_settings(Difference::Subject subject, SettingsByAddress (*settings_of)(const Design&)) {
    const SettingsByAddress old = settings_of(before_);
    const SettingsByAddress fresh = settings_of(after_);
    const auto note = [&](Difference::Kind kind, const std::string& name, const Setting& setting, std::string before,
                          std::string after) {
      differences_.push_back({subject, kind, Excerpt::at(setting.place, name), std::move(before), std::move(after),
                              present_citations(setting.cited_as)});
    };
    for (const auto& [name, setting] : fresh) {
      const auto earlier = old.find(name);
      if (earlier == old.end()) {
        note(Difference::Kind::Added, name, setting, "", setting.text);
      } else if (earlier->second.normal_form != setting.normal_form) {
        const auto side = earlier->second.text == setting.text ? &Setting::normal_form : &Setting::text;
        note(Difference::Kind::Changed, name, setting, earlier->second.*side, setting.*side);
      }
    }
    for (const auto& [name, setting] : old) {
      if (!fresh.contains(name)) note(Difference::Kind::Removed, name, setting, setting.text, "");
    }
  }

  /// In the new design. For something removed, these are its stale citations.
  std::vector<Excerpt> present_citations(const std::optional<Name>& name) {
    constexpr std::size_t kLongestCitation = 1000;
    std::vector<Excerpt> excerpts;
    if (!name) return excerpts;
    for (const CitingSentence& each : finder_.citations_of(*name)) {
      excerpts.push_back(Excerpt::at(*each.place.file, each.place.span.begin, shortened(each.text, kLongestCitation)));
    }
    return excerpts;
  }

  void find_newly_false_rules() {
    for (const auto& [name, rule] : rule_settings(after_)) {
      const auto reason = why_rule_fails(after_, name);
      if (!reason || why_rule_fails(before_, name)) continue;
      differences_.push_back(
          {Difference::Subject::Rule, Difference::Kind::NewlyFalse, Excerpt::at(rule.place, name), "", *reason});
    }
  }

  Design before_;
  Design after_;
  CitationFinder finder_{after_};
  std::vector<Difference> differences_;
};

}  // namespace

Result<> check_comparable(const Package& package) {
  for (const auto& [path, file] : package.files()) {
    if (path == kBuildRecordFile) continue;
    for (const Finding* finding : findings_of(*file)) {
      const bool is_unread = file->entry.failure && finding->severity == Severity::Error;
      if (!finding->is_syntax_error && !is_unread) continue;
      const Excerpt fault = Excerpt::at(finding->place, SharedMessages(package).message_of(*finding));
      return Failure{is_unread ? fault.text : fmt::format("{}:{}: {}", fault.file, fault.line, fault.text)};
    }
  }
  if (package.file(kTuningFile) == nullptr)
    return Failure{"it has no tuning.json. Name the folder that holds that file."};
  if (!are_keys_known(View(package))) return Failure{"its tuning.json has no `values` object."};
  return {};
}

bool is_empty_design(const Package& package) {
  return package.file(kTuningFile) == nullptr && package.file(kOverviewFile) == nullptr;
}

std::vector<Difference> compare_designs(const Package& before, const Package& after) {
  DesignComparison comparison(before, after);
  comparison.compare_numbers();
  comparison.compare_fields();
  comparison.add(compare_authority(before, after));
  return std::move(comparison).take();
}

std::set<std::string> files_with_more_differences(const Package& before, const Package& after,
                                                  const std::vector<Difference>& differences) {
  std::set<std::string_view> reported;
  for (const Difference& difference : differences) reported.insert(difference.name.file);
  std::vector<Difference> data = compare_data(before, after);
  drop_repeats(data, differences);
  std::set<std::string> paths = reworded_chapters(before, after);
  for (const Difference& difference : data) {
    // All of a record has been compared.
    const bool is_reported = is_in_record(difference) && reported.contains(difference.name.file);
    if (!is_reported) paths.insert(difference.name.file);
  }
  return paths;
}

std::vector<Difference> compare_everything(const Package& before, const Package& after) {
  const RenamedDesign renamed(before, after);
  DesignComparison comparison(renamed.package(), after);
  comparison.compare_numbers();
  comparison.compare_other_data();
  comparison.add_renames(renamed.renames());
  comparison.add(compare_wording(renamed.package(), after));
  comparison.add(compare_tests(renamed.package(), after));
  return std::move(comparison).take();
}

bool is_part_of_design(const File& file) { return is_chapter(file) || subject_of_data(file).has_value(); }

}  // namespace opengdd
