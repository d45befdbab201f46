#include "core/sheet/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>

#include "core/compute/judgements.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/importer.hpp"

namespace opengdd {
namespace {

std::vector<std::string> likely_headers(const Design& design, const ImportOptions& options) {
  std::vector<std::string> headers{"name", std::string(kIdColumn)};
  const auto layout =
      table_to_import_into(design, options.into.empty() ? table_for_file(design, options.file) : options.into);
  if (layout) std::ranges::transform(layout->columns, std::back_inserter(headers), &TableColumn::name);
  return headers;
}

/// Whether a record breaks its own schema, which a cell must not make it do. A dangling link comes of pruning.
bool is_fault_of_a_cell(const Regression& regression) {
  return regression.path.starts_with(kCollectionsFolder) && regression.code != Code::CollectionLinkDangling;
}

void weigh_regressions(Package& package, const SheetImporter& importer, ImportPlan& plan) {
  std::vector<std::string> failing_checks;
  const auto false_before = false_checks_of(package);
  const auto find_failing_checks = [&] {
    for (const auto& check : false_checks_of(package)) {
      if (!false_before.contains(check)) failing_checks.push_back(check.first);
    }
  };
  for (const Regression& regression : regressions_from(package, plan.change, find_failing_checks)) {
    if (regression.severity != Severity::Error) continue;
    if (is_fault_of_a_cell(regression)) {
      plan.faults.push_back(importer.fault_for(regression));
    } else {
      plan.new_errors.push_back(fmt::format("{}: {}", regression.path, before(regression.message, '\n')));
    }
  }
  if (failing_checks.empty()) return;
  failing_checks.erase(std::unique(failing_checks.begin(), failing_checks.end()), failing_checks.end());
  plan.notes.push_back(fmt::format("With these changes, a check is false in {}. `opengdd-lsp balance` then shows why.",
                                   list_of(failing_checks, "and")));
}

ImportPlan plan_for_sheet(Package& package, Sheet sheet, const ImportOptions& options) {
  const Design design(package);
  auto layout = destination_of(design, sheet, options).and_then([&](const std::string& name) {
    return table_to_import_into(design, name);
  });
  if (!layout) return {options.into, {layout.error().reason}};
  if (sheet.origin && !is_origin_of(design, *sheet.origin, *layout)) sheet.origin.reset();
  ImportPlan plan{layout->name()};
  SheetImporter importer(design, *std::move(layout), std::move(sheet), options, plan);
  importer.run();
  if (plan.faults.empty() && !plan.change.is_empty()) weigh_regressions(package, importer, plan);
  if (plan.faults.empty()) return plan;
  plan.faults.resize(std::min(plan.faults.size(), kMostImportFaults));
  return {plan.table, plan.faults, plan.has_conflicts};
}

/// Excel saves a sheet in the same layout, so most of its headers must also be those of a table.
bool is_from_earlier_release(const Design& design, const Sheet& sheet) {
  const auto heads_sheet = [&](const std::string& table) {
    const TableLayout layout = find_table(design, table).value();
    const auto is_column = [&](const std::string& header) { return layout.index_of(header).has_value(); };
    return std::ranges::count_if(sheet.header.cells, is_column) * 2 > std::ssize(sheet.header.cells);
  };
  return !sheet.origin && sheet.is_laid_out_as_ours && std::ranges::any_of(table_names(design), heads_sheet);
}

}  // namespace

ImportPlan plan_import(Package& package, std::string bytes, const ImportOptions& options) {
  auto sheet = read_sheet(std::move(bytes), likely_headers(Design(package), options));
  if (!sheet) return {options.into, {sheet.error().reason}};
  return plan_for_sheet(package, *std::move(sheet), options);
}

Result<> check_nothing_to_import(Package& package, std::string bytes, ImportOptions options) {
  if (trim(bytes).empty()) return {};
  auto sheet = read_sheet(std::move(bytes), likely_headers(Design(package), options));
  if (!sheet || (!sheet->origin && !sheet->is_laid_out_as_ours && sheet->rows.empty()))
    return Failure{"It holds something other than this table."};
  // An earlier release's sheet cannot tell its own edits from the design's.
  if (is_from_earlier_release(Design(package), *sheet)) return {};
  if (sheet->origin && find_table(Design(package), sheet->origin->table)) options.into = sheet->origin->table;
  options.is_previewed = true;
  const ImportPlan plan = plan_for_sheet(package, *std::move(sheet), options);
  if (!plan.faults.empty()) return Failure{"It has edits that cannot be imported as they are."};
  if (plan.leaves_cells_behind) return Failure{"It has rows or columns that the design does not have."};
  std::vector<std::string> ids = plan.dropped_rows;
  std::ranges::transform(plan.rows, std::back_inserter(ids), &ImportedRow::id);
  if (ids.empty()) return {};
  return Failure{fmt::format("It has edits that were never imported, in {}.", list_of(ids, "and"))};
}

}  // namespace opengdd
