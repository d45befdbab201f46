#include "server/cli/import_history.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "core/text/sha256.hpp"
#include "server/workspace/file_writes.hpp"

namespace opengdd {
namespace {

std::optional<std::string> state_folder(const Terminal& terminal) {
  constexpr std::array<std::pair<const char*, const char*>, 3> kPlaces{
      {{"XDG_STATE_HOME", ""}, {"LOCALAPPDATA", ""}, {"HOME", "/.local/state"}}};
  for (const auto& [variable, below] : kPlaces) {
    if (const std::string folder = terminal.variable(variable).value_or(""); !folder.empty()) return folder + below;
  }
  return std::nullopt;
}

}  // namespace

HistoryFile::HistoryFile(const CommandContext& context, const PackageFolder& folder) : context_(context) {
  constexpr std::size_t kNameLength = 32;
  if (const auto state = state_folder(context.terminal())) {
    const std::string name = sha256(real_path(context.files(), folder.root())).substr(0, kNameLength);
    path_ = fmt::format("{}/opengdd-lsp/imports/{}.json", *state, name);
  }
}

ImportHistory HistoryFile::read() const {
  constexpr std::size_t kMostBytes = 256 * kMebibyte;
  return path_ ? read_history(context_.files().read(*path_, kMostBytes).bytes) : ImportHistory();
}

void HistoryFile::write(const ImportHistory& history) const {
  const std::string json = history_as_json(history);
  if (json == history_as_json(read())) return;
  const Result<> written = path_ ? write_files(context_.files(), {{*path_, json}}) : Failure{"HOME is not set."};
  if (written) return;
  context_.print_error(
      fmt::format("warning: this import cannot be remembered, so export the sheet again before you edit it further. {}",
                  written.error().reason));
}

std::string name_of_sheet(const CommandContext& context, const std::string& path) {
  const std::size_t name = path.find_last_of("/\\") + 1;
  return real_path(context.files(), name == 0 ? "." : path.substr(0, name)) + '/' + path.substr(name);
}

}  // namespace opengdd
