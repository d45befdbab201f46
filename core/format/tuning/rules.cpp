#include "core/format/tuning/rules.hpp"

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/advice/rule_rewrites.hpp"
#include "core/format/formulas/declarations.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

class RuleChecker {
 public:
  RuleChecker(Check& check, const JsonValue& entry, const Rule& rule)
      : check_(check), entry_(entry), rule_(rule), source_(check.text(), entry.span), name_(shortened(entry.key)) {}

  void run() {
    if (rule_.error) return report_syntax(*rule_.error);
    if (const auto target = rule_.left.lone_variable(); target && rule_.comparison == Comparison::Equal) {
      check_.declare(kFormula, rule_.names[*target], {}, entry_.key);
      declare_equation(check_, rule_.names[*target], source_.span_of(rule_.left.span));
    }
    inputs_ = read_inputs(check_, rule_);
    if (inputs_.fault) return report_unreadable_name(inputs_.fault->first, inputs_.fault->second);
    if (rule_.comparison == Comparison::Equal &&
        !(check_pin(rule_.left, rule_.right) && check_pin(rule_.right, rule_.left)))
      return;
    for (const RuleEvaluation& evaluation : evaluations_of(rule_, inputs_)) {
      if (evaluation.result.holds) continue;
      report_failure(evaluation);
      return advise_on_fields(evaluation);
    }
  }

 private:
  void report_syntax(const RuleError& error) {
    Finding& finding =
        check_.report(Code::TuningRuleInvalid, rule_.line.empty() ? entry_.span : source_.span_of(error.span),
                      "Rule \"{}\" cannot be read: {}.", name_, error.message);
    if (rule_.line.empty()) finding.also(Code::TuningSchema);
    // In `=>` or `===`, another `=` mends nothing.
    const bool is_only_comparison = rule_.line.find_first_of("<>=") == rule_.line.find_last_of("<>=");
    if (error.span.in(rule_.line) == "=" && is_only_comparison)
      finding.fix("Change to `==`", finding.place.span, "==", FixSafety::Safe);
    offer_equivalent_functions(finding, rule_, entry_.span);
  }

  void report_unreadable_name(std::size_t index, const std::string& reason) {
    const std::string& name = rule_.names[index];
    const Span span = source_.span_of(std::ranges::find(rule_.mentions, index, &RuleMention::name)->span);
    Finding& finding =
        check_.report(Code::TuningRuleInvalid, span, "Rule \"{}\" reads `{}`, {}.", name_, shortened(name), reason);
    blame_missing_quantity(finding, name);
    if (const auto field = field_named_by(name)) {
      if (check_.has(kFieldValue, *field) || offer_subtraction(finding, name)) return;
      finding.suggest(nearest_address(check_, kFieldValue, name));
    } else if (!check_.has(kKey, name) && !check_.has(kNestedKey, name) && are_keys_known(check_) &&
               !offer_subtraction(finding, name)) {
      finding.suggest(check_.nearest(kKey, name));
    }
  }

  void blame_missing_quantity(Finding& finding, const std::string& name) {
    if (const auto field = field_named_by(name)) {
      const auto parts = split(*field, '.');
      if (parts.size() != 3 || check_.has(kRecord, before_last(*field, '.'))) return;
      finding.because(MissingRecord{std::string(parts[0]), std::string(parts[1]), std::string(parts[2]), true});
    } else if (check_.has(kNestedKey, name)) {
      finding.because(NestedKeys{});
    } else if (!check_.has(kKey, name)) {
      finding.because(MissingKey{name});
    }
  }

