#include "core/sheet/import.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <iterator>
#include <memory>
#include <set>

#include "core/balance/following.hpp"
#include "core/compute/judgements.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/trial.hpp"
#include "core/sheet/destination.hpp"
#include "core/sheet/file_tables.hpp"
#include "core/sheet/importer.hpp"
#include "core/sheet/xlsx/tabs.hpp"

namespace opengdd {
namespace {

/// Brings in all the tables of a file as one change.
class ImportPlanner {
 public:
  ImportPlanner(Package& package, ImportOptions options)
      : package_(package), design_(package), options_(std::move(options)) {}

  ImportPlan plan(FileTables tables) {
    plan_.notes = std::move(tables.notes);
    plan_.leaves_cells_behind = !plan_.notes.empty();
    for (auto& [table, sheet] : tables.sheets) add_part(table, std::move(sheet));
    for (Part& part : parts_) part.importer->identify_rows();
    // While a tab's rows are unknown, the links to them would all be faults too.
    if (!take_faults()) compare_cells();
    if (!take_faults()) make_change();
    if (plan_.faults.empty() && !plan_.change.is_empty()) try_change();
    plan_.table = parts_.size() == 1 ? parts_.front().plan.table : options_.into;
    plan_.faults.resize(std::min(plan_.faults.size(), kMostImportFaults));
    if (!plan_.faults.empty()) return {plan_.table, plan_.faults, plan_.has_conflicts};
    for (Part& part : parts_) take_results(part);
    return std::move(plan_);
  }

 private:
  struct Part {
    std::string tab;
    std::string collection;
    ImportPlan plan;
    std::unique_ptr<SheetImporter> importer;
  };

  void add_part(const std::string& table, Sheet sheet) {
    auto layout = table_to_import_into(design_, table);
    if (!layout) return plan_.faults.push_back(in_tab(sheet.tab, layout.error().reason));
    if (const Part* other = part_for(layout->collection)) {
      return plan_.faults.push_back(
          in_tab(sheet.tab, fmt::format("The tab `{}` goes into `{}` too. Hide or remove one of them.",
                                        shortened(other->tab), layout->name())));
    }
    if (sheet.origin && !is_origin_of(design_, *sheet.origin, *layout)) sheet.origin.reset();
    Part& part = parts_.emplace_back(Part{sheet.tab, layout->collection, {layout->name()}});
    part.importer =
        std::make_unique<SheetImporter>(design_, *std::move(layout), std::move(sheet), options_, part.plan, reader_);
  }

  const Part* part_for(std::string_view collection) const {
    const auto part = std::ranges::find(parts_, collection, &Part::collection);
    return part == parts_.end() ? nullptr : &*part;
  }

  /// Returns whether there are any.
  bool take_faults() {
    for (Part& part : parts_) {
      for (const std::string& fault : std::exchange(part.plan.faults, {}))
        plan_.faults.push_back(in_tab(part.tab, fault));
      plan_.has_conflicts = plan_.has_conflicts || part.plan.has_conflicts;
    }
    return !plan_.faults.empty();
  }

  void compare_cells() {
    for (Part& part : parts_) {
      part.importer->compare_cells();
      if (const auto history = std::exchange(part.plan.history, std::nullopt))
        plan_.history = options_.history = *history;
    }
  }

  void make_change() {
    std::vector<const SheetImporter*> importers;
    std::set<std::string> listed{std::string(kTuningFile)};
    for (const Part& part : parts_) {
      importers.push_back(part.importer.get());
      listed.insert(schema_path(part.collection));
      for (const ImportedRow& row : part.plan.rows) listed.insert(record_path(owned_name(part.collection, row.id)));
    }
    auto change = SheetImporter::change_of(importers);
    if (!change) return plan_.faults.push_back(change.error().reason);
    plan_.change = *std::move(change);
    for (const auto& [path, edits] : plan_.change.edits) {
      if (!listed.contains(path)) plan_.mirrored_paths.push_back(path);
    }
  }

