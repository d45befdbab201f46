#include "core/export/export.hpp"
#include "core/export/code/languages.hpp"
#include "server/cli/command.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"
#include "server/workspace/write_lock.hpp"

namespace opengdd {
namespace {

/// Git may have given the file other line ends.
bool holds_export(const FileSystem& files, const std::string& path, const std::string& text) {
  FileBytes file = files.read(real_path(files, path), (2 * text.size()) + kByteOrderMark.size());
  std::string held = decode_text(std::move(file.bytes)).text;
  std::erase(held, '\r');
  return !file.failure && held == text;
}

/// Keeps a file current, and says so whenever that starts, stops or changes its reason.
class ExportWatch {
 public:
  ExportWatch(CommandContext& context, PackageFolder& folder, const ExportRequest& request, const std::string& path,
              Replace replace)
      : context_(context), folder_(folder), request_(request), path_(path), replace_(replace) {}

  int run() {
    for (std::optional changed = std::vector<std::string>(); changed; changed = context_.files().await_changes()) {
      catch_up(*changed);
      write_if_due();
    }
    return obstacles_.empty() ? kExitSuccess : kExitFailure;
  }

 private:
  void catch_up(const std::vector<std::string>& changed) {
    if (is_being_written(context_.files(), folder_.root())) {
      or_usage_error(context_.await_writers_in(folder_.root()));
      folder_.refresh("");
    }
    for (const std::string& path : std::set(changed.begin(), changed.end())) {
      if (const auto inside = path_below(folder_.root(), path)) folder_.refresh(std::string(*inside));
    }
    folder_.follow_replacement();
    folder_.poll();
    folder_.update(Effort::ErrorsOnly);
    // A chapter counts too, since a contract may cite its headings.
    const bool has_new_text = !folder_.package().take_changed_files().empty();
    if (!folder_.package().take_data_changes() && !has_new_text) return;
    ExportedFile fresh = export_design(folder_.package(), request_);
    for (const std::string& note : fresh.notes) {
      if (fresh.errors.empty() && notes_given_.insert(note).second) context_.print_error("note: " + note);
    }
    if (fresh.text != latest_.text) written_.reset();
    latest_ = std::move(fresh);
  }

  std::optional<Stamp> stamp() const {
    return context_.files().status_of(real_path(context_.files(), path_)).value_or(FileStatus()).stamp;
  }

  /// Also when something else has changed the file, or had it locked the last time.
  void write_if_due() {
    if (!latest_.errors.empty()) return hold_back(latest_.errors);
    if (written_ && written_ == stamp() && obstacles_.empty()) return;
    if (!holds_export(context_.files(), path_, latest_.text)) {
      const auto written = check_output(context_.files(), folder_, path_, replace_).and_then([&] {
        return write_files(context_.files(), {{path_, latest_.text}});
      });
      if (!written) return hold_back({{written.error().reason}});
    }
    written_ = stamp();
    obstacles_.clear();
    context_.print_error(fmt::format("{} is up to date.", path_));
  }

  void hold_back(const std::vector<Explanation>& errors) {
    std::vector<std::string> obstacles(errors.size());
    std::ranges::transform(errors, obstacles.begin(), &Explanation::text);
    if (std::exchange(obstacles_, obstacles) == obstacles) return;
    for (const Explanation& error : errors) context_.print_error(error);
    context_.print_error(fmt::format("{} stays as it is until that is put right.", path_));
  }

  CommandContext& context_;
  PackageFolder& folder_;
  const ExportRequest& request_;
  const std::string& path_;
  Replace replace_;
  ExportedFile latest_;
  /// Of the file, when it was last seen to hold `latest_`.
  std::optional<Stamp> written_;
  std::vector<std::string> obstacles_;
  std::set<std::string> notes_given_;
};

/// Gives §5's resolved snapshot, or else nothing at all.
class ExportCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    std::vector<std::string> formats(kExportFormats.size());
    std::ranges::transform(kExportFormats, formats.begin(), &ExportFormat::name);
    return {folder_parameter(),
            answer_parameter(),
            number_parameter(),
            {"--records", &wants_records_, "Add every collection and palette"},
            {.name = "--format",
             .target = &format_,
             .help = "The language (default: by FILE's ending; json without a FILE)",
             .choices = formats},
            {"-o,--output", &output_, "Write this file, and leave it as it is on a failure", "FILE"},
            force_parameter(),
            {"--check", &only_checks_, "Write nothing, and exit 1 when FILE is out of date"},
            {.name = "--watch", .target = &watches_, .help = "Keep FILE current", .excludes = {"--check"}}};
  }

  int run(CommandContext& context) override {
    if ((only_checks_ || watches_) && !output_)
      throw UsageError(fmt::format("{} needs -o FILE.", watches_ ? "--watch" : "--check"));
    const ExportRequest request = read_request();
    PackageFolder& folder = context.require_package(folder_path(), watches_ ? Reach::Live : Reach::Design);
    const Replace replace = only_checks_ ? Replace::Anything : unless_forced(Replace::OurOutput);
    if (output_) or_usage_error(check_output(context.files(), folder, *output_, replace));
    if (output_ && watches_) return ExportWatch(context, folder, request, *output_, replace).run();

    const ExportedFile file = export_design(folder.package(), request);
    context.print_notes(file.notes);
    for (const Explanation& error : file.errors) context.print_error(error);
    if (!file.errors.empty()) return kExitFailure;
    if (output_) return deliver(context, *output_, file.text);
    context.print(file.text);
    return kExitSuccess;
  }

 private:
  ExportRequest read_request() const {
    ExportRequest request{.choices = build_choices(), .wants_records = wants_records_};
    const std::string path = output_.value_or("");
    const auto format = format_ ? export_format_named(*format_) : export_format_of_file(path);
    if (format) {
      request.format = *format;
    } else if (contains(after_last(after_last(path, '/'), '\\'), ".")) {
      throw UsageError(fmt::format("cannot write {}. {} Or add --format.", path, format.error().reason));
    }
    return request;
  }

  /// A file that is current is not touched, since an engine would compile it again.
  int deliver(const CommandContext& context, const std::string& path, const std::string& text) const {
    if (holds_export(context.files(), path, text)) return kExitSuccess;
    if (only_checks_) {
      context.print_error(fmt::format("{} is {}. Run this command without --check to write it.", path,
                                      context.files().status_of(path) ? "out of date" : "missing"));
      return kExitFailure;
    }
    or_usage_error(write_files(context.files(), {{path, text}}));
    return kExitSuccess;
  }

  std::optional<std::string> format_;
  std::optional<std::string> output_;
  bool wants_records_ = false;
  bool only_checks_ = false;
  bool watches_ = false;
};

}  // namespace

std::unique_ptr<Command> export_command() { return std::make_unique<ExportCommand>(); }

}  // namespace opengdd
