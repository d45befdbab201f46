#include "core/ide/hover/describe.hpp"
#include "core/text/range.hpp"

namespace opengdd {

void describe_contract(const Contract& contract, RichText& text) {
  text.paragraph().text(contract.summary);
  if (!contract.identity.empty()) {
    text.paragraph().text("It adopts ").code(contract.identity);
    text.text(contract.is_checked ? ", and is checked: its pack generates tests."
                                  : ", and is promised: it has no pack of tests.");
  }
  std::vector<ContractQuestion> asked = contract.questions;
  std::erase_if(asked, [](const ContractQuestion& question) { return !question.is_asked; });
  text.items(asked, [&](const ContractQuestion& question) {
    text.text(question.asks).text(" ");
    question.answer ? text.strong(question.answer->id).text(": ").text(question.answer->meaning)
                    : text.strong("Not answered.");
  });
  std::vector<ContractValue> supplied = contract.values;
  std::erase_if(supplied, [](const ContractValue& value) { return !value.supplied.exists(); });
  text.items(supplied, [&](const ContractValue& value) {
    text.code(value.id).text(value.number ? " = " + format_readable(*value.number, Digits::Full) : " has no number");
  });
}

void describe_contract_value(const ContractValue& value, RichText& text) {
  if (value.number) text.text(" = ").strong(format_readable(*value.number, Digits::Full));
  text.paragraph().text(value.description);
  if (value.range) text.paragraph().text(fmt::format("The contract allows {}.", describe_range(*value.range)));
  if (!value.is_active) {
    text.paragraph().text("With the present answers the contract does not use it.");
  } else if (value.supplied.is_text()) {
    text.paragraph().text("It takes its number from ").code(value.supplied.text()).text(".");
  }
}

void describe_contract_question(const ContractQuestion& question, RichText& text) {
  text.text("Question ").code(question.id).paragraph().text(question.asks);
  text.items(question.options, [&](const ContractOption& option) {
    question.answer&& question.answer->id == option.id ? text.strong(option.id).text(" (your answer)")
                                                       : text.code(option.id);
    text.text(": ").text(option.meaning);
  });
  if (!question.guidance.empty()) text.paragraph().text(question.guidance);
  if (!question.is_asked) text.paragraph().text("With your other choices it is not asked. ").text(question.otherwise);
}

}  // namespace opengdd
