#include <algorithm>
#include <array>

#include "core/compute/judgements.hpp"
#include "core/ide/formulas/cursor.hpp"
#include "core/ide/formulas/describe.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/ide/formulas/typing.hpp"
#include "core/ide/hover/describe.hpp"
#include "core/model/occurrences.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void describe_chart(Chart chart, RichText& text) {
  constexpr int kWidth = 420;
  constexpr std::size_t kMostRows = 20;
  constexpr std::size_t kMostColumns = 8;
  const bool is_drawn = chart.kind == ChartKind::Lines || chart.kind == ChartKind::Chances;
  const std::string size = fmt::format("It has {} and {}. `opengdd-lsp eval` shows them all.",
                                       count_of(chart.rows.size(), "row"), count_of(chart.columns.size(), "column"));
  const bool is_cut = !is_drawn && (chart.rows.size() > kMostRows || chart.columns.size() > kMostColumns);
  if (is_cut) {
    chart.rows.resize(std::min(chart.rows.size(), kMostRows));
    chart.columns.resize(std::min(chart.columns.size(), kMostColumns));
    chart.cells.resize(chart.rows.size());
    for (auto& row : chart.cells) row.resize(chart.columns.size());
  }
  if (is_plot(chart) && text.shows_pictures()) {
    text.picture(chart_svg(chart, kWidth, "#888"));
  } else {
    const std::string drawing = chart_text(chart);
    text.drawing(before_last(drawing, '\n'));
  }
  if (is_cut) text.paragraph().sentence(size);
}

/// `shown` is what stands for the formula above its arithmetic.
void describe_result(const Build& build, const FormulaLine& line, const Record* record, std::string shown,
                     RichText& text) {
  const Evaluation result = build.evaluate(line, record);
  const std::string value = result.text(result.outcomes ? Digits::Brief : Digits::Full);
  std::optional<Chart> chart = result.chart;
  if (result.outcomes && record == nullptr && line.role != FormulaRole::Check)
    chart = build.evaluate(build.ask("plot " + (line.name.empty() ? line.text() : line.name))).chart;
  if (!result.lack && !result.chart) {
    for (const std::string& step : {build.arithmetic_of(line, record), value}) {
      if (!step.empty() && !shown.ends_with("= " + step) && shown != step) shown += "\n= " + shortened(step, 400);
    }
    if (result.text() != value) shown += " ≈ " + result.text();
  }
  // An editor's hover is short, and a view needs the room.
  if (!result.chart) text.block(shown);
  if (result.lack) text.paragraph().sentence(fmt::format("It has no result, since {}.", result.lack->reason));
  if (result.rests_on_guess) text.paragraph().text("It rests on a guess.");
  if (chart) describe_chart(std::move(*chart), text);
}

void describe_over_records(const Build& build, const FormulaLine& line, const std::string& shown, RichText& text) {
  const ColumnSummary column = summarize_column(build, line);
  text.block(shown).paragraph();
  text.text(column.results == 0 ? "No record has a result."
                                : fmt::format("Over {}: {}.", count_of(column.results, "record"), column.brief));
  if (column.lacks > 0)
    text.paragraph().sentence(
        fmt::format("No result for {}, such as {}.", count_of(column.lacks, "record"), column.first_lack));
}

void describe_tally(const Build& build, const FormulaLine& check, const std::string& shown, RichText& text) {
  const CheckTally tally = tally_of(build, check);
  text.block(shown).paragraph().text(fmt::format("It holds for {}.", count_of(tally.held, "record")));
  if (!tally.failures.empty()) text.text(fmt::format(" It is false for {}:", tally.failures.size()));
  text.items(
      tally.failures,
      [&](const CheckFailure& failure) { text.code(failure.record).text(": ").sentence(failure.judgement.reason()); },
      10);
  if (!tally.skipped.empty()) text.paragraph().sentence(tally.skipping_words());
  if (tally.fault) text.paragraph().sentence(tally.fault_words());
}

void describe_verdict(const Build& build, const FormulaLine& check, const std::string& shown, RichText& text) {
  const Judgement judgement = build.judge(check);
  const std::string numbers = build.arithmetic_of(check);
  text.block(is_one_of(numbers, {"", "true", "false"}) ? shown : shown + '\n' + numbers).paragraph();
  if (judgement.holds()) {
    text.text(judgement.rests_on_guess ? "It holds with the guesses." : "It holds.");
  } else {
    text.sentence(
        fmt::format("It {}: {}.", judgement.fails() ? "does not hold" : "cannot be checked", judgement.reason()));
  }
}