  /// §4 Rules, rule 4: `a.b-c.d` reads as one name.
  bool offer_subtraction(Finding& finding, std::string_view name) {
    constexpr std::size_t kLongestSplit = 256;
    const auto is_known = [&](std::string_view part) {
      const auto reading = read_quantity(check_, part);
      const auto* lack = std::get_if<NoQuantity>(&reading);
      return is_number(part) || lack == nullptr || !lack->reason;
    };
    for (std::size_t minus = name.find('-'); minus < kLongestSplit; minus = name.find('-', minus + 1)) {
      if (!is_known(name.substr(0, minus)) || !is_known(name.substr(minus + 1))) continue;
      finding.message += " To subtract, put a space before the minus.";
      finding.fix("Put spaces around the minus", finding.place.span,
                  fmt::format("{} - {}", name.substr(0, minus), name.substr(minus + 1)), FixSafety::Safe);
      return true;
    }
    return false;
  }

  /// The number of `side` over the base of an environment, if all that it reads is there.
  std::optional<SideResult> compute_from_base(const Expr& side, Environment environment) const {
    std::vector<double> numbers(rule_.names.size());
    for (const RuleMention& mention : rule_.mentions) {
      if (!side.span.covers(mention.span)) continue;
      const auto number = inputs_.quantities[mention.name].base_in(environment);
      if (!number) return std::nullopt;
      numbers[mention.name] = *number;
    }
    return evaluate(side, numbers);
  }

  /// §4 Pins. False when the pin is at fault, which has then been reported.
  bool check_pin(const Expr& target, const Expr& formula) {
    const auto name = target.lone_variable();
    if (!name || !inputs_.quantities[*name].is_record_field || !inputs_.quantities[*name].is_open) return true;
    const std::string& address = rule_.names[*name];
    const std::string field = address.substr(kFieldValue.prefix.size());

    Pin pin{entry_.key, {}};
    std::string fault;
    for (const Environment environment : kEnvironments) {
      const auto result = compute_from_base(formula, environment);
      if (!result) continue;
      if (result->fault) {
        fault = "cannot be computed: " + explain_fault(rule_, *result->fault);
      } else if (inputs_.quantities[*name].must_be_whole && !is_whole(result->number)) {
        fault = fmt::format("pins `{}` to {}, but that field holds whole numbers", address,
                            format_apart(result->number, std::round(result->number), Digits::Full).first);
      } else {
        pin.number[environment] = result->number;
      }
    }
    check_.declare(kPin, field, entry_.name_span(), pin);
    const bool is_pinned = pin.number[Environment::Defaults].has_value();
    if (is_pinned && &target == &rule_.right) declare_equation(check_, address, source_.span_of(target.span));
    if (!fault.empty()) {
      check_.report(Code::TuningRuleInvalid, entry_.text_span(), "Rule \"{}\" {}.", name_, fault)
          .because(FalseRule{entry_.key});
    }
    return fault.empty() && agrees_with_other_pins(pin, field);
  }

  bool agrees_with_other_pins(const Pin& pin, const std::string& field) {
    const auto pins = check_.all(kPin, field);
    if (pins.size() > kMostPins) {
      check_.report(Code::TuningRuleInvalid, entry_.text_span(), "More than {} rules pin `{}`. Keep one of them.",
                    kMostPins, address_of(kFieldValue, field));
      return false;
    }
    for (const auto& other : pins) {
      for (const Environment environment : kEnvironments) {
        const auto mine = pin.number[environment];
        const auto theirs = other->number[environment];
        if (check_.is_own(other) || !mine || !theirs || *mine == *theirs) continue;
        const auto [my_text, their_text] = format_apart(*mine, *theirs, Digits::Full);
        check_
            .report(Code::TuningPinConflict, entry_.text_span(),
                    "Rule \"{}\" pins `{}` to {}, but rule \"{}\" pins it to {}.", name_,
                    address_of(kFieldValue, field), my_text, shortened(other->rule), their_text)
            .note(check_.place_of(other), "the other pin");
        return false;
      }
    }
    return true;
  }

  bool is_caused_by_guess(const ArithmeticFault& fault) const {
    return std::ranges::any_of(rule_.mentions, [&](const RuleMention& mention) {
      return fault.span.covers(mention.span) && !inputs_.quantities[mention.name].decided_in(Environment::Defaults);
    });
  }

