#pragma once

#include "core/sheet/pasting.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/gesture_checks.hpp"
#include "core/table/row_gestures.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {

inline constexpr std::string_view kArmory = R"(
  //- collections/arms/_collection.json
  {"record": {"name": {"type": "string", "required": true, "unique": true}, "hits": {"type": "integer"},
    "weight": {"type": "number"}, "smith": {"type": "link", "to": "smiths", "mirrored_by": "made"},
    "parts": {"type": "list", "of": {"arm": {"type": "link", "to": "arms"}, "count": {"type": "integer"}}}},
   "_columns": {"heft": "hits * weight"}, "_checks": {"light": "weight < 200"}}
  //- collections/arms/axe.json
  {"name": "Axe", "hits": 15, "weight": 0.1, "smith": "ada", "parts": [{"count": 2, "_why": "haft", "arm": "club"}]}
  //- collections/arms/bow.json
  {"name": "Bow", "hits": 1.0e1, "weight": 100.1}
  //- collections/arms/club.json
  {"name": "Club"}
  //- collections/smiths/_collection.json
  {"record": {"made": {"type": "link", "to": "arms", "many": true}}}
  //- collections/smiths/ada.json
  {"made": ["axe"]}
  //- collections/foes/rat.json
  {"hp": 12, "speed": 1.5}
  //- 03-content.md
  # Content

  It hits for `collections.arms.axe.hits`, at `dash.speed`.
  See `collections.smiths` and `collections.foes`.
  //- tuning.json
  {"values": {"dash.speed": 12, "gap.width": 3}, "ranges": {"dash.speed": [8, 20]}, "rules": {"far": "dash.speed > gap.width"}}
)";

/// Does gestures to one table. Each gives the reason when it is refused, and otherwise the table's rows.
class TableAtHand {
 public:
  explicit TableAtHand(std::string name) : name_(std::move(name)) {}

  TableLayout layout() const { return find_table(design(), name_).value(); }
  Design design() const { return fixture.package(); }

  std::string make(const Result<GestureChange>& made) {
    return made ? make(Result<Change>(made->change)) : made.error().reason;
  }
  std::string make(const Result<Change>& change) {
    if (!change) return change.error().reason;
    Result<> checked = seen ? check_against_seen(fixture.package(), name_, *change, *seen) : Result<>();
    if (checked) checked = check_written_values(fixture.package(), name_, *change);
    if (!checked) return checked.error().reason;
    fixture.apply(*change);
    Lines lines;
    for (const TableRow& row : rows_of(design(), layout())) {
      Lines cells;
      for (const TableColumn& column : layout().columns)
        cells.push_back(shown_text_of_cell(column, row.cells[cells.size()].value()));
      lines.push_back(join(cells, "|"));
    }
    return join(lines, "\n");
  }

  std::string type(const CellBlock& block, std::string_view text) {
    return make(type_into(design(), layout(), block, text));
  }

  std::string paste(const Paste& paste) { return make(paste_into(design(), layout(), paste)); }

  std::string json_of(const std::string& id) const { return value_of(design(), names::Record{name_, id}).as_json(); }

  /// From now on, gestures are checked against the table as it is now.
  void look() {
    seen = SeenRows{.is_whole_table = true};
    const TableLayout shown = layout();
    for (const TableRow& row : rows_of(design(), shown)) {
      for (std::size_t i = 0; i < row.cells.size(); ++i)
        seen->rows[row.id][shown.columns[i].name] = shown_text_of_cell(shown.columns[i], row.cells[i].value());
    }
  }

  Fixture fixture{kArmory};
  std::optional<SeenRows> seen;

 private:
  std::string name_;
};

}  // namespace opengdd::testing
