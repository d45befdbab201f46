#include "core/diff/consequences.hpp"

#include <fmt/format.h>

#include "core/balance/criteria.hpp"
#include "core/diff/record_lines.hpp"
#include "core/model/columns.hpp"
#include "core/model/rules.hpp"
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

  BuildPair under(const TypedPairs& answers) { return {before_.under(answers), after_.under(answers)}; }

  /// The defaults, and then the presets that bear on either criterion and that the earlier design has too.
  std::vector<TypedPairs> presets_for(const std::optional<Criterion>& earlier, const Criterion& later) {
    const Build& before = before_.under({});
    const Build& after = after_.under({});
    std::set<std::string> keys = later.inputs(after).keys;
    if (earlier) keys.merge(earlier->inputs(before).keys);
    std::vector<TypedPairs> presets = presets_setting(after.view(), keys).presets;
    const auto is_known = [&](const auto& answer) {
      return is_among(answer.second, option_ids_of(before.view(), answer.first));
    };
    std::erase_if(presets, [&](const TypedPairs& answers) { return !std::ranges::all_of(answers, is_known); });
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

std::optional<Difference> move_of(const BuildPair& builds, const FormulaLine& earlier, const FormulaLine& line) {
  constexpr std::size_t kMostRecordsCited = 10;
  const View& after = builds.after.view();
  Difference difference{.subject = Difference::Subject::Figure,
                        .name = Excerpt::at(where_written(after, line).value().mark(), line.name),
                        .is_computed = true};
  if (line.collection.empty()) {
    const auto sides = sides_of_move(builds.before.evaluate(earlier), builds.after.evaluate(line));
    if (sides) std::tie(difference.before, difference.after) = *sides;
    return sides ? std::optional(difference) : std::nullopt;
  }
  std::size_t count = 0;
  for (const Record& record : Criterion{.line = &line}.records(after)) {
    const Record old{record.collection, record.id,
                     value_of(builds.before.view(), names::Record{line.collection, std::string(record.id)})};
    const auto sides = old.fields.is_group()
                           ? sides_of_move(builds.before.evaluate(earlier, &old), builds.after.evaluate(line, &record))
                           : std::nullopt;
    if (!sides || ++count > kMostRecordsCited) continue;
    difference.citations.push_back(
        Excerpt::at(record.fields.place(), fmt::format("{} -> {}", sides->first, sides->second)));
  }
  difference.kind = Difference::Kind::Moved;
  difference.name.text = owned_name(line.collection, line.name);
  difference.after = "for " + count_of(count, "record");
  return count > 0 ? std::optional(difference) : std::nullopt;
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

/// Compares one check or rule under one preset after another.
class TurnFinder {
 public:
  /// `earlier` is nothing for a new one.
  TurnFinder(const std::optional<Criterion>& earlier, const Criterion& later, Excerpt name)
      : earlier_(earlier), later_(later), name_(std::move(name)) {}

  void add_turns(const BuildPair& builds, const TypedPairs& answers, std::vector<Difference>& differences) {
    std::set<std::string_view> failed;
    if (earlier_)
      std::ranges::transform(earlier_->failures(builds.before), std::inserter(failed, failed.end()),
                             &CheckFailure::record);
    std::map<Difference::Kind, std::vector<Excerpt>> turns;
    for (const Record& record : later_.records(builds.after.view())) {
      const Judgement judgement = later_.judge(builds.after, record);
      const bool has_turned = failed.contains(record.id) ? judgement.holds() : judgement.fails();
      const auto kind = judgement.holds() ? Difference::Kind::NewlyTrue : Difference::Kind::NewlyFalse;
      if (!has_turned || !is_news(record.id, kind, answers)) continue;
      const std::string reason = judgement.holds() ? "it holds now" : judgement.reason();
      turns[kind].push_back(record.id.empty() ? Excerpt{.text = reason} : Excerpt::at(record.fields.place(), reason));
    }
    for (auto& [kind, records] : turns) {
      Difference difference{.subject = Difference::Subject::Rule,
                            .kind = kind,
                            .name = name_,
                            .after = records.front().text,
                            .preset = describe_preset(answers)};
      if (!later_.collection().empty()) {
        difference.after = "for " + count_of(records.size(), "record");
        difference.citations = std::move(records);
      }
      differences.push_back(std::move(difference));
    }
  }

 private:
  /// False when a part of the preset has told it already.
  bool is_news(std::string_view record, Difference::Kind kind, const TypedPairs& answers) {
    std::vector<TypedPairs>& told = told_[{record, kind}];
    if (std::ranges::any_of(told, [&](const TypedPairs& part) { return std::ranges::includes(answers, part); }))
      return false;
    told.push_back(answers);
    return true;
  }

  std::optional<Criterion> earlier_;
  Criterion later_;
  Excerpt name_;
  std::map<std::pair<std::string_view, Difference::Kind>, std::vector<TypedPairs>> told_;
};

void add_turns(ComparedBuilds& builds, const std::optional<Criterion>& earlier, const Criterion& later,
               const Excerpt& name, std::vector<Difference>& differences) {
  TurnFinder finder(earlier, later, name);
  for (const TypedPairs& answers : builds.presets_for(earlier, later))
    finder.add_turns(builds.under(answers), answers, differences);
}

}  // namespace

std::vector<Difference> compare_results(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  ComparedBuilds builds(before, after);
  const std::vector<const FormulaLine*> old = figures_and_columns_of(before);
  for (const FormulaLine* line : figures_and_columns_of(after)) {
    const FormulaLine* earlier = earlier_line_like(*line, old);
    if (earlier == nullptr) continue;
    std::optional<Difference> by_default;
    for (const TypedPairs& answers : builds.presets_for(Criterion{.line = earlier}, {.line = line})) {
      if (answers.size() > 1) break;
      auto move = move_of(builds.under(answers), *earlier, *line);
      if (answers.empty()) by_default = move;
      const bool is_told = !answers.empty() && move && by_default &&
                           std::tie(move->before, move->after) == std::tie(by_default->before, by_default->after);
      if (!move || is_told) continue;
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
    add_turns(builds, earlier == nullptr ? std::nullopt : std::optional(criterion_of(earlier)), criterion_of(line),
              name, differences);
  }
  for (const std::string_view rule : rules_reading_results(after)) {
    const Criterion criterion{Criterion::Kind::Rule, rule};
    const std::string name(rule);
    std::vector<Difference> turns;
    add_turns(builds, find_rule(before, rule) == nullptr ? std::nullopt : std::optional(criterion), criterion,
              Excerpt::at(place_of(after, names::Rule{name}).value(), name), turns);
    // Every rule is compared under the defaults.
    std::ranges::copy_if(turns, std::back_inserter(differences), [](const Difference& each) {
      return !each.preset.empty() || each.kind == Difference::Kind::NewlyTrue;
    });
  }
  return differences;
}

}  // namespace opengdd
