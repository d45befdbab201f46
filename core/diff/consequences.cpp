#include "core/diff/consequences.hpp"

#include <fmt/format.h>

#include "core/balance/preset_builds.hpp"
#include "core/diff/settings.hpp"
#include "core/model/collections.hpp"
#include "core/model/numbers.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The builds of two designs.
struct BuildPair {
  const Build& before;
  const Build& after;
};

class ComparedBuilds {
 public:
  ComparedBuilds(const Design& before, const Design& after)
      : before_(default_build(before).with({})), after_(default_build(after).with({})) {}

  /// The earlier design has its default in the place of an answer that it lacks.
  BuildPair under(const TypedPairs& answers) { return {before_.under(known_among(answers)), after_.under(answers)}; }

  /// The answers that the earlier design has too.
  TypedPairs known_among(TypedPairs answers) {
    std::erase_if(answers, [&](const auto& answer) {
      return !is_among(answer.second, option_ids_of(before_.under({}).view(), answer.first));
    });
    return answers;
  }

  /// The defaults, and then the presets that may bear on it.
  std::vector<TypedPairs> presets_for(const std::optional<Criterion>& earlier, const Criterion& later) {
    std::vector<TypedPairs> presets;
    if (earlier && later.kind != Criterion::Kind::Rule) {
      std::set<std::string> keys = later.inputs(after_.under({})).keys;
      keys.merge(earlier->inputs(before_.under({})).keys);
      presets = presets_setting(after_.under({}).view(), keys).presets;
    } else {
      presets = after_.presets_for(later).presets;
    }
    presets.emplace(presets.begin());
    return presets;
  }

 private:
  PresetBuilds before_;
  PresetBuilds after_;
};

/// How two results read, if they differ. The cause of a missing one is not quoted.
std::optional<std::pair<std::string, std::string>> sides_of_move(const Evaluation& old, const Evaluation& fresh) {
  if (old.value == fresh.value && old.outcomes == fresh.outcomes && old.items == fresh.items) return std::nullopt;
  if (old.number() && fresh.number()) {
    // A formula that was only rearranged may round differently.
    if (format_readable(*old.number(), Digits::Full) == format_readable(*fresh.number(), Digits::Full))
      return std::nullopt;
    return format_apart(*old.number(), *fresh.number());
  }
  const auto text = [](const Evaluation& each) { return each.lack ? "no result" : each.text(); };
  return std::pair(text(old), text(fresh) + (text(old) == text(fresh) ? ", but not alike throughout" : ""));
}

/// A column's move cites every record that moves.
std::optional<Difference> move_of(const BuildPair& builds, const FormulaLine& earlier, const FormulaLine& line) {
  const View& after = builds.after.view();
  Difference difference{.subject = Difference::Subject::Figure,
                        .name = Excerpt::at(where_written(after, line).value().mark(), line.name),
                        .is_computed = true};
  if (line.collection.empty()) {
    const auto sides = sides_of_move(builds.before.evaluate(earlier), builds.after.evaluate(line));
    if (sides) std::tie(difference.before, difference.after) = *sides;
    return sides ? std::optional(difference) : std::nullopt;
  }
  for (const Record& record : Criterion{.line = &line}.records(after)) {
    const Record old{record.collection, record.id,
                     value_of(builds.before.view(), names::Record{line.collection, std::string(record.id)})};
    const auto sides = old.fields.is_group()
                           ? sides_of_move(builds.before.evaluate(earlier, &old), builds.after.evaluate(line, &record))
                           : std::nullopt;
    if (!sides) continue;
    difference.citations.push_back(
        Excerpt::at(record.fields.place(), fmt::format("{} -> {}", sides->first, sides->second)));
  }
  difference.kind = Difference::Kind::Moved;
  difference.name.text = owned_name(line.collection, line.name);
  difference.after = "for " + count_of(difference.citations.size(), "record");
  return difference.citations.empty() ? std::nullopt : std::optional(difference);
}

/// The earlier design's line of the same name and kind, or else a check with the same meaning. Null when there is none.
const FormulaLine* earlier_line_like(const FormulaLine& line, const std::vector<const FormulaLine*>& earlier) {
  auto found = std::ranges::find_if(
      earlier, [&](const FormulaLine* each) { return each->name == line.name && each->collection == line.collection; });
  if (found == earlier.end() && line.role == FormulaRole::Check)
    found = std::ranges::find_if(earlier, [&](const FormulaLine* each) {
      return each->collection == line.collection && normal_form_of_line(*each) == normal_form_of_line(line);
    });
  return found == earlier.end() ? nullptr : *found;
}

