#include "core/ide/hover/describe_contracts.hpp"

#include "core/format/contracts/adoption_shape.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack.hpp"
#include "core/format/kinds.hpp"
#include "core/format/paths.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void list_answers(const Adoption& adoption, RichText& text) {
  std::vector<std::string_view> asked = adoption.questions.names();
  std::erase_if(asked, [&](std::string_view question) { return !adoption.is_asked(question); });
  text.items(asked, [&](std::string_view question) {
    const JsonValue& option = adoption.options_of(question)[adoption.answers[question].string];
    text.text(adoption.questions[question]["asks"].string).text(" ");
    option.exists() ? text.strong(option.key).text(": " + option["meaning"].string) : text.strong("Not answered.");
  });
}

}  // namespace

void describe_adoption(const View& view, const Symbol& symbol, RichText& text) {
  const Adoption adoption(*view.contents(adoption_path(symbol.name)));
  text.paragraph().text(adoption.root["summary"].string);
  if (const std::string identity = adoption.identity(); !identity.empty()) {
    text.paragraph().text("It adopts ").code(identity);
    text.text(pack_of(view, adoption) != nullptr ? ", and is checked: its pack generates tests."
                                                 : ", and is promised: it has no pack of tests.");
  }
  list_answers(adoption, text);
  text.items(adoption.values.names(), [&](std::string_view name) {
    const auto* number = view.find(kContractValue, owned_name(adoption.id, name));
    text.code(name).text(number != nullptr && *number ? " = " + format_number(**number) : " has no number");
  });
}

void describe_contract_value(const View& view, const Symbol& symbol, RichText& text) {
  const Adoption adoption(*view.contents(adoption_path(before(symbol.name, '.'))));
  const std::string_view name = after(symbol.name, '.');
  const JsonValue& declaration = adoption.declarations[name];
  if (const auto number = *view.find(kContractValue, symbol.name)) text.text(" = ").strong(format_number(*number));
  text.paragraph().text(declaration["description"].string);
  if (const auto range = read_value_range(declaration["range"])) {
    text.paragraph().text(fmt::format("The contract allows {}.", describe_range(*range)));
  }
  if (!adoption.is_active(name)) {
    text.paragraph().text("With the present answers the contract does not use it.");
  } else if (const JsonValue& value = adoption.values[name]; value.is_string()) {
    text.paragraph().text("It takes its number from ").code(value.string).text(".");
  }
}

std::optional<Hover> hover_on_contract_question(const File& file, std::size_t offset, RichText text) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return std::nullopt;
  const auto path = json_path_at(file.json().root, offset);
  if (path.size() != 3) return std::nullopt;
  const JsonValue& entry = *path.back();
  const bool is_on_key = entry.key_span.touches(offset);
  if (path[1]->key != "answers" && (path[1]->key != "questions" || !is_on_key)) return std::nullopt;
  const Adoption adoption(file);
  const JsonValue& question = adoption.questions[entry.key];
  if (!question.exists()) return std::nullopt;

  text.text("Question ").code(question.key).paragraph().text(question["asks"].string);
  const Members& options = adoption.options_of(question.key);
  text.items(options.names(), [&](std::string_view option) {
    adoption.answers[question.key].is(option) ? text.strong(option).text(" (your answer)") : text.code(option);
    text.text(": " + options[option]["meaning"].string);
  });
  if (question["guidance"].is_string()) text.paragraph().text(question["guidance"].string);
  if (!adoption.is_asked(question.key)) {
    text.paragraph().text("With your other choices it is not asked. " + question["otherwise"].string);
  }
  return Hover{is_on_key ? entry.name_span() : entry.text_span(), text.str()};
}

}  // namespace opengdd
