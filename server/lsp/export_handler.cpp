#include "core/export/brief/chosen_numbers.hpp"
#include "core/export/export.hpp"
#include "server/lsp/handlers.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {
namespace {

struct ExportParams : lsp::DocumentParams {
  static constexpr wire::ByHand kWire{};
  /// The URI of the file that the client means to write.
  std::optional<std::string> target;
  BuildChoices choices;
};

TypedPairs typed_pairs_in(const lsp::Json& params, const char* member) {
  const auto pairs = params.value(member, std::map<std::string, std::string>());
  return {pairs.begin(), pairs.end()};
}

void from_json(const lsp::Json& json, ExportParams& params) {
  json.get_to<lsp::DocumentParams>(params);
  if (json.contains("target")) params.target = json.at("target").get<std::string>();
  params.choices = {typed_pairs_in(json, "answers"), typed_pairs_in(json, "numbers")};
}

lsp::Json questions_to_answer(const View& view) {
  lsp::Json questions = lsp::Json::array();
  for (const Question& question : questions_of(view)) {
    if (question.type == Question::Type::Text) continue;
    lsp::Json options = lsp::Json::array();
    for (const Option& option : question.options) options.push_back({{"id", option.id}, {"label", option.label}});
    const Value& fallback = question.default_answer;
    questions.push_back({{"id", question.id},
                         {"prompt", question.prompt},
                         {"options", std::move(options)},
                         {"default", fallback.is_text() ? fallback.text() : fallback.as_json()}});
  }
  return questions;
}

lsp::Json numbers_without_guess(const Design& design, const TypedPairs& answers) {
  lsp::Json numbers = lsp::Json::array();
  for (const std::string& address : addresses_to_choose(design, resolve_answers(design, answers))) {
    const auto quantity = quantity_of(design, address);
    if (!quantity || quantity->written) continue;
    numbers.push_back(
        {{"key", address}, {"range", quantity->range ? lsp::Json(describe_range(*quantity->range)) : lsp::Json()}});
  }
  return numbers;
}

Result<const ExportFormat*> format_of_target(const Services& services, const PackageFolder& folder,
                                             const std::string& uri) {
  const auto path = services.documents.path_of(uri);
  const auto allowed = path ? check_output(services.workspace.files(), folder, *path, Replace::OurOutput) : Result<>();
  if (!allowed) return allowed.error();
  if (const ExportFormat* format = export_format_of_file(uri)) return format;
  std::vector<std::string_view> endings(kExportFormats.size());
  std::ranges::transform(kExportFormats, endings.begin(),
                         [](const ExportFormat& each) { return each.file_endings[0]; });
  return Failure{fmt::format("The file's name must end in {}, which chooses its language.", list_of(endings, "or"))};
}

lsp::Json export_answer(const Services& services, const Target& target, const ExportParams& params) {
  const Design design(target.package());
  lsp::Json answer{{"package", services.documents.uri_of(target.folder.root())},
                   {"questions", questions_to_answer(design)},
                   {"unguessed", numbers_without_guess(design, params.choices.answers)},
                   {"isReadable", unreadable_design_paths(design).empty()},
                   {"refusal", nullptr},
                   {"problems", lsp::Json::array()},
                   {"text", nullptr}};
  if (!params.target) return answer;
  const auto format = format_of_target(services, target.folder, *params.target);
  if (!format) {
    answer["refusal"] = format.error().reason;
    return answer;
  }
  const ExportedFile file = export_design(design, {params.choices, *format, true});
  constexpr std::size_t kMostProblems = 20;
  for (const Explanation& error : std::span(file.errors).first(std::min(file.errors.size(), kMostProblems)))
    answer["problems"].push_back(error.text());
  if (file.errors.empty()) answer["text"] = file.text;
  return answer;
}

}  // namespace

void add_export(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddExport"] = true;
  services.on_file_request<ExportParams>("opengdd/export", [&](const Target& target, const ExportParams& params) {
    return export_answer(services, target, params);
  });
}

}  // namespace opengdd