  Finding& report_verdict(const RuleEvaluation& evaluation) {
    if (const auto& fault = evaluation.result.fault) {
      const bool blames_guess = evaluation.uses_guesses && is_caused_by_guess(*fault);
      return check_.report(blames_guess ? Code::TuningRuleGuessUncomputable : Code::TuningRuleInvalid,
                           source_.span_of(fault->span), "Rule \"{}\" cannot be computed{}: {}.", name_,
                           blames_guess ? " with your guesses" : "", explain_fault(rule_, *fault));
    }
    return check_.report(evaluation.uses_guesses ? Code::TuningRuleGuessFailed : Code::TuningRuleFailed,
                         entry_.text_span(),
                         Explanation{evaluation.uses_guesses ? fmt::format("guesses break rule \"{}\"", entry_.key)
                                                             : fmt::format("rule \"{}\" does not hold", entry_.key),
                                     explain_failure(rule_, evaluation.numbers)});
  }

  void report_failure(const RuleEvaluation& evaluation) {
    Finding& finding = report_verdict(evaluation).because(FalseRule{entry_.key});
    offer_rounding_margin(finding, rule_, evaluation, entry_.span);
    for (std::size_t i = 0; i < rule_.names.size(); ++i) {
      const Quantity& quantity = inputs_.quantities[i];
      const auto base = quantity.base_in(evaluation.environment);
      const bool is_answered = base && base != quantity.base_in(Environment::Authored);
      std::string_view origin = is_answered ? " (set by a default answer)" : "";
      if (!base) origin = quantity.decided_in(evaluation.environment) ? " (pinned by a rule)" : " (a guess)";
      finding.note(
          is_answered ? check_.place_of(kDefaultAnswer, quantity.name) : place_of_quantity(check_, quantity.name),
          fmt::format("{} = {}{}", quantity.name, format_readable(evaluation.numbers[i], Digits::Full), origin));
    }
  }

  /// The designer who broke the rule may be in the record, far from tuning.json.
  void advise_on_fields(const RuleEvaluation& evaluation) {
    for (const Quantity& quantity : inputs_.quantities) {
      const auto place = quantity.is_record_field ? place_of_quantity(check_, quantity.name) : std::nullopt;
      if (!place || check_.has(kBrokenFile, kTuningFile)) continue;
      check_.on(*place)
          .report(Code::AdviceFieldBreaksRule, place->span,
                  *complaint_about(fmt::format("\"{}\" of tuning.json", name_), rule_, evaluation.numbers))
          .note(check_.place_at(entry_.name_span()), "the rule")
          .because(FalseRule{entry_.key});
    }
  }

  Check& check_;
  const JsonValue& entry_;
  const Rule& rule_;
  JsonStringSource source_;
  std::string name_;
  RuleInputs inputs_;
};

}  // namespace

const Naming kRuleNaming{"§4", fixed_home<kTuningFile>, is_kebab_case, kKebabCaseAdvice};

void declare_rule(Check& check, const JsonValue& entry) {
  Rule rule = parse_rule(entry.string);
  JsonStringSource source(check.text(), entry.span);
  for (const RuleMention& mention : rule.mentions) {
    refer_to_address(check, rule.names[mention.name], source.span_of(mention.span), Use::Rule);
  }
  check.declare(kRule, entry.key, entry.name_span(), std::move(rule));
}

void check_rule(Check& check, const JsonValue& entry) {
  if (!is_kebab_case(entry.key)) {
    check
        .report(Code::TuningRuleInvalid, entry.name_span(),
                "The rule name `{}` must be lowercase words joined by hyphens, as in `dash-covers-the-gap`.",
                shortened(entry.key))
        .also(Code::TuningSchema);
  }
  if (entry.is_string()) return RuleChecker(check, entry, *check.find(kRule, entry.key)).run();
  check
      .report(Code::TuningRuleInvalid, entry.span,
              "A rule is one line of text, as in \"dash.speed >= 2\", but `{}` is {}.", shortened(entry.key),
              describe_json(entry))
      .also(Code::TuningSchema);
}

}  // namespace opengdd
