#include "core/diff/record_lines.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "core/diff/settings.hpp"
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
  for (const FormulaLine& column : columns_of(design, collection))
    forms[address_of_line(collection, kColumnsField, column.name)] = normal_form_of_line(column);
  for (const FormulaLine& check : checks_of(design, collection))
    forms[address_of_line(collection, kChecksField, check.name)] = normal_form_of_line(check);
  return forms;
}

}  // namespace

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

std::string address_of_line(const FormulaLine& line) {
  if (line.collection.empty()) return line.name;
  return address_of_line(line.collection, line.role == FormulaRole::Check ? kChecksField : kColumnsField, line.name);
}

}  // namespace opengdd
