#pragma once

// The parts that text_view.cpp chooses among.

#include "server/operations/views/text_view.hpp"

namespace opengdd::views {

using Style = ViewSpan::Style;

using Draw = Result<TextView>(const ViewContext& context, const ViewState& view);
/// One that belongs to a kind of view is called only in such a view.
using Act = Result<ViewOutcome>(const ViewContext& context, const ViewAction& action);
/// All that the last word of an argument could become, whatever has been typed of it.
using Suggest = std::vector<std::string>(const ViewContext& context, const ViewAction& action);

Draw draw_table;
Act show_table, open_cell, sort_table, filter_table, write_cells;
Suggest suggest_tables, suggest_columns, suggest_conditions;
ViewCompletion complete_cell(const ViewContext& context, const ViewAction& action);

Draw draw_balance;
Act show_balance, open_name, nudge_number, set_number, lock_number, solve_rules, choose_answers;
Suggest suggest_answers;
/// Such as "rule `reach`", for a number that is not set by hand.
std::optional<std::string> what_computes(const Design& design, std::string_view name);

Draw draw_eval;
Act show_eval;
Suggest suggest_formulas;

Draw draw_import;
Act show_import, toggle_pruning, write_import, export_file, export_code;

/// "difficulty=hard winter=long", or nothing under the default answers.
std::string describe_preset(const Design& design);
/// The first few, each on a line of its own.
std::string listed_under(std::string headline, std::vector<std::string> lines);
/// Where it starts.
inline std::size_t last_word_of(std::string_view argument) { return argument.find_last_of(" (,") + 1; }
std::vector<std::string_view> words_of(std::string_view argument);

}  // namespace opengdd::views