void describe_evaluation(const Design& design, const FormulaLine& line, const Record* record, const std::string& shown,
                         RichText& text) {
  const Build& build = default_build(design);
  const bool is_check = line.role == FormulaRole::Check;
  describe_in_time(design, kStepsForHover, text, [&] {
    if (line.collection.empty() || record != nullptr) {
      is_check ? describe_verdict(build, line, shown, text) : describe_result(build, line, record, shown, text);
    } else {
      is_check ? describe_tally(build, line, shown, text) : describe_over_records(build, line, shown, text);
    }
  });
}

/// Whether a part means the same when it is asked alone: it reads no local from around it, and nothing is supposed.
bool stands_alone(const FormulaLine& line, Span part) {
  for (NodeId id = 0; id < line.syntax.nodes.size(); ++id) {
    const FormulaNode& call = line.syntax[id];
    const auto supposes = [&](NodeId child) {
      return line.syntax[child].kind == FormulaNode::Kind::Binding && line.meanings[child].local == kNoLocal;
    };
    if (call.span.covers(part) && call.span != part && std::ranges::any_of(call.children, supposes)) return false;
  }
  return std::ranges::none_of(line.mentions, [&](const FormulaMention& mention) {
    const bool is_of_record = mention.local == 0 && !line.collection.empty();
    return part.covers(mention.span) && mention.local != kNoLocal && !is_of_record &&
           (!part.covers(line.locals[mention.local].scope) || line.locals[mention.local].scope == part);
  });
}

/// False when the part has no value of its own.
bool describe_value_of(const Design& design, const FormulaLine& line, Span part, RichText& text) {
  if (!stands_alone(line, part)) return false;
  const bool reads_record = std::ranges::any_of(
      line.mentions, [&](const FormulaMention& mention) { return part.covers(mention.span) && mention.local == 0; });
  const FormulaLine& asked = default_build(design).ask(line.syntax.words_of(part), reads_record ? line.collection : "");
  if (asked.is_sound()) describe_evaluation(design, asked, nullptr, asked.text(), text);
  return asked.is_sound();
}

void describe_local(const FormulaLine& line, const FormulaLocal& local, RichText& text) {
  const auto maker = std::ranges::find(line.syntax.nodes, local.declared, &FormulaNode::mark);
  text.code(local.name.empty() ? "this" : local.name);
  if (local.declared.empty()) {
    text.text(" is the record that the line is computed for");
  } else if (maker == line.syntax.nodes.end()) {
    text.text(" is a parameter of ").code(signature_of(line));
  } else {
    text.text(maker->kind == FormulaNode::Kind::List ? " is each item of " : " names ")
        .code(line.syntax.words_of(maker->children.front()));
  }
  const std::string type = words_for(local.type);
  text.text(type.empty() ? "." : ": " + type + '.');
}

void describe_mention(const Design& design, const FormulaLine& line, const FormulaMention& mention, RichText& text) {
  const NodeId around = node_around(line.syntax, mention.span).value_or(0);
  const FormulaNode& node = line.syntax[around];
  if (const BuiltinFunction* builtin = line.meanings[around].builtin) {
    text.code(signature_of(*builtin)).paragraph().text(builtin->description);
    describe_value_of(design, line, node.span, text);
    return;
  }
  const auto name = name_of(mention);
  if (!name || !is_declared(design, *name)) return;
  const bool is_member = mention.kind == FormulaMention::Kind::Field || mention.kind == FormulaMention::Kind::Column;
  // What is read here comes before what holds everywhere.
  if (node.kind == FormulaNode::Kind::Call) {
    describe_value_of(design, line, node.span, text);
  } else if (is_member && mention.span.begin > node.span.begin) {
    describe_value_of(design, line, {node.span.begin, mention.span.end}, text);
  }
  describe_name(design, *name, text.paragraph());
}

}  // namespace

void describe_formula(const Design& design, const FormulaLine& line, RichText& text, const Record* record) {
  if (const std::string comment = comment_of(design, line); !comment.empty()) text.paragraph().text(comment);
  const std::string shown = line.syntax.words();
  if (line.is_sound() && line.role != FormulaRole::Function)
    return describe_evaluation(design, line, record, shown, text);
  text.block(shown);
  if (!line.is_sound()) text.paragraph().sentence(line.fault + '.');
}

