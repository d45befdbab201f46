#include "core/format/build_record/record.hpp"

#include <map>
#include "core/format/collections/schema.hpp"
#include "core/format/contracts/citations.hpp"
#include "core/format/members.hpp"
#include "core/format/personalization.hpp"
#include "core/format/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/index/check.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/syntax/rule_arithmetic.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// The number that an answer gives a key, and the id of its question.
struct AnsweredNumber {
  double number = 0;
  std::string_view question;
};

void check_recorded_number(Check& check, const JsonValue& question, const JsonValue& answer) {
  const std::string& key = question["sets"].string;
  const auto range = is_source_readable(check, kTuningFile) ? range_of(check, key) : std::nullopt;
  if (!range || range->contains(answer.number)) return;
  check.report(Code::BuildAnswerRejected, answer.span, "{}", outside_range_message(answer.number, key, *range))
      .note(check.place_of(kRange, key), "the range is set here");
}

void check_recorded_choice(Check& check, const JsonValue& question, const JsonValue& answer) {
  const std::vector<std::string_view> ids = option_ids(question);
  if (is_among(answer.string, ids)) return;
  check
      .report(Code::BuildAnswerOption, answer.mark(), "The answer must be the id of one of the options: {}.",
              list_of(ids, "or"))
      .suggest(nearest_of(ids, answer.string));
}

void check_recorded_answer(Check& check, const JsonValue& question, const JsonValue& answer) {
  const bool wants_number = question["type"].is("number");
  if (wants_number ? !answer.is_number() : !answer.is_string()) {
    Finding& finding =
        check.report(Code::BuildAnswerType, answer.mark(), "The answer to `{}` must be {}, but it is {}.",
                     shortened(answer.key), wants_number ? "a number" : "text in double quotes", describe_json(answer));
    if (wants_number) offer_unquoted_number(finding, answer);
  } else if (wants_number) {
    check_recorded_number(check, question, answer);
  } else if (question["type"].is("choice")) {
    check_recorded_choice(check, question, answer);
  }
}

void apply_answer(const JsonValue& question, const JsonValue& answer,
                  std::map<std::string_view, AnsweredNumber>& numbers) {
  const std::string& id = question["id"].string;
  if (question["type"].is("number") && answer.is_number()) numbers[question["sets"].string] = {answer.number, id};
  if (!question["type"].is("choice")) return;
  for (const JsonValue& set : option_of(question, answer.string)["sets"].members()) {
    if (set.is_number()) numbers[set.key] = {set.number, id};
  }
}

/// §7 check 3. Returns what the recorded answers set, by key. A question with no answer gives its default.
std::map<std::string_view, AnsweredNumber> check_build_answers(Check& check) {
  const JsonValue& recorded = check.json().root["personalization"]["answers"];
  const Members answers(recorded, Members::Keep::All);
  for (const JsonValue& answer : answers) {
    if (check.has(kQuestion, answer.key)) continue;
    check
        .report(Code::BuildAnswerUnknown, answer.name_span(), "`{}` is not a question in personalization.json.",
                shortened(answer.key))
        .suggest(check.nearest(kQuestion, answer.key));
  }

  std::map<std::string_view, AnsweredNumber> numbers;
  const File* file = check.contents(kPersonalizationFile);
  if (file == nullptr) return numbers;
  for (const JsonValue& question : file->json().root["questions"].elements()) {
    if (!question["id"].is_string()) continue;
    const JsonValue& answer = answers[question["id"].string];
    if (answer.exists()) {
      check_recorded_answer(check, question, answer);
    } else if (recorded.is_object()) {
      check.report(Code::BuildAnswerMissing, recorded.mark(),
                   "Record the answer to `{}`, even if the build used its default.", shortened(question["id"].string));
    }
    apply_answer(question, answer.exists() ? answer : question["default"], numbers);
  }
  return numbers;
}

/// What check 4 asks of one key.
struct ExpectedNumber {
  std::optional<double> exact;
  /// Who decided that number, as in "tuning.json".
  std::string decided_by;
  std::optional<Range> range;
  bool must_be_whole = false;
};

class SnapshotChecker {
 public:
  SnapshotChecker(Check& check, const JsonValue& snapshot)
      : check_(check), snapshot_(snapshot), recorded_(snapshot, Members::Keep::All) {}

  void run(const std::map<std::string_view, AnsweredNumber>& answered) {
    for (const std::string_view key : check_.names(kKey)) expect_key(key, answered);
    for (const std::string_view record : check_.names(kRecord)) expect_open_fields(record);
    for (const std::string_view id : check_.names(kAdoption))
      check_adoption_numbers(Adoption(*check_.contents(adoption_path(id))));
    for (const JsonValue& value : recorded_) {
      if (expected_.contains(value.key)) continue;
      check_.report(
          Code::BuildTuningKeys, value.name_span(),
          "`{}` is not a value, an open number, an open record field or an active contract value of the package.",
          shortened(value.key));
    }
    for (const std::string_view name : check_.names(kRule)) check_tuning_rule(name, *check_.find(kRule, name));
  }

 private:
  void expect(const std::string& key, const ExpectedNumber& expected) {
    expected_.insert(key);
    const JsonValue& value = recorded_[key];
    if (!value.exists()) {
      check_.report(Code::BuildTuningKeys, snapshot_.mark(), "Record the number that the build used for `{}`.",
                    shortened(key));
    }
    if (!value.is_number()) return;
    if (expected.range && !expected.range->contains(value.number)) {
      check_.report(Code::BuildTuningRange, value.span, "{}",
                    outside_range_message(value.number, key, *expected.range));
    }
    if (expected.exact && *expected.exact != value.number) {
      const auto [number, exact] = format_apart(value.number, *expected.exact, Digits::Full);
      check_.report(Code::BuildTuningValue, value.span, "`{}` is {} here, but {} makes it {}.", key, number,
                    expected.decided_by, exact);
    }
    if (expected.must_be_whole && !is_whole(value.number)) {
      check_.report(Code::BuildRecordValue, value.span, "`{}` holds whole numbers, but it is {} here.", key,
                    format_apart(value.number, std::round(value.number), Digits::Full).first);
    }
  }

