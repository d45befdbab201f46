#include "core/document/page.hpp"
#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "server/cli/command.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/generated_files.hpp"
#include "server/workspace/paths.hpp"
#include "server/workspace/picture_reader.hpp"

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
             .is_required = true}};
  }

  int run(CommandContext& context) override {
    const PackageFolder& folder = context.require_package(folder_.value_or("."));
    const Design design(folder.package());
    if (chapters_of(design).empty() && design.entry(kManifestFile) == nullptr) {
      throw UsageError(folder_.value_or(".") + " holds no game design. Name the folder that holds manifest.json.");
    }
    refuse_to_overwrite_design(context.files(), folder.root());
    if (const auto obstacle = obstacle_to_generating(context.files(), folder, output_))
      throw UsageError(obstacle->reason);

    PageOptions options{.answers = split_assignments(answers_, "--answer ID=VALUE"),
                        .read_picture = picture_reader(context.files(), folder.root())};
    const std::vector<Failure> refused = refused_answers(design, options.answers);
    for (const Failure& failure : refused) context.print_error(failure.reason);
    if (!refused.empty()) return kExitFailure;

    if (revision_)
      options.since = {*revision_, &context.require_package_at(*revision_, folder_.value_or(".")).package()};
    Page page = render_page(design, options);
    if (const auto failure = write_files(context.files(), {{output_, std::move(page.html)}}))
      throw UsageError(failure->reason);
    for (const std::string& note : page.notes) context.print_error("note: " + note);
    return kExitSuccess;
  }

 private:
  void refuse_to_overwrite_design(const FileSystem& files, const std::string& root) const {
    const auto existing = resolve_path_to(files, Entry::Type::File, output_);
    if (!existing || !path_below(root, *existing) ||
        is_one_of(ascii_lower(after_last(*existing, '.')), {"html", "htm"}))
      return;
    throw UsageError(output_ +
                     " is a file of the design, and the page would replace it. Give a name that ends in .html.");
  }

  std::optional<std::string> folder_;
  std::vector<std::string> answers_;
  std::optional<std::string> revision_;
  std::string output_;
};

}  // namespace

std::unique_ptr<Command> render_command() { return std::make_unique<RenderCommand>(); }

}  // namespace opengdd
