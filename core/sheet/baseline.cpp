#include "core/sheet/baseline.hpp"

#include <algorithm>
#include <iterator>

#include "core/table/cell_text.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string text_in_design(const Design& design, const TableLayout& layout, const std::string& id,
                           const std::string& column) {
  const auto row = find_row(design, layout, id);
  const auto index = layout.index_of(column);
  return row && index ? stored_text(text_of_cell(layout.columns[*index], row->cells[*index].value())) : "";
}

}  // namespace

SheetBaseline::SheetBaseline(const Design& design, const TableLayout& layout, const Sheet& sheet,
                             const std::vector<std::string>& ids)
    : design_(design), layout_(layout), origin_(sheet.origin.value()) {
  // By the id inside each, since a sort may have left the origin's column behind, and a copied row takes it along.
  std::vector<std::string> former_ids(ids.size());
  for (std::size_t index = 0; index < ids.size(); ++index) {
    auto texts = read_origin_cell(origin_, sheet.rows[index].origin);
    if (!texts) continue;
    former_ids[index] = texts->front();
    if (former_ids[index] == ids[index] || !made_from_.contains(former_ids[index]))
      made_from_[former_ids[index]] = *std::move(texts);
  }
  for (std::size_t index = 0; index < ids.size(); ++index) {
    if (made_from_.contains(ids[index]) || !find_row(design, layout, ids[index])) continue;
    // The design renamed the row, and the sheet has followed.
    if (!former_ids[index].empty() && !find_row(design, layout, former_ids[index])) {
      made_from_[ids[index]] = made_from_[former_ids[index]];
    } else {
      unmarked_rows_.push_back(ids[index]);
    }
  }
}

void SheetBaseline::recall(ImportHistory history, const std::string& file, const SheetSays& says) {
  history_ = std::move(history);
  file_ = file;
  if (const auto earlier = earlier_file(says); earlier != file_) {
    std::erase_if(history_, [&](const PastImport& past) { return is_own(past); });
    for (std::size_t index = 0, count = history_.size(); index < count; ++index) {
      if (history_[index].origin == origin_.fingerprint && history_[index].file == earlier)
        history_.push_back({origin_.fingerprint, file_, history_[index].values, history_[index].kept_rows});
    }
  }
  const NetEdits all = net_edits_of(file_);
  for (std::size_t index = history_.size(); index-- > 0;) {
    if (!is_own(history_[index]) || history_[index].values.empty()) continue;
    if (!is_undone(history_[index], all)) break;
    if (!taken_back_ && history_[index].values.size() == 1) taken_back_ = history_[index].values.front();
    history_.erase(history_.begin() + static_cast<std::ptrdiff_t>(index));
  }
  edits_ = net_edits_of(file_);
  for (const PastImport& past : history_) {
    if (is_own(past)) kept_rows_.insert(past.kept_rows.begin(), past.kept_rows.end());
  }
  for (const std::string& id : unmarked_rows_) {
    if (!is_unchanged(find_row(design_, layout_, id).value())) unknown_rows_.insert(id);
  }
}

SheetBaseline::NetEdits SheetBaseline::net_edits_of(const std::string& file) const {
  NetEdits edits;
  for (const PastImport& past : history_) {
    if (past.origin != origin_.fingerprint || past.file != file) continue;
    for (const ImportedValue& value : past.values)
      edits.try_emplace({value.row, value.column}, value.before, "").first->second.second = value.after;
  }
  return edits;
}

