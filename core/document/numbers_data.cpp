#include <map>

#include "core/compute/formulas.hpp"
#include "core/document/arithmetic.hpp"
#include "core/document/parts.hpp"
#include "core/model/contracts.hpp"
#include "core/model/rules.hpp"

namespace opengdd {
namespace {

PageJson quantity_json(Formulas& formulas, std::string_view address) {
  const auto quantity = quantity_of(formulas.view(), address);
  if (!quantity) return PageJson::object({{"address", address}, {"isFaulty", true}});
  const auto formula = quantity->is_open ? formulas.of(*quantity) : std::nullopt;
  return PageJson::object(
      {{"address", address},
       {"written", quantity->written},
       {"range", quantity->range},
       {"isOpen", quantity->is_open},
       {"isWhole", quantity->must_be_whole},
       {"formula", formula ? PageJson::object({{"rule", formula->rule_name},
                                               {"steps", steps_json(*formula->expr, formula->rule->names)}})
                           : PageJson()}});
}

/// Text and names in turn.
PageJson line_parts(const Rule& rule) {
  std::vector<PageJson> parts;
  std::size_t copied = 0;
  for (const RuleMention& mention : rule.mentions) {
    parts.insert(parts.end(), {Span(copied, mention.span.begin).in(rule.line), rule.names[mention.name]});
    copied = mention.span.end;
  }
  parts.emplace_back(rule.line.substr(copied));
  return PageJson::list(parts);
}

PageJson option_json(const Design& design, const Option& option) {
  return PageJson::object({{"id", option.id},
                           {"label", option.label},
                           {"notes", PageJson::of_prose(design, option.notes)},
                           {"sets", PageJson::list(option.sets, [](const Setter& set) {
                              return PageJson::list({set.key, set.number});
                            })}});
}

std::string_view type_name_of(const Question& question) {
  if (question.type == Question::Type::Choice) return "choice";
  return question.type == Question::Type::Number ? "number" : "text";
}

}  // namespace

PageJson numbers_data(const Design& design) {
  Formulas formulas(design);
  std::vector<PageJson> numbers;
  for (const std::string_view key : keys_of(design)) numbers.push_back(quantity_json(formulas, key));
  for (const std::string& field : open_fields_of(design)) numbers.push_back(quantity_json(formulas, field));
  for (const auto& [address, number] : contract_numbers_of(design))
    numbers.push_back(PageJson::object({{"address", address}, {"written", number}}));
  return PageJson::list(numbers);
}

PageJson rules_data(const Design& design) {
  return PageJson::list(rules_of(design), [](const RuleEntry& entry) {
    const Rule& rule = *entry.rule;
    return PageJson::object({{"name", entry.name},
                             {"parts", line_parts(rule)},
                             {"sides", rule.error ? PageJson() : relation_json(rule, rule.names)}});
  });
}

PageJson questions_data(const Design& design, const TypedPairs& answers) {
  std::map<std::string_view, std::string_view> given;
  for (const auto& [id, answer] : answers) given[id] = answer;
  return PageJson::list(questions_of(design), [&](const Question& question) {
    const auto answer = given.find(question.id);
    return PageJson::object(
        {{"id", question.id},
         {"prompt", question.prompt},
         {"notes", PageJson::of_prose(design, question.notes)},
         {"type", type_name_of(question)},
         {"key", question.key},
         {"options",
          PageJson::list(question.options, [&](const Option& option) { return option_json(design, option); })},
         {"usual", question.default_answer.is_number() ? format_number(question.default_answer.number())
                                                       : question.default_answer.text()},
         {"given", answer == given.end() ? PageJson() : PageJson(answer->second)}});
  });
}

}  // namespace opengdd
