#include "core/language/report.hpp"

#include <tuple>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Dictionary order: letter case aside, and punctuation before digits and letters.
std::string sort_key(std::string_view file) {
  std::string key = ascii_lower(file);
  for (char& c : key) {
    if (const std::size_t rank = std::string_view(" _-./").find(c); rank != kNotFound) c = static_cast<char>(rank + 1);
  }
  return key;
}

void sort_and_merge(std::vector<ReportItem>& items) {
  using Order = std::tuple<bool, std::string, std::string, std::size_t, std::string_view, std::string>;
  std::map<Order, ReportItem> sorted;
  for (const ReportItem& item : items) {
    sorted.emplace(Order(item.severity != Severity::Error, sort_key(item.file), item.file, item.line,
                         info_of(item.code).id, item.message),
                   item);
  }
  items.clear();
  for (auto& [key, item] : sorted) items.push_back(std::move(item));
}

}  // namespace

ReportItem ReportItem::of(const Finding& finding) {
  ReportItem item{finding.severity, finding.code, finding.filed_path, 0, finding.message, &finding};
  if (!item.file.empty()) return item;
  const Place place = finding.filed_place.value_or(finding.place);
  item.file = place.file().path;
  if (place.file().entry.is_file()) item.line = place.line();
  return item;
}

std::string_view ReportItem::section() const {
  return finding != nullptr && !finding->section.empty() ? finding->section : info_of(code).section;
}

Report::Report(const std::vector<ReportItem>& items) {
  for (ReportItem item : items) {
    auto* list = is_advice(item.severity) ? &advice : &findings;
    if (item.severity == Severity::Hint) list = &hints;
    if (item.severity == Severity::Safety) list = &safety;
    list->push_back(item);
    if (item.finding == nullptr || !item.finding->twin) continue;
    item.code = *item.finding->twin;
    list->push_back(std::move(item));
  }
  for (auto* list : {&findings, &hints, &safety, &advice}) sort_and_merge(*list);
}

std::size_t Report::count(Severity severity) const {
  return static_cast<std::size_t>(std::ranges::count(findings, severity, &ReportItem::severity));
}

Report package_report(const Package& package) {
  std::vector<ReportItem> items;
  for (const auto& [name, file] : package.files()) {
    for (const Finding* finding : findings_of(*file)) {
      if (belongs_to_package(*finding)) items.push_back(ReportItem::of(*finding));
    }
  }
  return Report(items);
}

}  // namespace opengdd
