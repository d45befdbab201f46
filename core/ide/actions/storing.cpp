#include <algorithm>

#include "core/ide/actions/providers.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/row_edits.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"

namespace opengdd {
namespace {

/// Whether a build can get another result than the designer sees, so that only an open number can hold it.
bool varies_by_build(const Design& design, const FormulaLine& line) {
  return std::ranges::any_of(default_build(design).inputs_of(line).keys, [&](const std::string& key) {
    const TuningNumber* number = find_key(design, key);
    const bool is_guess = number != nullptr && number->is_open && !default_build(design).read(key).is_computed();
    return is_guess || !assignments_of(design, key).empty();
  });
}

std::optional<Change> store_figure(Editor& editor, const FormulaLine& figure, bool is_open) {
  const auto number = default_build(editor.design()).evaluate(figure).number();
  if (!number) return std::nullopt;
  return add_entries(editor, is_open ? Table::Open : Table::Values,
                     {{figure.name, is_open ? "null" : format_number(as_stored(*number))}});
}

std::optional<Change> store_column(Editor& editor, const FormulaLine& column, bool is_open) {
  const Design& design = editor.design();
  const auto collection = find_collection(design, column.collection);
  if (!collection || collection->schema == nullptr) return std::nullopt;
  RowEdits edits;
  for (const Record& record : records_of(design, *collection)) {
    const auto number = default_build(design).evaluate(column, &record).number();
    if (number) edits.rows.push_back({std::string(record.id), {{column.name, as_stored(*number)}}});
  }
  if (edits.rows.empty()) return std::nullopt;
  Datum field = Datum::group({{"type", "number"}});
  if (is_open) field.add("open", true);
  Result<Change> change = edit_schemas(editor, {{column.collection, "record", column.name, field}});
  const Result<Change> values = is_open ? Change() : edit_records(editor, {{column.collection, edits}});
  return change && values ? std::optional(change->add(*values)) : std::nullopt;
}

}  // namespace

void offer_storing(ActionList& actions, const Finding& finding, const Code& code) {
  const Design& design = actions.design();
  const FormulaLine* line = code == Code::ProseCitationDangling ? formula_for(design, finding.place.text()) : nullptr;
  if (line == nullptr || !line->is_sound() || keeping_of(design, *line) != Keeping::Shown) return;
  const bool is_open = varies_by_build(design, *line);
  const std::string title =
      is_open ? fmt::format("Make `{}` an open number, which each build computes", line->name)
              : fmt::format("Store `{}` in {}", line->name, line->collection.empty() ? kTuningFile : "each record");
  default_build(design).within(kStepsForHover, [&] {
    actions.fix(finding, title,
                (line->collection.empty() ? store_figure : store_column)(actions.editor(), *line, is_open));
  });
}

}  // namespace opengdd