  void expect_key(std::string_view key, const std::map<std::string_view, AnsweredNumber>& answered) {
    const TuningNumber& entry = *find_key(check_, key);
    ExpectedNumber expected{.range = range_of(check_, key)};
    if (!entry.is_open && !expected.range) {
      expected.exact = entry.number;
      expected.decided_by = kTuningFile;
    } else if (const auto answer = answered.find(key); answer != answered.end()) {
      expected.exact = answer->second.number;
      expected.decided_by = fmt::format("the answer to `{}`", shortened(answer->second.question));
    }
    expect(std::string(key), expected);
  }

  void expect_open_fields(std::string_view record) {
    const RecordSchema* schema = check_.find(kSchema, before(record, '.'));
    if (schema == nullptr) return;
    for (const FieldSpec& spec : schema->fields) {
      if (!spec.is_open || !check_.has(kFieldValue, owned_name(record, spec.name))) continue;
      expect(address_of(kFieldValue, owned_name(record, spec.name)),
             {.must_be_whole = spec.type == FieldType::Integer});
    }
  }

  void check_adoption_numbers(const Adoption& adoption) {
    const ResolvedValues resolved = resolve_values(check_, adoption);
    for (const std::string_view name : adoption.declarations.names()) {
      if (adoption.is_active(name))
        expect(adoption.address_of_value(name), {number_of(resolved, name), adoption_path(adoption.id)});
    }
    for (const JsonValue& entry : adoption.rules) {
      if (entry.is_string()) check_contract_comparison(adoption, entry.key, parse_rule(entry.string, RuleNames::Bare));
    }
  }

  /// §10.6 rule 3.
  void check_contract_comparison(const Adoption& adoption, std::string_view name, const Rule& rule) {
    std::vector<double> numbers;
    Span span = snapshot_.mark();
    for (const std::string& value_name : rule.names) {
      const JsonValue& value = recorded_[adoption.address_of_value(value_name)];
      if (!value.is_number()) return;
      if (numbers.empty()) span = value.span;
      numbers.push_back(value.number);
    }
    check_recorded_rule(Code::BuildContractRule, span,
                        fmt::format("\"{}\" of {}", name, address_of(kAdoption, adoption.id)), rule, numbers);
  }

  std::optional<double> decided_number(std::string_view key) const {
    const auto reading = read_quantity(check_, key);
    if (const auto* quantity = std::get_if<Quantity>(&reading)) return quantity->base_in(Environment::Authored);
    if (std::get<NoQuantity>(reading).reason) return std::nullopt;
    // Under a schema that does not parse, a record is free-form.
    const FieldValue* value = check_.find(kFieldValue, after(key, '.'));
    return value != nullptr && value->type == JsonType::Number ? std::optional(value->number) : std::nullopt;
  }

  void check_tuning_rule(std::string_view name, const Rule& rule) {
    std::vector<double> numbers;
    std::optional<Span> first;
    for (const std::string& key : rule.names) {
      if (!key.starts_with(kContractValue.prefix) && expected_.contains(key)) {
        if (!recorded_[key].is_number()) return;
        first = first.value_or(recorded_[key].span);
        numbers.push_back(recorded_[key].number);
        continue;
      }
      const auto field = field_named_by(key);
      const std::string record = field ? record_path(before_last(*field, '.')) : "";
      const bool is_unreadable = field && check_.has(kBrokenFile, record);
      const auto decided = is_unreadable ? std::nullopt : decided_number(key);
      if (!decided) {
        check_.report(Code::BuildTuningRule, snapshot_.mark(), "rule \"{}\" cannot be computed: `{}` is {}.", name,
                      shortened(key),
                      is_unreadable ? "in " + record + ", which is not valid JSON" : "not a number of the package");
        return;
      }
      numbers.push_back(*decided);
    }
    check_recorded_rule(Code::BuildTuningRule, first.value_or(snapshot_.mark()), fmt::format("\"{}\"", name), rule,
                        numbers);
  }

  void check_recorded_rule(Code code, Span span, std::string_view title, const Rule& rule,
                           const std::vector<double>& numbers) {
    if (rule.error) {
      check_.report(code, span, "rule {} cannot be read: {}.", title, rule.error->message);
    } else if (const auto complaint = complaint_about(title, rule, numbers)) {
      check_.report(code, span, *complaint);
    }
  }

  Check& check_;
  const JsonValue& snapshot_;
  Members recorded_;
  std::set<std::string> expected_;
};

}  // namespace

void check_build_numbers(Check& check) {
  if (!has_build_source(check)) return;
  const auto answered = check_build_answers(check);
  const JsonValue& record = check.json().root;
  const JsonValue& snapshot = record["resolved_tuning"]["values"];
  if (const Entry* tuning = check.entry(kTuningFile); tuning == nullptr || !tuning->is_file()) {
    check.report(Code::BuildSpecTuningMissing, record["spec"].mark(),
                 "The package has no tuning.json to compare the numbers with.");
  } else if (is_source_readable(check, kTuningFile) && snapshot.is_object()) {
    SnapshotChecker(check, snapshot).run(answered);
  }
}

}  // namespace opengdd