/// Two people's sheets can have one origin, and one person's can come back under a new name. Their edits tell which.
std::optional<std::string> SheetBaseline::earlier_file(const SheetSays& says) const {
  const auto lasting_edits_of = [&](const std::string& file) {
    NetEdits edits = net_edits_of(file);
    std::erase_if(edits, [](const auto& edit) { return edit.second.first == edit.second.second; });
    return edits;
  };
  const auto is_dropped = [&](const auto& edit) {
    return says(edit.first.first, edit.first.second, edit.second.first).value_or(false);
  };
  const auto is_carried = [&](const auto& edit) {
    return says(edit.first.first, edit.first.second, edit.second.second).value_or(false);
  };
  if (std::ranges::any_of(history_, [&](const PastImport& past) { return is_own(past); })) {
    const NetEdits edits = lasting_edits_of(file_);
    if (edits.size() < 2 || !std::ranges::all_of(edits, is_dropped) || !has_edit_outside(edits, says)) return file_;
  }
  std::set<std::string> tried{file_};
  for (auto past = history_.rbegin(); past != history_.rend(); ++past) {
    if (past->origin != origin_.fingerprint || !tried.insert(past->file).second) continue;
    const NetEdits edits = lasting_edits_of(past->file);
    if (std::ranges::count_if(edits, is_carried) > std::ranges::count_if(edits, is_dropped)) return past->file;
  }
  return std::nullopt;
}

bool SheetBaseline::has_edit_outside(const NetEdits& edits, const SheetSays& says) const {
  for (const auto& [id, texts] : made_from_) {
    for (std::size_t index = 1; index < texts.size(); ++index) {
      const std::string& column = origin_.columns[index];
      if (!edits.contains({id, column}) && !says(id, column, texts[index]).value_or(true)) return true;
    }
  }
  return false;
}

/// None of its edits is left, and one at least has gone back to what it was.
bool SheetBaseline::is_undone(const PastImport& past, const NetEdits& edits) const {
  bool has_gone_back = false;
  for (const ImportedValue& value : past.values) {
    if (value.before == value.after) continue;
    const std::string now = text_in_design(design_, layout_, value.row, value.column);
    if (now == value.after) return false;
    has_gone_back = has_gone_back || now == value.before || now == edits.at({value.row, value.column}).first;
  }
  return has_gone_back;
}

bool SheetBaseline::has_row(const std::string& id) const {
  const auto edit = edits_.find({id, layout_.columns[0].name});
  return edit == edits_.end() ? made_from_.contains(id) : !edit->second.second.empty();
}

std::optional<std::string> SheetBaseline::text_of(const std::string& id, const std::string& column) const {
  const auto row_edit = edits_.find({id, layout_.columns[0].name});
  if (row_edit != edits_.end() && row_edit->second.second.empty()) return "";
  if (const auto edit = edits_.find({id, column}); edit != edits_.end()) return edit->second.second;
  if (const auto texts = made_from_.find(id); texts != made_from_.end()) {
    const auto index = index_among(column, origin_.columns);
    return index ? texts->second[*index] : "";
  }
  if (row_edit != edits_.end()) return "";
  return unknown_rows_.contains(id) ? std::nullopt : std::optional(text_in_design(design_, layout_, id, column));
}

bool SheetBaseline::is_unchanged(const TableRow& row) const {
  RowTexts texts = texts_of_row(layout_, row);
  for (auto& [column, text] : texts) {
    const auto edit = edits_.find({row.id, column});
    if (edit == edits_.end()) continue;
    if (text != edit->second.second) return false;
    text = edit->second.first;
  }
  const bool was_added = std::ranges::all_of(texts, [](const auto& cell) { return cell.second.empty(); });
  return was_added || origin_.rows.contains(row_fingerprint(texts));
}

bool SheetBaseline::was_taken_back(const ImportedValue& value) const {
  return taken_back_ && taken_back_->row == value.row && taken_back_->column == value.column &&
         taken_back_->after == value.after;
}

ImportHistory SheetBaseline::history_with(std::vector<ImportedValue> values, std::vector<std::string> kept_rows) const {
  ImportHistory history = history_;
  if (!values.empty() || !kept_rows.empty())
    history.push_back({origin_.fingerprint, file_, std::move(values), std::move(kept_rows)});
  return history;
}

}  // namespace opengdd
