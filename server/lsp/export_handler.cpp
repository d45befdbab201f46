#include "core/export/brief/chosen_numbers.hpp"
#include "core/export/export.hpp"
#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {
namespace {

std::vector<api::Prompt> questions_to_answer(const View& view) {
  std::vector<api::Prompt> questions;
  for (const Question& question : questions_of(view)) {
    if (question.type == Question::Type::Text) continue;
    questions.push_back({question.id, question.prompt, question.options, default_answer_of(question)});
  }
  return questions;
}

std::vector<api::Unguessed> numbers_without_guess(const Design& design, const TypedPairs& answers) {
  std::vector<api::Unguessed> numbers;
  for (const std::string& address : addresses_to_choose(design, resolve_answers(design, answers))) {
    const auto quantity = quantity_of(design, address);
    if (quantity && !quantity->written)
      numbers.push_back({address, quantity->range ? std::optional(describe_range(*quantity->range)) : std::nullopt});
  }
  return numbers;
}

api::ExportResult export_answer(const Services& services, const Target& target, const api::ExportParams& params) {
  const Design design(target.package());
  const BuildChoices choices{{params.answers.begin(), params.answers.end()},
                             {params.numbers.begin(), params.numbers.end()}};
  api::ExportResult answer{services.documents.uri_of(target.folder.root()), questions_to_answer(design),
                           numbers_without_guess(design, choices.answers), unreadable_design_paths(design).empty()};
  if (!params.target) return answer;
  const auto path = services.documents.path_of(*params.target);
  const auto allowed =
      path ? check_output(target.folder.files(), target.folder, *path, Replace::OurOutput) : Result<>();
  const auto format = allowed.and_then([&] { return export_format_of_file(*params.target); });
  if (!format) {
    answer.refusal = format.error().reason;
    return answer;
  }
  const ExportedFile file = export_design(design, {choices, *format, true});
  constexpr std::size_t kMostProblems = 20;
  for (const Explanation& error : std::span(file.errors).first(std::min(file.errors.size(), kMostProblems)))
    answer.problems.push_back(error.text());
  if (file.errors.empty()) answer.text = file.text;
  return answer;
}

}  // namespace

void add_export(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddExport"] = true;
  services.on(api::kExport, std::bind_front(export_answer, std::cref(services)));
  capabilities["experimental"]["opengddPage"] = true;
  services.on(api::kPage, [](const Target& target, const lsp::DocumentParams& /*params*/) {
    return or_error(page_of(target.folder));
  });
}

}  // namespace opengdd
