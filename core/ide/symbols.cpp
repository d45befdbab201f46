#include "core/ide/symbols.hpp"

#include <algorithm>
#include "core/ide/inline_values.hpp"
#include "core/ide/name_search.hpp"
#include "core/index/paths.hpp"
#include "core/model/formulas.hpp"
#include "core/model/name.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/rules.hpp"
#include "core/model/value.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::array kSearchedKinds{
    kKindOf<names::Key>,           kKindOf<names::Rule>,           kKindOf<names::Collection>,
    kKindOf<names::Record>,        kKindOf<names::DirectionEntry>, kKindOf<names::Palette>,
    kKindOf<names::Color>,         kKindOf<names::Clock>,          kKindOf<names::Mode>,
    kKindOf<names::RuntimeValue>,  kKindOf<names::Question>,       kKindOf<names::Option>,
    kKindOf<names::Ruleset>,       kKindOf<names::Test>,           kKindOf<names::Contract>,
    kKindOf<names::ContractValue>, kKindOf<names::Field>,          kKindOf<names::Column>,
    kKindOf<names::Figure>,        kKindOf<names::Function>,       kKindOf<names::Check>};

std::vector<OutlineItem> grouped_by_first_part(std::vector<OutlineItem> items) {
  std::vector<OutlineItem> groups;
  std::map<std::string, std::size_t> index_of_group;
  for (OutlineItem& item : items) {
    const std::string name(item.kind == kKindOf<names::Rule> ? "rules" : before(item.name, '.'));
    const auto [index, is_new] = index_of_group.try_emplace(name, groups.size());
    if (is_new) groups.push_back({trim(name).empty() ? item.name : name, "", std::nullopt, item.span, item.name_span});
    OutlineItem& group = groups[index->second];
    group.span.end = item.span.end;
    group.children.push_back(std::move(item));
  }
  return groups;
}

NameKind kind_of_formula(const FormulaLine& line) {
  if (line.role == FormulaRole::Check) return kKindOf<names::Check>;
  if (line.role == FormulaRole::Function) return kKindOf<names::Function>;
  return line.role == FormulaRole::Figure ? kKindOf<names::Figure> : kKindOf<names::Column>;
}

}  // namespace

std::vector<OutlineItem> outline_of(const Design& design, const File& file) {
  std::vector<OutlineItem> items;
  std::set<std::pair<std::size_t, std::string>> listed;
  for (const WrittenFormula& formula : formulas_in(design, file, {0, file.text().size()})) {
    if (trim(formula.line->name).empty()) continue;
    const Span name = formula.mark().in_file();
    const Span text = formula.place.in_file();
    const OutlineItem& item = items.emplace_back(OutlineItem{
        formula.line->name, "", kind_of_formula(*formula.line), {std::min(name.begin, text.begin), text.end}, name});
    listed.emplace(item.kind->name(item.name).index(), item.name);
  }
  for (const Occurrence& found : occurrences_in(file, {0, file.text().size()})) {
    const NameKind kind = kind_of(found.name);
    if (found.use || !is_among(kind, kSearchedKinds) || found.is<names::Column>() || found.is<names::Test>() ||
        found.is<names::Field>())
      continue;
    const std::string id = full_id_of(found.name);
    if (trim(id).empty() || !listed.emplace(found.name.index(), id).second) continue;
    OutlineItem item{address_of(found.name), brief_value(design, found.name), kind, found.address, found.span};
    if (found.is<names::Rule>()) {
      item.name = id;
      item.detail = shortened(find_rule(design, id)->line);
    }
    if (const Value entry = entry_at(file, found.span.end); entry.exists())
      item.span.end = std::max(item.span.end, entry.place().in_file().end);
    items.push_back(std::move(item));
  }
  std::ranges::stable_sort(items, {}, [](const OutlineItem& item) { return item.name_span.begin; });
  return file.path == kTuningFile ? grouped_by_first_part(std::move(items)) : items;
}

std::vector<FoundName> find_names(const Design& design, std::string_view query, std::size_t most) {
  std::vector<FoundName> found;
  std::string address;
  for (const NameKind kind : kSearchedKinds) {
    for (const std::string_view id : full_ids(design, kind)) {
      address.assign(kind.prefix()).append(id);
      if (const auto rank = match_rank(address, query); rank && !trim(id).empty())
        found.push_back({*rank, address, kind});
    }
  }
  keep_best(found, most);
  for (FoundName& name : found) {
    name.home = home_of(design, name.kind.name(name.address.substr(name.kind.prefix().size()))).value_or(FileSpan());
  }
  std::erase_if(found, [](const FoundName& name) { return name.home.file == nullptr; });
  return found;
}

}  // namespace opengdd
