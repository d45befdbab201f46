#include "core/format/tuning/entries.hpp"

#include "core/format/advice/nested_keys.hpp"
#include "core/format/json_file.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/rules.hpp"
#include "core/index/faults.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

using Role = JsonPart::Role;

bool is_in_last_table(const View& view, const JsonPart& part) {
  return view.all(kTable, name_of(part.table)).size() == part.occurrence;
}

TuningNumber read_number(const JsonValue& entry, bool is_open) {
  if (entry.is_number()) return {is_open, entry.number};
  return {is_open, std::nullopt, !is_open || !entry.is_null()};
}

/// Where the last entry of this one's table that has its name is.
std::optional<Place> place_of_winner(const View& view, const JsonPart& part) {
  const auto last_of = [&](const auto& entries) {
    return entries.empty() ? std::nullopt : std::optional(view.place_of(entries.back()));
  };
  if (part.table == Table::Rules) return last_of(view.all(kRule, part.root.key));
  return part.table == Table::Ranges ? last_of(view.all(kRange, part.root.key))
                                     : last_of(entries_in(view, part.table, part.root.key));
}

void check_root(Check& check, const JsonValue& root) {
  if (!root.is_object()) {
    check
        .report(Code::TuningShape, root.mark(),
                "tuning.json must be one object, as in {{ \"values\": {{}} }}, but it is {}.", describe_json(root))
        .also(Code::TuningSchema);
  } else if (!check.has(kTable, name_of(Table::Values))) {
    check.report(Code::TuningShape, root.mark(), "tuning.json needs a `values` object, even an empty one.")
        .also(Code::TuningSchema);
  }
}

void check_field(Check& check, const JsonPart& part) {
  const JsonValue& field = part.root;
  if (part.table == Table::None) {
    const bool is_retired = is_one_of(field.key, {"tunables", "constants", "meta", "invariants", "clocks"});
    check
        .report(Code::TuningShape, field.name_span(),
                "tuning.json holds only `values`, `open`, `ranges` and `rules`, not `{}`.{}", shortened(field.key),
                is_retired ? " That is from an older format: run `opengdd migrate`." : "")
        .suggest(nearest_of(kTableNames, field.key))
        .also(Code::TuningSchema);
  } else if (!is_in_last_table(check, part)) {
    report_repeated_key(check, field.key, field.name_span(), check.place_of(check.all(kTable, field.key).back()));
  } else if (!field.is_object()) {
    check
        .report(Code::TuningShape, field.mark(), "`{}` must be an object in {{ }}, but it is {}.", field.key,
                describe_json(field))
        .also(Code::TuningSchema);
  }
}

/// §4 Tuning keys.
void check_key_name(Check& check, const JsonValue& entry) {
  if (is_legal_key(entry.key)) return;
  const Span span = entry.key.empty() ? entry.key_span : entry.name_span();
  if (const std::string fault = key_grammar_fault(entry.key); !fault.empty()) {
    check.report(Code::TuningKey, span, "`{}` cannot be a key. {}", shortened(entry.key), fault)
        .also(Code::TuningSchema);
    return;
  }
  for (const std::string& fault : reserved_word_faults(entry.key)) {
    check.report(Code::TuningKeyReserved, span, "`{}` cannot be a key. {}", shortened(entry.key), fault);
  }
}

/// §4 Values and Open numbers.
void check_number(Check& check, const JsonValue& entry, bool is_open) {
  if (read_number(entry, is_open).is_malformed) {
    Finding& finding =
        check.report(Code::TuningNumber, entry.is_object() || entry.is_array() ? entry.name_span() : entry.span,
                     "`{}` must be a number{}, but it is {}.", shortened(entry.key),
                     is_open ? ", or null for no guess" : "", describe_json(entry));
    if (entry.is_null()) finding.message += " A number that you have not decided belongs in `open`.";
    offer_unquoted_number(finding.also(Code::TuningSchema), entry);
  }
  if (!is_open) return;
  if (const auto decided = entries_in(check, Table::Values, entry.key); !decided.empty()) {
    check
        .report(Code::TuningOpenOverlap, entry.name_span(), "`{}` is in both `values` and `open`. Keep one of the two.",
                entry.key)
        .note(check.place_of(decided.front()), "it is decided here");
  }
}

/// §4 Ranges, rules 3 and 4: a value or a guess lies inside its own range.
void check_inside_range(Check& check, const JsonValue& entry) {
  const auto range = range_of(check, entry.key);
  if (!entry.is_number() || !range || range->contains(entry.number)) return;
  const auto range_place = check.place_of(kRange, entry.key);
  check
      .report(Code::TuningRangeValue, entry.span, "`{}` is {}, which is outside its range, {}.", entry.key,
              format_outside(entry.number, *range), describe_range(*range))
      .note(range_place, "the range is set here")
      .because(OutOfRange{entry.key})
      .filed_place = range_place;
}