  /// Adds the followers, and looks at what the change would break. From here on, the importers may be asked only for
  /// `fault_for`.
  void try_change() {
    const auto false_before = false_checks_of(package_);
    Draft draft(package_);
    if (const auto made = draft.try_make(make_and_follow(draft, plan_.change)); !made)
      return plan_.faults.push_back(made.error().reason);
    std::vector<std::string> failing_checks;
    for (const auto& check : false_checks_of(package_)) {
      const bool is_listed = !failing_checks.empty() && failing_checks.back() == check.first;
      if (!is_listed && !false_before.contains(check)) failing_checks.push_back(check.first);
    }
    weigh(regressions_from(draft));
    std::vector<std::string> paths;
    for (const auto& [path, edits] : draft.change().edits) {
      if (text_after(design_, draft.change(), path) != text_after(design_, plan_.change, path)) paths.push_back(path);
    }
    plan_.change = draft.change();
    if (!paths.empty())
      plan_.notes.push_back(
          fmt::format("The numbers that follow from these changes are updated in {}.", list_of(paths, "and")));
    if (!failing_checks.empty())
      plan_.notes.push_back(
          fmt::format("With these changes, a check is false in {}. `opengdd-lsp balance` then shows why.",
                      list_of(failing_checks, "and")));
  }

  void weigh(const std::vector<Regression>& regressions) {
    for (const Regression& regression : regressions) {
      if (regression.severity != Severity::Error) continue;
      if (!regression.is_of_record()) {
        plan_.new_errors.push_back(regression.headline());
        continue;
      }
      const Part* part = part_for(collection_of(regression.path));
      plan_.faults.push_back(part == nullptr ? fmt::format("{}: {}", regression.path, regression.message)
                                             : in_tab(part->tab, part->importer->fault_for(regression)));
    }
  }

  void take_results(Part& part) {
    ImportPlan& own = part.plan;
    const bool is_alone = parts_.size() == 1;
    const std::string prefix = is_alone ? "" : own.table + '.';
    for (const std::string& note : own.notes) plan_.notes.push_back(in_tab(is_alone ? "" : part.tab, note));
    for (const std::string& header : own.new_columns) plan_.new_columns.push_back(prefix + header);
    for (const auto& [field, shape] : own.new_fields) plan_.new_fields.emplace_back(prefix + field, shape);
    for (const ImportedRow& row : own.rows) plan_.rows.emplace_back(row).id.insert(0, prefix);
    for (const std::string& id : own.dropped_rows) plan_.dropped_rows.push_back(prefix + id);
    plan_.unchanged_rows += own.unchanged_rows;
    plan_.leaves_cells_behind = plan_.leaves_cells_behind || own.leaves_cells_behind;
    if (!is_alone) plan_.tabs.push_back(std::move(own));
  }

  Package& package_;
  Design design_;
  ImportOptions options_;
  CellReader reader_{design_};
  /// Each importer points into its part, so they must not move.
  std::deque<Part> parts_;
  ImportPlan plan_;
};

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
  auto tables = tables_in(Design(package), std::move(bytes), options);
  if (!tables) return {options.into, {tables.error().reason}};
  return ImportPlanner(package, options).plan(*std::move(tables));
}

Result<> check_nothing_to_import(Package& package, std::string bytes, ImportOptions options) {
  if (trim(bytes).empty()) return {};
  const Design design(package);
  if (is_workbook(bytes)) options.into.clear();
  auto tables = tables_in(design, std::move(bytes), options);
  const Failure foreign{"It holds something other than this table."};
  if (!tables) return foreign;
  for (auto& [table, sheet] : tables->sheets) {
    if (!sheet.origin && (!sheet.tab.empty() || (!sheet.is_laid_out_as_ours && sheet.rows.empty()))) return foreign;
    if (sheet.has_formulas) return Failure{"It has formulas, of which an import keeps only the results."};
    // An earlier release's sheet cannot tell its own edits from the design's.
    if (is_from_earlier_release(design, sheet)) return {};
    if (sheet.origin && find_table(design, sheet.origin->table)) table = sheet.origin->table;
  }
  options.is_previewed = true;
  const ImportPlan plan = ImportPlanner(package, options).plan(*std::move(tables));
  if (!plan.faults.empty()) return Failure{"It has edits that cannot be imported as they are."};
  if (plan.leaves_cells_behind) return Failure{"It has tabs, rows or columns that the design does not have."};
  std::vector<std::string> ids = plan.dropped_rows;
  std::ranges::transform(plan.rows, std::back_inserter(ids), &ImportedRow::id);
  if (ids.empty()) return {};
  return Failure{fmt::format("It has edits that were never imported, in {}.", list_of(ids, "and"))};
}

}  // namespace opengdd
