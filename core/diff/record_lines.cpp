#include "core/diff/record_lines.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/diff/settings.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string address_of_line(std::string_view collection, std::string_view table, std::string_view name) {
  return fmt::format("{}.{}.{}", collection, table, name);
}

/// By address.
using NormalForms = std::map<std::string, std::string>;

NormalForms normal_forms_of_lines(const Design& design, std::string_view collection) {
  NormalForms forms;
  for (const RecordLine& column : columns_of(design, collection))
    forms[address_of_line(collection, kColumnsField, column.name)] = normal_form_of_line(column);
  for (const RecordLine& check : checks_of(design, collection))
    forms[address_of_line(collection, kChecksField, check.name)] = normal_form_of_line(check);
  return forms;
}

/// The names of the checks that a record fails. None when the design has no such record.
std::set<std::string_view> checks_failed_by(const Design& design, std::string_view collection, std::string_view id) {
  const Record record{collection, id, value_of(design, names::Record{std::string(collection), std::string(id)})};
  std::set<std::string_view> failed;
  if (!record.fields.exists()) return failed;
  const std::vector<CheckResult> results = check_results_of(design, record);
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (results[i].state == CheckResult::State::Fails) failed.insert(checks_of(design, collection)[i].name);
  }
  return failed;
}

/// The check of the earlier design that has the same name, or else the same meaning.
std::string_view earlier_name_of(const RecordLine& check, std::span<const RecordLine> earlier) {
  const auto same = std::ranges::find(earlier, normal_form_of_line(check), normal_form_of_line);
  const bool is_known = std::ranges::find(earlier, check.name, &RecordLine::name) != earlier.end();
  return is_known || same == earlier.end() ? check.name : same->name;
}

void add_newly_false_checks(const Design& before, const Design& after, const Collection& collection,
                            std::vector<Difference>& differences) {
  const std::span<const RecordLine> checks = checks_of(after, collection.id);
  if (checks.empty()) return;
  std::vector<std::string_view> earlier_names;
  for (const RecordLine& check : checks)
    earlier_names.push_back(earlier_name_of(check, checks_of(before, collection.id)));

  std::map<std::size_t, std::vector<Excerpt>> failures;
  for (const Record& record : records_of(after, collection)) {
    const std::vector<CheckResult> results = check_results_of(after, record);
    if (std::ranges::count(results, CheckResult::State::Fails, &CheckResult::state) == 0) continue;
    const std::set<std::string_view> failed_before = checks_failed_by(before, collection.id, record.id);
    for (std::size_t i = 0; i < results.size(); ++i) {
      if (results[i].state != CheckResult::State::Fails || failed_before.contains(earlier_names[i])) continue;
      // The first of the lines only repeats the check.
      const auto& [headline, lines] = results[i].complaint;
      failures[i].push_back(Excerpt::at(record.fields.place(), lines.size() < 2 ? headline : lines[1]));
    }
  }
  const Value table = Value::of_file(after, schema_path(collection.id))[kChecksField];
  for (auto& [index, records] : failures) {
    const std::string& name = checks[index].name;
    const std::string reason = "for " + count_of(records.size(), "record");
    differences.push_back({Difference::Subject::Rule, Difference::Kind::NewlyFalse,
                           Excerpt::at(table[name].place(), address_of_line(collection.id, kChecksField, name)), "",
                           reason, std::move(records)});
  }
}

}  // namespace

std::string normal_form_of_line(const RecordLine& line) {
  if (!line.is_sound()) return line.rule.line;
  Rule rule = line.rule;
  for (std::size_t i = 0; i < line.inputs.size(); ++i) {
    const LineInput& input = line.inputs[i];
    if (input.kind != LineInput::Kind::Sum) continue;
    // To a rule, all the text of a sum is one name.
    rule.names[i] = "sum(";
    for (const LineInput::Step& step : input.path) rule.names[i] += step.field + ',';
    rule.names[i] += normal_form_of_line(input.body.front()) + ')';
  }
  return normal_form_of_rule(rule);
}

void refine_line_differences(const Design& before, const Design& after, std::string_view collection,
                             std::vector<Difference>& differences) {
  const NormalForms old = normal_forms_of_lines(before, collection);
  const NormalForms fresh = normal_forms_of_lines(after, collection);
  const auto mean_the_same = [&](const Difference& earlier, const Difference& later) {
    const auto was = old.find(earlier.name.text);
    const auto is = fresh.find(later.name.text);
    return was != old.end() && is != fresh.end() && was->second == is->second;
  };
  std::erase_if(differences, [&](const Difference& each) { return mean_the_same(each, each); });

  const std::string checks = address_of_line(collection, kChecksField, "");
  std::set<std::string> renamed;
  for (Difference& added : differences) {
    if (added.kind != Difference::Kind::Added || !added.name.text.starts_with(checks)) continue;
    const auto removed = std::ranges::find_if(differences, [&](const Difference& each) {
      return each.kind == Difference::Kind::Removed && !renamed.contains(each.name.text) && mean_the_same(each, added);
    });
    if (removed == differences.end()) continue;
    renamed.insert(removed->name.text);
    added.kind = Difference::Kind::Renamed;
    added.before = removed->name.text;
    added.after = added.name.text;
  }
  std::erase_if(differences, [&](const Difference& each) { return renamed.contains(each.name.text); });
}

std::vector<Difference> newly_false_checks(const Design& before, const Design& after) {
  std::vector<Difference> differences;
  for (const Collection& collection : collections_of(after))
    add_newly_false_checks(before, after, collection, differences);
  return differences;
}

}  // namespace opengdd
