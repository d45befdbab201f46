#include "core/balance/wording.hpp"
#include "core/export/brief/brief.hpp"
#include "core/export/code/identifiers.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/rich_text.hpp"
#include "core/text/range.hpp"

namespace opengdd {
namespace {

std::string value_in_words(const Value& value) {
  return value.is_text() ? value.text() : value.as_json(readable_json(0));
}

std::string at_line(const SourceLine& place) {
  return fmt::format("({}:{})", place.file.empty() ? "." : place.file, place.line);
}

/// Each line is escaped as a whole, so that no part of it can open inline code that another closes.
class BriefPage {
 public:
  std::string write(const Brief& brief) && {
    heading(1, fmt::format("{} {}: the builder's brief", brief.title, brief.version));
    paragraph(
        fmt::format("Read every chapter, and build what it says exactly as written. This brief lists what is left "
                    "to you, and how the build is tested. Each choice that a player could notice must fit the "
                    "fantasy block of {}.",
                    kOverviewFile));
    section("Not ready", "For the designer to settle before anyone builds.", brief.warnings);
    section("Numbers to choose",
            "Choose each with `--set KEY=NUMBER`, and load it from `opengdd-lsp export`. Safe values keep every rule "
            "true while the other numbers stay as they are.",
            brief.numbers);
    section("Checks", "Each must stay true with the numbers that you choose, and one in a collection for every record.",
            brief.checks);
    section("Questions", "Answer each with `--answer ID=VALUE`. One that is not answered takes its default.",
            brief.questions);
    section("Passages to decide", "You decide a delegated passage, and a personalized one follows its answer.",
            brief.passages);
    section("Contracts", "Each binds the build as a chapter does.", brief.contracts);
    section("Acceptance tests",
            "Put each test's name into the name of a test case of yours. `opengdd-lsp build-record` then reads their "
            "results.",
            brief.tests);
    return text_.str() + '\n';
  }

 private:
  void heading(std::size_t level, std::string_view title) { text_.heading(level).prose(title); }
  void item(std::string_view text, std::size_t depth = 0) { text_.item(depth).prose(text); }

  void paragraph(std::string_view text) {
    if (!trim(text).empty()) text_.paragraph().prose(text);
  }

  template <typename Item>
  void section(std::string_view title, std::string_view introduction, const std::vector<Item>& items) {
    if (items.empty()) return;
    heading(2, title);
    paragraph(introduction);
    for (const Item& each : items) add(each);
  }

  void add(const BriefWarning& warning) { item(fmt::format("{} {}", warning.message, at_line(warning.place))); }

  void add(const BriefNumber& number) {
    heading(3, in_backticks(number.key));
    std::string facts = number.is_open ? "Open" : "Ranged";
    if (number.must_be_whole) facts += ", and whole";
    if (number.range) facts += ", from " + describe_range(*number.range);
    facts += number.written ? fmt::format(". The designer's {} is {}", number.is_open ? "guess" : "value",
                                          format_readable(*number.written, Digits::Full))
                            : ". There is no guess, so a build must choose it";
    paragraph(fmt::format("{}. {}", facts, at_line(number.place)));
    paragraph(number.description);
    item(describe_safe_values(number.safe));
    for (const std::string& follower : number.ranged_followers)
      item(
          fmt::format("`{}` follows from it. If you move this number, set that one to what its rule gives.", follower));
    if (!number.checks.empty()) item(fmt::format("Checks that read it: {}.", list_of(number.checks, "and")));
    for (const CitingSentence& target : number.targets)
      item(fmt::format("{} {}", target.text, at_line(SourceLine::of(target.place))));
    for (const RuleEntry& rule : number.rules)
      item(fmt::format("Rule {}: `{}` {}", rule.name, rule.rule->line, at_line(SourceLine::of(rule.name_place))));
  }

  void add(const BriefCheck& check) {
    const std::string owner = check.collection.empty() ? "" : fmt::format(", in `collections.{}`", check.collection);
    item(fmt::format("{}{}: `{}` {}", check.name, owner, check.line, at_line(check.place)));
    if (check.skipped > 0)
      item(fmt::format("It skips {}, for lack of a field or a guess.", count_of(check.skipped, "record")), 1);
  }

  void add(const BriefQuestion& each) {
    const Question& question = each.question;
    heading(3, fmt::format("`{}`: {}", question.id, question.prompt));
    paragraph(fmt::format("This build's answer: {}. The default: {}. {}", value_in_words(each.answer.value()),
                          value_in_words(question.default_answer), at_line(SourceLine::of(question.place))));
    paragraph(question.notes);
    if (!question.key.empty()) item(fmt::format("It sets `{}`.", question.key));
    for (const Option& option : question.options) {
      item(fmt::format("`{}`: {}", option.id, option.label));
      if (!option.notes.empty()) item(option.notes, 1);
      for (const Setter& set : option.sets)
        item(fmt::format("`{}` = {}", set.key, format_readable(set.number, Digits::Full)), 1);
    }
  }

  void add(const BriefPassage& each) {
    std::string title =
        each.passage.tag == Tag::Kind::Delegated
            ? "Delegated"
            : fmt::format("Personalized by `{}`, answered {}", each.passage.id, value_in_words(each.answer.value()));
    if (!each.ruleset.empty()) title += fmt::format(", in the ruleset `{}`", each.ruleset);
    heading(3, fmt::format("{} {}", title, at_line(SourceLine::of(each.passage.place))));
    text_.quote(each.passage.text);
  }

  void add(const BriefContract& each) {
    const Contract& contract = each.contract;
    heading(3, fmt::format("`contracts.{}` {}", contract.id, at_line(each.place)));
    const std::string_view no_tests =
        each.lacks_its_pack ? "Its tests are missing, with its pack." : "It has no tests of its own.";
    paragraph(
        fmt::format("{} {}", contract.summary, contract.is_checked ? "Its tests are among those below." : no_tests));
    for (const std::string_view line : each.mechanism) item(line);
    for (const BriefContract::Choice& choice : each.choices) {
      if (choice.meaning.empty()) continue;
      item(choice.answer.empty() ? choice.meaning
                                 : fmt::format("{} `{}`: {}", choice.asks, choice.answer, choice.meaning));
    }
    for (const ContractValue& value : contract.values) {
      item(fmt::format("`contracts.{}.{}` = {}. {}", contract.id, value.id,
                       value.number ? format_readable(*value.number, Digits::Full) : "nothing yet", value.description));
    }
    for (const BriefContract::RowSet& set : each.row_sets) {
      item(fmt::format("`{}` has {}. {}", set.id, count_of(set.rows.value().items().size(), "row"), set.meaning));
      for (const Value& row : set.rows.value().items()) item(value_in_words(row), 1);
    }
  }

  void add(const Test& test) {
    const std::string_view stage = test.is_generated ? "From the contracts" : std::string_view(test.stage);
    if (std::exchange(stage_, stage) != stage) heading(3, stage.empty() ? "For the whole build" : stage);
    item(fmt::format("{} {}", test.title, at_line(SourceLine::of(test.place))));
    const Datum body = Datum::without_notes(test.body);
    for (const Value& field : body.value().members()) {
      for (const Value& step : field.is_list() ? field.items() : std::vector{field})
        item(fmt::format("{}: {}", field.name(), value_in_words(step)), 1);
    }
    if (!test.text.empty()) item(test.text, 1);
  }

  RichText text_{Markup::Markdown, kNotFound};
  std::optional<std::string_view> stage_;
};

}  // namespace

std::string write_brief_markdown(const Brief& brief) { return BriefPage().write(brief); }

}  // namespace opengdd