/// §4 Ranges, rules 1 and 2.
void check_range(Check& check, const JsonValue& entry) {
  const auto range = read_range(entry);
  if (!range) {
    Finding& finding = check.report(Code::TuningRange, entry.span,
                                    "The range of `{}` must be two numbers, as in [0.5, 2].", shortened(entry.key));
    if (entry.elements().size() > 2) finding.message += " A decimal comma splits a number in two: write a point.";
    for (const JsonValue& end : entry.elements()) offer_unquoted_number(finding, end);
    finding.also(Code::TuningSchema);
  } else if (range->low > range->high) {
    const Span low = entry.children[0].span;
    const Span high = entry.children[1].span;
    const std::string_view text = check.text();
    check
        .report(Code::TuningRange, entry.span, "The range of `{}` runs backwards. Put the smaller number first.",
                shortened(entry.key))
        .fix("Swap the ends of the range", {low.begin, high.end},
             fmt::format("{}{}{}", high.in(text), Span(low.end, high.begin).in(text), low.in(text)), FixSafety::Safe);
  }
  if (check.has(kKey, entry.key)) return;
  if (check.has(kNestedKey, entry.key)) {
    check.report(Code::TuningRangeKey, entry.name_span(), "`{}` {}.", shortened(entry.key), kNestedKeyFault)
        .because(NestedKeys{});
    return;
  }
  check
      .report(Code::TuningRangeKey, entry.name_span(), "`{}` has a range, but is in neither `values` nor `open`.",
              shortened(entry.key))
      .suggest(are_keys_known(check) ? check.nearest(kKey, entry.key) : "")
      .because(MissingKey{entry.key});
}

void check_entry(Check& check, const JsonPart& part) {
  const JsonValue& entry = part.root;
  if (!is_entry_in_force(check, part)) {
    const auto winner = is_in_last_table(check, part) ? place_of_winner(check, part) : std::nullopt;
    if (winner) report_repeated_key(check, entry.key, entry.name_span(), *winner);
    return;
  }
  if (part.table == Table::Rules) return check_rule(check, entry);
  check_key_name(check, entry);
  if (part.table == Table::Ranges) return check_range(check, entry);
  check_number(check, entry, part.table == Table::Open);
  if (find_key(check, entry.key)->is_open == (part.table == Table::Open)) check_inside_range(check, entry);
}

}  // namespace

const Shape& tuning_shape() {
  using namespace shapes;
  static const Shape kShape = object({
      required("values", map(number()), "The numbers that you have decided, each under a dotted key."),
      optional("open", map(anything()), "Numbers that the builder decides. Each holds your guess, or null."),
      optional("ranges", map(list(number())).with_keys(text().naming(kKey)),
               "How far a number may move: [minimum, maximum]."),
      optional("rules", map(words()), "Named comparisons between numbers, which must stay true."),
  });
  return kShape;
}

void declare_tuning_part(Check& check) {
  check_json_syntax(check, Code::TuningJson);
  if (check.json().error) check.reported().back().because(UnreadableTuning{});
  const JsonPart& part = check.json();
  const JsonValue& entry = part.root;
  if (part.role == Role::Field && part.table != Table::None)
    check.declare(kTable, entry.key, entry.name_span(), entry.is_object());
  if (part.role != Role::Entry || !is_in_last_table(check, part)) return;

  if (part.table == Table::Rules) {
    declare_rule(check, entry);
  } else if (part.table == Table::Ranges) {
    check.declare(kRange, entry.key, entry.span, read_range(entry));
    check.refer(kKey, entry.key, Use::Incidental, entry.name_span());
  } else {
    check.declare(kKey, entry.key, entry.name_span(), read_number(entry, part.table == Table::Open));
    if (is_nested_entry(entry)) declare_nested_keys(check, entry);
  }
}

void check_tuning_part(Check& check) {
  const JsonPart& part = check.json();
  if (part.role == Role::Root) check_root(check, part.root);
  if (part.role == Role::Field) check_field(check, part);
  if (part.role != Role::Entry) return;
  check_entry(check, part);
  if (part.table != Table::Rules && is_nested_entry(part.root)) blame_nesting(check, part.root);
}

void survey_tuning_part(Check& check) {
  const JsonPart& part = check.json();
  const std::string& key = part.root.key;
  if (part.role != Role::Entry || (part.table != Table::Values && part.table != Table::Open)) return;
  if (check.is_used(kKey, key, {Use::Prose, Use::Rule, Use::Field, Use::Text})) return;
  if (!is_legal_key(key) || !is_entry_in_force(check, check.json())) return;
  check
      .report(Code::AdviceKeyUnused, part.root.name_span(),
              "Nothing reads `{}`. Cite it in the sentence that it belongs to, or remove it.", key)
      .because(UnusedKey{key});
}

bool is_entry_in_force(const View& view, const JsonPart& part) {
  const auto is_last_of = [&](const auto& entries) { return !entries.empty() && entries.back().is_in(part); };
  if (part.role != Role::Entry) return false;
  if (part.table == Table::Rules) return is_last_of(view.all(kRule, part.root.key));
  return part.table == Table::Ranges ? is_last_of(view.all(kRange, part.root.key))
                                     : is_last_of(entries_in(view, part.table, part.root.key));
}

}  // namespace opengdd
