#include "core/format/layout.hpp"

#include "core/format/kinds.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void check_required_files(Check& check) {
  for (const std::string_view path : kRequiredFiles) {
    const Entry* entry = check.entry(path);
    if (entry != nullptr && entry->is_file()) continue;
    check
        .report(Code::PackageRequiredFile, {}, "Every package needs the file {}, and it is {}.", path,
                entry == nullptr ? "missing" : "not an ordinary file inside the package")
        .because(MissingFile{std::string(path)})
        .filed_under(std::string(path));
  }
}

void check_chapter_name(Check& check) {
  const std::string_view path = check.path();
  if (path[0] != '0' || path[1] > '5' || is_among(path, kFixedChapterFiles)) return;
  const std::string reason = path[1] == '0'
                                 ? "No chapter can have the number 00"
                                 : fmt::format("The number {} belongs to {}", path.substr(0, 2),
                                               kFixedChapterFiles.at(static_cast<std::size_t>(path[1] - '1')));
  check.report(Code::ChapterNameReserved, {}, "{}. Give {} a number from 06 up.", reason, path)
      .filed_under(std::string(path));
}

void check_readable(Check& check) {
  const Entry& entry = check.own_entry();
  if (!entry.failure) return;
  const std::string path(check.path().empty() ? "." : check.path());
  check.declare(kBrokenFile, path);
  check
      .report(entry.is_folder() ? Code::PackageDirectory : Code::PackageRequiredFile, {},
              "{} cannot be read, so it is not checked: {}.", check.path().empty() ? "The package's folder" : path,
              entry.failure->reason)
      .filed_under(path);
}

}  // namespace opengdd
