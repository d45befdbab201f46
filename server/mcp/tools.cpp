// Each tool reads its arguments, calls an operation and returns its result.

#include "core/export/brief/brief.hpp"
#include "server/mcp/tool.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/editing.hpp"
#include "server/operations/eval.hpp"
#include "server/operations/show.hpp"
#include "server/operations/tables.hpp"

namespace opengdd::mcp {
namespace {

using api::AnyValue;

/// Any JSON value, as it would be typed into a cell.
struct TypedValue {
  std::string text;
  static constexpr wire::ByHand kWire{"unknown"};
};

void from_json(const wire::Json& json, TypedValue& value) {
  if (!json.is_null()) value.text = json.is_string() ? json.get<std::string>() : json.dump();
}

using TypedValues = std::map<std::string, TypedValue>;

struct AnswerArguments {
  std::map<std::string, api::TypedAnswer> answers;
  WIRE(AnswerArguments,
       answers | kOptional | "Chooses a build, as in {\"difficulty\": \"hard\"}. Other questions take their defaults.");

  TypedPairs pairs() const { return api::pairs_of(answers); }
};

struct WritingArguments {
  bool dry_run = false;
  WIRE(WritingArguments, dry_run | kOptional | "Say what would change, and write nothing.");

  template <typename Outcome>
  Result<Outcome> carried_out(const Call& call, Result<Outcome> outcome) const {
    if (!outcome) return outcome;
    call.cancellation.poll();
    return carry_out(call.files, call.folder, *outcome, dry_run).map([&] { return *std::move(outcome); });
  }
};

struct NoArguments {
  static constexpr auto kWire = wire::object("NoArguments");
};

Result<api::Validation> validate_tool(const Call& call, const NoArguments& /*arguments*/) {
  while (call.folder.has_postponed_work()) {
    call.cancellation.poll();
    call.folder.update(Effort::OneSlice);
  }
  return validation_of(call.folder.package(), call.cancellation);
}

struct ShowArguments : AnswerArguments {
  std::string name;
  WIRE(ShowArguments, name | kOptional |
                          "As in dash.speed, collections.foes.bat, collections.foes.bat.hp, foes.hp, rules.fair, "
                          "difficulty.hard, AT-3, 02-mechanics.md or 02-mechanics.md#dash.")
      .extends<AnswerArguments>();
};

Result<api::Shown> show_tool(const Call& call, const ShowArguments& arguments) {
  return show(call.folder.package(), arguments.name, arguments.pairs(), call.cancellation);
}

struct SearchArguments {
  std::string query;
  WIRE(SearchArguments, query | "A word, a phrase or a part of a name, in any letter case. It is no pattern.");
};

Result<api::Matches> search_tool(const Call& call, const SearchArguments& arguments) {
  if (trim(arguments.query).empty())
    return Failure{"Give some words to look for. `show` without a name lists what there is."};
  return search(call.folder.package(), arguments.query);
}

struct EvalArguments : AnswerArguments {
  std::string text;
  NumbersByName suppose;
  bool sensitivity = false;
  std::optional<std::string> seek;
  WIRE(EvalArguments, text | "An expression, or a `table` line.",
       suppose | kOptional | "Numbers for keys or fields, in place of theirs. What follows from them follows.",
       sensitivity | kOptional | "Also list the keys that move the result.",
       seek | kOptional | "A key. The text is then a comparison, and `value` is the nearest number that makes it true.")
      .extends<AnswerArguments>();
};

Result<api::Evaluated> eval_tool(const Call& call, const EvalArguments& arguments) {
  const auto outcome = evaluate_request(
      call.folder.package(),
      {arguments.text, arguments.pairs(), arguments.suppose, arguments.sensitivity, arguments.seek}, call.cancellation);
  if (!outcome) return outcome.error();
  const api::Evaluated& report = outcome->report;
  if (report.fault && !report.cells) return Failure{report.fault->message + '\n' + report.fault->marked};
  return report;
}

struct TableArguments : AnswerArguments, RowQuery {
  std::string name;
  WIRE(TableArguments, name | "A collection, or tuning.",
       conditions | named("where") | kOptional | "Conditions that a row must meet, as in price > 10.",
       columns | kOptional | "By default all.",
       sort | kOptional | "A column. With a minus sign in front, the greatest come first.")
      .extends<AnswerArguments>();
};

struct TableAnswer {
  std::vector<AnyValue> rows;
  WIRE(TableAnswer, rows | "An object for each row, without the fields that it lacks.");
};

Result<TableAnswer> table_tool(const Call& call, const TableArguments& arguments) {
  const TypedPairs answers = arguments.pairs();
  const Design design(call.folder.package(), &answers);
  const auto json =
      check_answers(design, answers)
          .and_then([&] { return table_named(design, arguments.name); })
          .and_then([&](const TableLayout& layout) { return export_tables(design, layout.name(), arguments, "json"); });
  if (!json) return json.error();
  const Datum objects = Datum::parse(*json).value_or(Datum());
  TableAnswer answer;
  for (const Value& row : objects.value().items()) answer.rows.push_back(AnyValue::of(row));
  return answer;
}

struct SetArguments : AnswerArguments, WritingArguments {
  TypedValues values;
  TypedValues add;
  TypedValues remove;
  bool force = false;
  WIRE(SetArguments,
       values | kOptional |
           "New values by name: a key, ranges.KEY, a preset's number as QUESTION.OPTION.KEY, or a field as "
           "collections.C.RECORD.FIELD. Inside a list: FIELD[0].weight, or FIELD.LINKED-ID.weight. "
           "collections.C.RECORD takes an object of fields, and creates a record that is new. null clears a field.",
       add | kOptional | "By a list field's name: an entry, or a list of entries, to append.",
       remove | kOptional | "By a list field's name: the id that the entry links to, or its position as \"[0]\".",
       force | kOptional | "Write even what adds an error.")
      .extends<WritingArguments>()
      .extends<AnswerArguments>();
};

Result<api::SetOutcome> set_tool(const Call& call, const SetArguments& arguments) {
  SetRequest request{{}, arguments.pairs(), arguments.force};
  for (const auto& [name, value] : arguments.values) request.edits.push_back({name, value.text});
  for (const auto& [name, value] : arguments.remove)
    request.edits.push_back({name, value.text, ValueEdit::Kind::Remove});
  for (const auto& [name, value] : arguments.add) request.edits.push_back({name, value.text, ValueEdit::Kind::Add});
  if (request.edits.empty())
    return Failure{"Give `values`, `add` or `remove`, as in {\"values\": {\"dash.speed\": 14}}."};
  return arguments.carried_out(call, plan_set(call.folder.package(), request, call.cancellation));
}

struct RenameArguments : WritingArguments {
  std::string old_name;
  std::string new_name;
  bool free_text = false;
  WIRE(RenameArguments, old_name | named("old") | "Any name that `show` takes.",
       new_name | named("new") |
           "The new name, or its last part. A key takes its whole name, or run.* to rename its family. For a section, "
           "its title.",
       free_text | kOptional | "Also rename it in the free text of records and tests.")
      .extends<WritingArguments>();
};

Result<api::RenameOutcome> rename_tool(const Call& call, const RenameArguments& arguments) {
  return arguments.carried_out(
      call, plan_rename(call.folder.package(), arguments.old_name, arguments.new_name, arguments.free_text));
}

Result<api::FixOutcome> fix_tool(const Call& call, const WritingArguments& arguments) {
  return arguments.carried_out<api::FixOutcome>(call, plan_fix(call.folder.package(), call.cancellation));
}

struct SolveArguments : AnswerArguments {
  std::vector<std::string> locks;
  WIRE(SolveArguments, locks | kOptional | "Numbers to keep as they are.").extends<AnswerArguments>();
};

Result<api::Solved> solve_tool(const Call& call, const SolveArguments& arguments) {
  const Locks locks(arguments.locks.begin(), arguments.locks.end());
  return plan_solve(call.folder.package(), arguments.pairs(), locks, call.cancellation)
      .map([](const SolveOutcome& outcome) { return outcome.report; });
}

struct DiffArguments {
  std::string since = "HEAD";
  WIRE(DiffArguments, since | kOptional | "A git revision. By default HEAD, which gives what is not yet committed.");
};

Result<api::Review> diff_tool(const Call& call, const DiffArguments& arguments) {
  PackageLoader loader(call.files, call.terminal);
  return loader.load_since(arguments.since, call.folder.root())
      .and_then([](const ComparedPackages& packages) { return review_of(packages, true); })
      .map(review_report);
}

struct HandoffAnswer {
  std::string brief;
  std::vector<Excerpt> warnings;
  WIRE(HandoffAnswer, brief | "In Markdown.", warnings | "What the designer should settle before anyone builds.");
};

Result<HandoffAnswer> handoff_tool(const Call& call, const AnswerArguments& arguments) {
  const auto brief = brief_of(call.folder.package(), arguments.pairs());
  if (!brief) return brief.error();
  HandoffAnswer answer{write_brief_markdown(*brief)};
  answer.warnings.reserve(brief->warnings.size());
  for (const BriefWarning& each : brief->warnings)
    answer.warnings.push_back({std::string(each.place.file), each.place.line, each.message});
  return answer;
}

}  // namespace

std::vector<Tool> all_tools() {
  constexpr auto kReads = Tool::Effect::Reads;
  constexpr auto kWrites = Tool::Effect::Writes;
  return {
      Tool::of("validate", kReads, validate_tool,
               "Checks the design: its errors and warnings, the rules and checks that are false under any preset, and "
               "advice. Call it after you have edited a file."),
      Tool::of("show", kReads, show_tool,
               "Says what a name is: its value in a build and where that comes from, its range, its formula, and each "
               "sentence that uses it. It reads a chapter or a section too. Without a name, it outlines the package."),
      Tool::of("search", kReads, search_tool,
               "Finds the names, sentences and lines of the design that hold some words."),
      Tool::of("eval", kReads, eval_tool,
               "Computes a formula over the design, and writes nothing. It reads keys, figures, functions and records, "
               "as in sum(collections.foes where hp > 10, count * gold), or: table f in collections.foes: f.hp, f.hp / "
               "hero.hit. Use it to try numbers before you set them."),
      Tool::of("table", kReads, table_tool,
               "Lists a collection's records with their computed columns, or the tuning numbers."),
      Tool::of("set", kWrites, set_tool,
               "Changes numbers, fields and lists as one change. Followers, stored results and mirrored links go "
               "along. It refuses a number that has a formula, and what would add an error. Read `newlyFalse` for the "
               "checks that it breaks."),
      Tool::of("rename", kWrites, rename_tool,
               "Renames a key, a record, a field or any other name in every citation, link, rule and formula, and "
               "moves its file. It lists what is left in free text."),
      Tool::of("fix", kWrites, fix_tool,
               "Makes the safe fixes, such as syntax slips, missing mirrored links and stale followers, and lists what "
               "remains. It never invents a number."),
      Tool::of("solve", kReads, solve_tool,
               "Finds the least change of ranged and open numbers that makes every rule hold, or the rules that "
               "conflict. To keep it, give its `changes` to `set` as `values`."),
      Tool::of("diff", kReads, diff_tool,
               "Says how the design differs from a git revision of it, and which rules and checks are newly false."),
      Tool::of("handoff", kReads, handoff_tool,
               "Gives the builder's brief: the numbers to choose, the passages to decide, the contracts, and the tests "
               "that a build must pass."),
  };
}

}  // namespace opengdd::mcp
