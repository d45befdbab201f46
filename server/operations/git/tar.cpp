#include "server/operations/git/tar.hpp"

#include <algorithm>
#include <utility>

#include "core/text/numbers.hpp"
#include "core/text/strings.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kTarBlockBytes = 512;

std::size_t leading_number(std::string_view text, int base) {
  return parse_unsigned(before(text, ' '), base).value_or(0);
}

/// Each record is "<its own length> <key>=<value>\n".
std::string_view path_in_pax_header(std::string_view records) {
  while (const std::size_t length = std::min(leading_number(records, 10), records.size())) {
    const std::string_view record = after(records.substr(0, length - 1), ' ');
    if (before(record, '=') == "path") return after(record, '=');
    records.remove_prefix(length);
  }
  return {};
}

}  // namespace

std::map<std::string, std::string> files_in_tar(std::string_view archive) {
  std::map<std::string, std::string> files;
  std::string_view long_path;
  while (archive.size() >= kTarBlockBytes) {
    const auto field = [&](std::size_t offset, std::size_t size) { return before(archive.substr(offset, size), '\0'); };
    const std::string_view contents = archive.substr(kTarBlockBytes, leading_number(field(124, 12), 8));
    const std::string_view type = field(156, 1);
    const std::string_view path = std::exchange(long_path, type == "x" ? path_in_pax_header(contents) : "");
    if (type == "0") files[path.empty() ? join_path(field(345, 155), field(0, 100)) : std::string(path)] = contents;
    const std::size_t blocks = 1 + (contents.size() + kTarBlockBytes - 1) / kTarBlockBytes;
    archive.remove_prefix(std::min(blocks * kTarBlockBytes, archive.size()));
  }
  return files;
}

}  // namespace opengdd