/// For each record that is newly false or newly true, the presets under which that has been told.
using ToldVerdicts = std::map<std::pair<std::string_view, Difference::Kind>, std::vector<TypedPairs>>;

/// The records whose verdict turns under one preset. One is left out if a part of that preset has shown the same.
std::map<Difference::Kind, std::vector<Excerpt>> turned_records(const BuildPair& builds, const TypedPairs& answers,
                                                                const std::optional<Criterion>& earlier,
                                                                const Criterion& later, ToldVerdicts& told) {
  std::set<std::string_view> failed;
  if (earlier)
    std::ranges::transform(earlier->failures(builds.before), std::inserter(failed, failed.end()),
                           &CheckFailure::record);
  std::map<Difference::Kind, std::vector<Excerpt>> by_kind;
  for (const Record& record : later.records(builds.after.view())) {
    const Judgement judgement = later.judge(builds.after, record);
    if (!(failed.contains(record.id) ? judgement.holds() : judgement.fails())) continue;
    const auto kind = judgement.holds() ? Difference::Kind::NewlyTrue : Difference::Kind::NewlyFalse;
    std::vector<TypedPairs>& presets = told[{record.id, kind}];
    if (extends_any(answers, presets)) continue;
    presets.push_back(answers);
    const std::string reason = judgement.holds() ? "it holds now" : judgement.reason();
    by_kind[kind].push_back(record.id.empty() ? Excerpt{.text = reason} : Excerpt::at(record.fields.place(), reason));
  }
  return by_kind;
}

/// Adds where a check or a rule becomes false or true, under one preset after another. `earlier` is nothing for a new
/// one.
void add_new_verdicts(ComparedBuilds& compared, const std::optional<Criterion>& earlier, const Criterion& later,
                      const Excerpt& name, std::vector<Difference>& differences) {
  ToldVerdicts told;
  for (const TypedPairs& answers : compared.presets_for(earlier, later)) {
    for (auto& [kind, records] : turned_records(compared.under(answers), answers, earlier, later, told)) {
      Difference& difference = differences.emplace_back(Difference{.subject = Difference::Subject::Rule,
                                                                   .kind = kind,
                                                                   .name = name,
                                                                   .after = records.front().text,
                                                                   .preset = describe_preset(answers)});
      if (later.collection().empty()) continue;
      difference.after = "for " + count_of(records.size(), "record");
      difference.citations = std::move(records);
    }
  }
}

std::vector<std::string> questions_setting(const Design& design, std::string_view key) {
  std::vector<std::string> questions;
  for (const auto& assignment : assignments_of(design, key)) {
    if (questions.empty() || questions.back() != assignment->question) questions.push_back(assignment->question);
  }
  return questions;
}

/// Whether the schema declares the field, or a record holds it without one.
bool has_field(const Design& design, const names::Field& field) {
  return spec_of(design, field) != nullptr ||
         std::ranges::any_of(records_of(design, {field.owner}),
                             [&](const Record& record) { return record.fields[field.id].exists(); });
}

/// The fields that both designs have, and that are open in `own` alone.
std::vector<names::Field> fields_open_only_in(const Design& own, const Design& other) {
  std::vector<names::Field> fields;
  for (const Collection& collection : collections_of(own)) {
    if (collection.schema == nullptr) continue;
    for (const FieldSpec& spec : collection.schema->fields) {
      names::Field field{std::string(collection.id), spec.name};
      const FieldSpec* counterpart = spec_of(other, field);
      if (spec.is_open && (counterpart == nullptr || !counterpart->is_open) && has_field(other, field))
        fields.push_back(std::move(field));
    }
  }
  return fields;
}

}  // namespace

std::vector<Difference> compare_results(const Design& before, const Design& after) {
  constexpr std::size_t kMostRecordsCited = 10;
  std::vector<Difference> differences;
  ComparedBuilds builds(before, after);
  const std::vector<const FormulaLine*> old = figures_and_columns_of(before);
  for (const FormulaLine* line : figures_and_columns_of(after)) {
    const FormulaLine* earlier = earlier_line_like(*line, old);
    if (earlier == nullptr) continue;
    std::optional<Difference> by_default;
    for (const TypedPairs& answers : builds.presets_for(Criterion{Criterion::Kind::Result, earlier->name, earlier},
                                                        {Criterion::Kind::Result, line->name, line})) {
      if (answers.size() > 1 || builds.known_among(answers) != answers) continue;
      auto move = move_of(builds.under(answers), *earlier, *line);
      if (!move || move == by_default) continue;
      if (answers.empty()) by_default = move;
      move->citations.resize(std::min(move->citations.size(), kMostRecordsCited));
      move->preset = describe_preset(answers);
      differences.push_back(*std::move(move));
    }
  }
  return differences;
}

