#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "server/cli/command.hpp"
#include "server/operations/diff.hpp"
#include "server/operations/publishing.hpp"
#include "server/workspace/file_writes.hpp"

namespace opengdd {
namespace {

/// Writes the page even when the package has errors.
class RenderCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {folder_parameter(),
            answer_parameter("Open the page with this answer"),
            {"--since", &revision_, "Mark what has changed since this git revision", "REV"},
            {.name = "-o,--output",
             .target = &output_,
             .help = "The page to write",
             .value_name = "FILE",
             .is_required = true},
            force_parameter()};
  }

  int run(CommandContext& context) override {
    const auto compared =
        revision_ ? std::optional(or_usage_error(context.load_since(*revision_, folder_path()))) : std::nullopt;
    const PackageFolder& folder = compared ? compared->present : context.require_package(folder_path());
    const Design design(folder.package());
    if (chapters_of(design).empty() && design.entry(kManifestFile) == nullptr) {
      throw UsageError(folder_path() + " holds no game design. Name the folder that holds manifest.json.");
    }
    or_usage_error(check_output(context.files(), folder, output_, unless_forced(Replace::OurOutput)));

    if (const auto known = check_encodings(design); !known) return context.refuse(known.error());
    PageOptions options{.answers = typed_answers()};
    if (const auto valid = check_answers(design, options.answers); !valid) return context.refuse(valid.error());
    if (compared) options.since = {*revision_, &compared->earlier.package(), compare_pictures(*compared)};
    Page page = or_usage_error(page_of(folder, std::move(options)));
    or_usage_error(write_files(context.files(), {{output_, std::move(page.html)}}));
    context.print_notes(page.notes);
    return kExitSuccess;
  }

 private:
  std::optional<std::string> revision_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace opengdd
