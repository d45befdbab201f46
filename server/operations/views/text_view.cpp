#include "server/operations/views/text_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/model/questions.hpp"
#include "core/text/explanation.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"
#include "server/operations/views/views.hpp"

namespace opengdd {
namespace views {
namespace {

using enum ViewState::Kind;

struct KnownAction {
  std::string_view name;
  /// Nothing for one that can be taken anywhere.
  std::optional<ViewState::Kind> kind;
  Act* act = nullptr;
  Suggest* suggest = nullptr;
};

/// For a view that has no text of its own to write.
Result<ViewOutcome> write_nothing(const ViewContext& /*context*/, const ViewAction& /*action*/) {
  return ViewOutcome{.is_written = true};
}

constexpr auto kActions = std::to_array<KnownAction>({
    {"table", {}, show_table, suggest_tables},
    {"balance", {}, show_balance},
    {"answer", {}, choose_answers, suggest_answers},
    {"eval", {}, show_eval, suggest_formulas},
    {"import", {}, show_import, suggest_tables},
    {"export", {}, export_file, suggest_tables},
    {"export-code", {}, export_code},
    {"open", Table, open_cell},
    {"sort", Table, sort_table, suggest_columns},
    {"filter", Table, filter_table, suggest_conditions},
    {"write", Table, write_cells},
    {"open", Balance, open_name},
    {"raise", Balance, nudge_number},
    {"lower", Balance, nudge_number},
    {"set", Balance, set_number},
    {"lock", Balance, lock_number},
    {"solve", Balance, solve_rules},
    {"prune", Import, toggle_pruning},
    {"write", Import, write_import},
    {"write", {}, write_nothing},
});

const KnownAction* find_action(const ViewAction& action) {
  const auto* found = std::find_if(kActions.data(), kActions.data() + kActions.size(), [&](const KnownAction& each) {
    return each.name == action.action && (!each.kind || (action.view && action.view->kind == each.kind));
  });
  return found == kActions.data() + kActions.size() ? nullptr : found;
}

}  // namespace

std::string describe_preset(const Design& design) {
  std::vector<std::string> words;
  for (const auto& [question, answer] : answers_in_force(design))
    words.push_back(fmt::format("{}={}", question, answer));
  return one_line(join(words, " "));
}

std::string listed_under(std::string headline, std::vector<std::string> lines) {
  constexpr std::size_t kMostLines = 8;
  if (lines.size() > kMostLines) {
    const std::size_t left_out = lines.size() - kMostLines + 1;
    lines.resize(kMostLines);
    lines.back() = fmt::format("and {} more", left_out);
  }
  return Explanation{std::move(headline), std::move(lines)}.text();
}

std::vector<std::string_view> words_of(std::string_view argument) {
  std::vector<std::string_view> words = split(argument, ' ');
  std::erase(words, "");
  return words;
}

}  // namespace views

void TextView::add_line(std::string_view line, std::optional<ViewSpan::Style> style) {
  const std::string shown = one_line(line);
  text.append(shown).append("\n");
  ++lines;
  if (style) highlight({0, shown.size()}, *style);
}

void TextView::highlight(Span span, ViewSpan::Style style) {
  if (!span.empty()) highlights.push_back({lines - 1, span.begin, span.end, style});
}

std::string_view ViewAction::line_at(std::size_t line) const {
  std::string_view rest = text;
  for (; line > 0 && !rest.empty(); --line) rest = after(rest, '\n');
  return before(rest, '\n');
}

std::optional<std::size_t> ViewContext::offset_of(const ViewAction& action) const {
  if (action.view) return std::nullopt;
  return file.buffer.offset_of({action.cursor.first, action.cursor.second}, ColumnUnit::Bytes);
}

Result<TextView> draw_view(const ViewContext& context, const ViewState& view) {
  constexpr std::array kByKind{views::draw_table, views::draw_balance, views::draw_import, views::draw_eval};
  auto drawn = kByKind.at(static_cast<std::size_t>(view.kind))(context, view);
  const std::string preset = view.kind == ViewState::Kind::Import ? "" : views::describe_preset(context.design);
  if (drawn) drawn->summary = one_line((preset.empty() ? "" : preset + " · ") + drawn->summary);
  return drawn;
}

Result<ViewOutcome> act_in_view(const ViewContext& context, const ViewAction& action) {
  const views::KnownAction* known = views::find_action(action);
  if (known == nullptr) return Failure{fmt::format("There is nothing to {} here.", shortened(action.action))};
  return known->act(context, action);
}

ViewCompletion complete_in_view(const ViewContext& context, const ViewAction& action) {
  if (!action.argument)
    return action.view && action.view->kind == ViewState::Kind::Table ? views::complete_cell(context, action)
                                                                      : ViewCompletion();
  const views::KnownAction* known = views::find_action(action);
  ViewCompletion completion;
  if (known == nullptr || known->suggest == nullptr) return completion;
  const std::string_view typed = *action.argument;
  const std::size_t last_word = views::last_word_of(typed);
  for (const std::string& word : known->suggest(context, action)) {
    if (word.starts_with(typed.substr(last_word)))
      completion.items.push_back(std::string(typed.substr(0, last_word)) + word);
  }
  if (known->act == views::show_table) {
    ViewAction bare = action;
    bare.argument.reset();
    if (const auto outcome = views::show_table(context, bare); outcome && outcome->view)
      completion.usual = outcome->view->subject;
  }
  return completion;
}

}  // namespace opengdd