std::vector<Difference> compare_checks(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  ComparedBuilds builds(before, after);
  const std::vector<const FormulaLine*> old = all_checks_of(before);
  for (const FormulaLine* line : all_checks_of(after)) {
    const FormulaLine* earlier = earlier_line_like(*line, old);
    const Excerpt name = Excerpt::at(place_of_check(after, *line), address_of_line(*line));
    const auto fault = tally_of(builds.under({}).after, *line).fault;
    if (fault && (earlier == nullptr || !tally_of(builds.under({}).before, *earlier).fault))
      differences.push_back({Difference::Subject::Rule, Difference::Kind::NewlyFalse, name, "", fault->reason});
    const auto criterion_of = [](const FormulaLine* check) {
      return Criterion{Criterion::Kind::Check, check->name, check};
    };
    add_new_verdicts(builds, earlier == nullptr ? std::nullopt : std::optional(criterion_of(earlier)),
                     criterion_of(line), name, differences);
  }
  const std::vector<std::string_view> reading_results = rules_reading_results(after);
  for (const RuleEntry& rule : rules_of(after)) {
    const bool reads_results = is_among(rule.name, reading_results);
    if (rule.rule->error) continue;
    const Criterion criterion{Criterion::Kind::Rule, rule.name};
    std::vector<Difference> found;
    add_new_verdicts(builds, find_rule(before, rule.name) == nullptr ? std::nullopt : std::optional(criterion),
                     criterion, Excerpt::at(rule.name_place, std::string(rule.name)), found);
    // compare_designs itself finds the rules that are newly false under the defaults.
    std::ranges::copy_if(found, std::back_inserter(differences), [&](const Difference& each) {
      return each.kind == Difference::Kind::NewlyTrue ? reads_results : !each.preset.empty();
    });
  }
  return differences;
}

std::vector<Difference> compare_answer_order(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  for (const std::string_view key : keys_of(after)) {
    std::vector<std::string> old = questions_setting(before, key);
    std::vector<std::string> fresh = questions_setting(after, key);
    std::erase_if(old, [&](const std::string& question) { return !is_among(question, fresh); });
    std::erase_if(fresh, [&](const std::string& question) { return !is_among(question, old); });
    if (old == fresh) continue;
    differences.push_back({Difference::Subject::Answer, Difference::Kind::Changed,
                           Excerpt::at(*place_of(after, names::Question{fresh.back()}), std::string(key)),
                           "set by " + join(old, ", then "), "set by " + join(fresh, ", then ")});
  }
  return differences;
}

std::vector<Difference> compare_computed_numbers(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  const auto compare = [&](std::string_view address, Difference::Subject subject) {
    const Reading fresh = default_build(after).read(address);
    const Reading old = fresh.is_computed() ? default_build(before).read(address) : Reading();
    if (!old.is_computed() || (old.line != nullptr && fresh.line != nullptr) || !old.number || !fresh.number ||
        old.number == fresh.number)
      return;
    const auto [old_text, fresh_text] = format_apart(*old.number, *fresh.number, Digits::Full);
    differences.push_back({subject,
                           Difference::Kind::Changed,
                           Excerpt::at(*place_of_quantity(after, address), std::string(address)),
                           "computed " + old_text,
                           "computed " + fresh_text,
                           {},
                           true});
  };
  for (const std::string_view key : keys_of(after)) compare(key, Difference::Subject::Number);
  for (const std::string& field : open_fields_of(after)) compare(field, Difference::Subject::Field);
  return differences;
}

std::vector<Difference> compare_open_fields(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  const auto add = [&](const names::Field& field, const char* old, const char* fresh) {
    const Place place = *place_of(is_declared(after, field) ? after : before, field);
    differences.push_back({Difference::Subject::Schema, Difference::Kind::Changed,
                           Excerpt::at(place, owned_name(full_id_of(field), "open")), old, fresh});
  };
  for (const names::Field& field : fields_open_only_in(after, before)) add(field, "decided", "open");
  for (const names::Field& field : fields_open_only_in(before, after)) add(field, "open", "decided");
  return differences;
}

}  // namespace opengdd