void describe_formulas_reading(const Design& design, const Name& name, RichText& text) {
  constexpr std::size_t kMostListed = 10;
  std::vector<const FormulaLine*> readers;
  for (const Occurrence& use : occurrences_of(design, name)) {
    const auto formula =
        use.use && use.use != Use::Prose ? formula_at(design, *use.file, use.span.begin) : std::nullopt;
    if (formula && formula->mark().in_file() != use.span && (readers.empty() || readers.back() != formula->line))
      readers.push_back(formula->line);
  }
  if (!readers.empty()) text.paragraph().text("Formulas that read it:");
  const Build& build = default_build(design);
  const auto describe = [&](const FormulaLine* line) {
    text.code(line->is_view() ? shortened(line->text(), 60) : line->name);
    if (!line->collection.empty()) text.text(" of ").code(line->collection);
    std::string result;
    build.within(kStepsForLabel, [&] { result = brief_result(build, *line); });
    if (!result.empty())
      text.text(line->collection.empty() && line->role == FormulaRole::Figure ? " " : ": ").text(result);
  };
  text.items(readers, describe, kMostListed);
}

Span describe_formula_part(const Design& design, const FormulaLine& line, std::size_t offset, RichText& text) {
  const FormulaToken* token = token_at(line.syntax, offset);
  const FormulaMention* mention = mention_at(line, offset);
  if (const FormulaLocal* local = local_at(line, offset)) {
    describe_local(line, *local, text);
    return mention == nullptr ? local->declared : mention->span;
  }
  // `collections.` is no mention of its own.
  if (mention == nullptr && token != nullptr && token->kind == FormulaToken::Kind::Name)
    mention = mention_at(line, std::min<std::size_t>(line.text().find('.', offset), token->span.end - 1) + 1);
  if (mention != nullptr) {
    describe_mention(design, line, *mention, text);
    return mention->span;
  }
  const Span word = token == nullptr ? Span::at(offset) : token->span;
  const bool starts_view = line.is_view() && line.is_sound() && token == line.syntax.tokens.data();
  if (token != nullptr && token->kind == FormulaToken::Kind::Keyword && !starts_view)
    text.sentence(help_for_keyword(word.in(line.text())));
  // A number, or a part that depends on what is around it, is shown with the nearest that does not.
  for (const FormulaNode& node : line.syntax.nodes) {
    const bool is_whole = !line.is_view() && node.span == line.syntax.result().span;
    if (!is_whole && node.span.covers(word) && !node.children.empty() &&
        describe_value_of(design, line, node.span, text))
      return node.span;
  }
  describe_formula(design, line, text);
  return {0, line.text().size()};
}

std::string_view help_for_keyword(std::string_view word) {
  static constexpr auto kHelp = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"check", "A promise. A false one is advice on its line."},
      {"table", "`table LIST: a, b` has a row for each item. `table LIST, LIST: a` is a grid."},
      {"plot", "`plot LIST: a, b` draws lines or bars, and `plot ROLL` a roll's chances."},
      {"in", "`name in list` names each item."},
      {"to", "`1 to 20` lists the whole numbers, with both ends."},
      {"where", "`list where test` keeps the items for which the test is true."},
      {"by", "`list by number` sorts the items, least first."},
      {"and", "True when both sides are."},
      {"or", "True when either side is."},
      {"not", "True when what follows is false."},
      {"this", "The record that the line is computed for."},
  });
  const auto* const found =
      std::find_if(kHelp.data(), kHelp.data() + kHelp.size(), [&](const auto& help) { return help.first == word; });
  return found == kHelp.data() + kHelp.size() ? "" : found->second;
}

std::string words_for(const FormulaType& type) {
  if (type.is_roll) return "a roll";
  if (type.kind == FormulaType::Kind::Unknown) return "";
  if (type.kind != FormulaType::Kind::Record || type.owners.empty()) return std::string(words_for(type.kind));
  return fmt::format("{} of {}", contains(type.owners.front(), ".") ? "an item" : "a record",
                     join(type.owners, " or "));
}

void describe_in_time(const Design& design, std::size_t steps, RichText& text, const std::function<void()>& describe) {
  if (!default_build(design).within(steps, describe))
    text.paragraph().sentence("It takes too long to work out for a hover. `opengdd-lsp eval` gives it.");
}

}  // namespace opengdd
