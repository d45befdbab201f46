#include "server/commands/export.hpp"

#include "core/balance/snapshot.hpp"
#include "core/balance/snapshot_code.hpp"
#include "core/text/strings.hpp"
#include "server/commands/command.hpp"

namespace opengdd {
namespace {

const std::map<std::string, SnapshotFormat>& snapshot_formats() {
  static const std::map<std::string, SnapshotFormat> kFormats{{"json", SnapshotFormat::Json},
                                                              {"lua", SnapshotFormat::Lua},
                                                              {"js", SnapshotFormat::JavaScript},
                                                              {"csharp", SnapshotFormat::CSharp}};
  return kFormats;
}

std::vector<std::pair<std::string, std::string>> split_assignments(const std::vector<std::string>& arguments,
                                                                   std::string_view usage) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& argument : arguments) {
    if (!contains(argument, "=")) throw UsageError(fmt::format("`{}` has no `=`. Write {}.", argument, usage));
    pairs.emplace_back(before(argument, '='), after(argument, '='));
  }
  return pairs;
}

int fail_with(const std::vector<std::string>& errors) {
  for (const std::string& error : errors) print_error(error);
  return kExitFailure;
}

}  // namespace

std::vector<std::string> export_formats() {
  std::vector<std::string> names;
  for (const auto& format : snapshot_formats()) names.push_back(format.first);
  return names;
}

int run_export(const ExportOptions& options) {
  const BuildChoices choices{split_assignments(options.answers, "--answer ID=VALUE"),
                             split_assignments(options.numbers, "--set KEY=NUMBER")};
  const Snapshot snapshot = resolve_snapshot(require_package(options.folder), choices);
  for (const std::string& note : snapshot.notes) print_error("note: " + note);
  if (!snapshot.errors.empty()) return fail_with(snapshot.errors);

  const SnapshotCode code = write_snapshot(snapshot.values, snapshot_formats().at(options.format));
  if (!code.errors.empty()) return fail_with(code.errors);
  print(code.text);
  return kExitSuccess;
}

}  // namespace opengdd
