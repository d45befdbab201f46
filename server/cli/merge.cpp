#include <fmt/format.h>

#include "core/index/paths.hpp"
#include "core/merge/markers.hpp"
#include "core/text/encoding.hpp"
#include "core/text/numbers.hpp"
#include "server/cli/command.hpp"
#include "server/operations/git/git.hpp"
#include "server/workspace/file_writes.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

/// For the `sh` that git runs a driver with, also on Windows. Git reads `%%` as a percent sign.
std::string driver_word(std::string_view word) {
  return '\'' + join(split(join(split(word, '\''), "'\\''"), '%'), "%%") + '\'';
}

/// Runs this very program, since a git client may have another PATH than a terminal. Git would take a program that has
/// gone for a conflict and show our side alone, so the line ends with git's own merge.
std::string driver_line(const CommandContext& context) {
  constexpr std::string_view kArguments = "merge --marker-size=%L --path=%P %O %A %B";
  std::vector<std::string> words;
  for (const std::string& word : context.terminal().own_command())
    words.push_back(driver_word(real_path(context.files(), word)));
  const std::string own = words.empty() ? ""
                                        : fmt::format("test -f {}; then {} {}; elif ", join(words, " && test -f "),
                                                      join(words, " "), kArguments);
  return fmt::format(
      "if {}command -v opengdd-lsp >/dev/null; then opengdd-lsp {}; else git merge-file --marker-size=%L -L ours -L "
      "base -L theirs %A %O %B; fi",
      own, kArguments);
}

/// The text of a package's `.gitattributes`, with the lines that it lacks.
std::string with_merge_attributes(std::string text) {
  const std::string line_break(line_break_of(text));
  const std::vector<std::string> patterns{std::string(kManifestFile),
                                          std::string(kTuningFile),
                                          std::string(kPersonalizationFile),
                                          std::string(kClocksFile),
                                          std::string(kDirectionFile),
                                          fmt::format("{}/*/*.json", kCollectionsFolder),
                                          fmt::format("{}/*.json", kContractsFolder)};
  for (const std::string& pattern : patterns) {
    const std::string line = fmt::format("/{} merge=opengdd", pattern);
    if (contains('\n' + text, '\n' + line)) continue;
    if (!text.empty() && !is_line_break(text.back())) text += line_break;
    text.append(line).append(line_break);
  }
  return text;
}

class MergeCommand final : public Command {
 public:
  std::vector<Parameter> parameters() override {
    return {{"BASE", &base_, "The version that both sides began with. With --install, the package's folder"},
            {"OURS", &ours_, "Our version, which the result replaces"},
            {"THEIRS", &theirs_, "Their version"},
            {"--install", &should_install_, "Make git use this command for the package"},
            {"--path", &path_, "Where the file belongs in the work tree", "FILE"},
            {"--marker-size", &marker_size_, "The length of a conflict marker", "N"}};
  }

  int run(CommandContext& context) override {
    if (should_install_ ? ours_.has_value() : !theirs_)
      throw UsageError("merge takes three files, BASE OURS THEIRS, or else --install and at most one folder.");
    if (should_install_) return install(context);
    constexpr std::size_t kMostDigits = 3;
    if (!consists_of(marker_size_, is_digit) || marker_size_.size() > kMostDigits || parse_number(marker_size_) == 0)
      throw UsageError("--marker-size takes a whole number from 1 to 999.");
    const DecodedText base = read_version(context, *base_);
    const DecodedText ours = read_version(context, *ours_);
    const DecodedText theirs = read_version(context, *theirs_);
    if (is_among(Encoding::Unknown, std::array{base.encoding, ours.encoding, theirs.encoding}))
      return merge_by_line(context, "a version is not UTF-8");
    const std::optional<std::string> schema = schema_text(context.files());
    const auto merge = merge_json({base.text, ours.text, theirs.text, schema});
    if (!merge) return merge_by_line(context, merge.error().reason);
    const std::string text = merged_text(ours.text, *merge, static_cast<std::size_t>(parse_number(marker_size_)));
    or_usage_error(write_files(context.files(), {{*ours_, encoded_like(ours, text)}}));
    for (const JsonMerge::Conflict& conflict : merge->conflicts) {
      context.print_error(fmt::format("{}: both sides changed {}.", path_.value_or(*ours_),
                                      conflict.address.empty() ? "all of it" : '`' + conflict.address + '`'));
    }
    return merge->conflicts.empty() ? kExitSuccess : kExitFailure;
  }

 private:
  static DecodedText read_version(const CommandContext& context, const std::string& path) {
    FileBytes file = context.files().read(real_path(context.files(), path), kMostWrittenBytes);
    if (file.failure) throw UsageError(fmt::format("cannot read {}: {}", path, file.failure->reason));
    return decode_text(std::move(file.bytes));
  }

  /// Nothing unless the file is a record. Empty for a collection without a schema.
  std::optional<std::string> schema_text(const FileSystem& files) const {
    const std::string path = real_path(files, path_.value_or(*ours_));
    const std::string folder = parent_path(path);
    if (!is_record_path(path_below(parent_path(parent_path(folder)), path).value_or(""))) return std::nullopt;
    return decode_text(files.read(join_path(folder, kSchemaFileName), kMostWrittenBytes).bytes).text;
  }

  int merge_by_line(CommandContext& context, std::string_view reason) const {
    context.print_error(fmt::format("{}: {}, so git merges it line by line.", path_.value_or(*ours_), reason));
    return or_usage_error(git_merge_file(context.terminal(), *base_, *ours_, *theirs_, marker_size_)) ? kExitSuccess
                                                                                                      : kExitFailure;
  }

  int install(CommandContext& context) const {
    FileSystem& files = context.files();
    const std::string root = real_path(files, base_.value_or("."));
    if (!files.status_of(join_path(root, kManifestFile)))
      throw UsageError(fmt::format("{} has no manifest.json. Name the package's folder.", root));
    const GitFolder git = or_usage_error(GitFolder::open(files, context.terminal(), root));
    const std::string path = join_path(root, ".gitattributes");
    const FileBytes old = files.status_of(path) ? files.read(path, kMostWrittenBytes) : FileBytes();
    if (old.failure) throw UsageError(fmt::format("cannot read {}: {}", path, old.failure->reason));
    or_usage_error(git.configure("merge.opengdd.driver", driver_line(context)));
    const std::string attributes = with_merge_attributes(old.bytes);
    if (attributes != old.bytes) or_usage_error(write_files(files, {{path, attributes}}));
    context.print(
        report_line("In this clone, git now merges the package's JSON by key.{}",
                    attributes == old.bytes ? "" : fmt::format(" Commit {}.", path)) +
        "Run `opengdd-lsp merge --install` once in every other clone. Until then, git merges by line there.\n");
    return kExitSuccess;
  }

  std::optional<std::string> base_;
  std::optional<std::string> ours_;
  std::optional<std::string> theirs_;
  std::optional<std::string> path_;
  std::string marker_size_ = std::to_string(kUsualMarkerSize);
  bool should_install_ = false;
};

}  // namespace

std::unique_ptr<Command> merge_command() { return std::make_unique<MergeCommand>(); }

}  // namespace opengdd
