#include "core/ide/symbols.hpp"

#include "core/format/kinds.hpp"
#include "core/ide/brief_values.hpp"
#include "core/ide/name_search.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

constexpr std::array<const AnyKind*, 17> kSearchedKinds{
    &kKey,          &kRule,     &kCollection, &kRecord,  &kDirectionEntry, &kPalette,  &kColor,         &kClock, &kMode,
    &kRuntimeValue, &kQuestion, &kOption,     &kRuleset, &kTest,           &kAdoption, &kContractValue, &kField};

std::vector<OutlineItem> grouped_by_first_part(std::vector<OutlineItem> items) {
  std::vector<OutlineItem> groups;
  std::map<std::string, std::size_t> index_of_group;
  for (OutlineItem& item : items) {
    const std::string name(item.kind == &kRule ? "rules" : before(item.name, '.'));
    const auto [index, is_new] = index_of_group.try_emplace(name, groups.size());
    if (is_new) groups.push_back({name.empty() ? item.name : name, "", nullptr, item.span, item.name_span});
    OutlineItem& group = groups[index->second];
    group.span.end = item.span.end;
    group.children.push_back(std::move(item));
  }
  return groups;
}

}  // namespace

std::vector<OutlineItem> outline_of(const Package& package, const File& file) {
  const View view(package);
  const bool is_tuning = file.type->layout == Layout::Tables;
  std::vector<OutlineItem> items;
  std::set<const Symbol*> listed;
  for (const Occurrence& name : occurrences_in(file, {0, file.text().size()})) {
    const Symbol& symbol = *name.symbol;
    const bool is_outlined = is_among(symbol.kind, kSearchedKinds) && !name.is_of(kTest) && !name.is_of(kField);
    if (name.use || !is_outlined || trim(symbol.name).empty() || !listed.insert(&symbol).second) continue;
    OutlineItem item{address_of(*symbol.kind, symbol.name), brief_value(view, *symbol.kind, symbol.name), symbol.kind,
                     name.address, name.span};
    if (name.is_of(kRule)) {
      item.name = symbol.name;
      item.detail = shortened(view.find(kRule, symbol.name)->line);
    }
    if (is_tuning)
      item.span.end =
          std::max<std::uint32_t>(name.span.end, name.piece->json->root.span.shifted(name.piece->offset()).end);
    items.push_back(std::move(item));
  }
  return is_tuning ? grouped_by_first_part(std::move(items)) : items;
}

std::vector<FoundName> find_names(const Package& package, std::string_view query, std::size_t most) {
  std::vector<FoundName> found;
  std::string address;
  for (const AnyKind* kind : kSearchedKinds) {
    for (const std::string_view name : package.graph().names(*kind)) {
      address.assign(kind->prefix).append(name);
      if (const auto rank = match_rank(address, query); rank && !trim(name).empty())
        found.push_back({*rank, address, kind});
    }
  }
  keep_best(found, most);
  for (FoundName& name : found) {
    const Symbol& symbol =
        *package.graph().find(*name.kind, std::string_view(name.address).substr(name.kind->prefix.size()));
    name.home = home_of(package, symbol).value_or(FileSpan());
  }
  std::erase_if(found, [](const FoundName& name) { return name.home.file == nullptr; });
  return found;
}

}  // namespace opengdd
