#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "server/cli/command.hpp"
#include "server/operations/diff.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/generated_files.hpp"

namespace opengdd {
namespace {

/// Writes the page even when the package has errors.
class RenderCommand final : public Command {
 public:
  std::string name() const override { return "render"; }
  std::string summary() const override { return "Write the design as one web page, for anyone to read"; }

  std::vector<Parameter> parameters() override {
    return {folder_parameter(folder_),
            {"--answer", &answers_, "Open the page with this answer", "ID=VALUE"},
            {"--since", &revision_, "Mark what has changed since this git revision", "REV"},
            {.name = "-o,--output",
             .target = &output_,
             .help = "The page to write",
             .value_name = "FILE",
             .is_required = true},
            force_parameter(is_forced_)};
  }

  int run(CommandContext& context) override {
    const auto compared =
        revision_ ? std::optional(or_usage_error(context.load_since(*revision_, folder_.value_or(".")))) : std::nullopt;
    const PackageFolder& folder = compared ? compared->present : context.require_package(folder_.value_or("."));
    const Design design(folder.package());
    if (chapters_of(design).empty() && design.entry(kManifestFile) == nullptr) {
      throw UsageError(folder_.value_or(".") + " holds no game design. Name the folder that holds manifest.json.");
    }
    or_usage_error(check_output(context.files(), folder, output_, is_forced_ ? Replace::Anything : Replace::OurOutput));

    if (const auto known = check_encodings(design); !known) return context.refuse(known.error());
    PageOptions options{.answers = split_assignments(answers_)};
    if (const auto valid = check_answers(design, options.answers); !valid) return context.refuse(valid.error());
    if (compared) options.since = {*revision_, &compared->earlier.package(), compare_pictures(*compared)};
    Page page = or_usage_error(page_of(folder, std::move(options)));
    or_usage_error(write_files(context.files(), {{output_, std::move(page.html)}}));
    for (const std::string& note : page.notes) context.print_error("note: " + note);
    return kExitSuccess;
  }

 private:
  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  std::optional<std::string> revision_;
  std::string output_;
  bool is_forced_ = false;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace opengdd
