#pragma once

#include <map>
#include <string>
#include <string_view>

namespace opengdd {

/// The regular files of what `git archive --format=tar` writes, by path: ustar, with a pax header for a long path.
std::map<std::string, std::string> files_in_tar(std::string_view archive);

}  // namespace opengdd
