#pragma once

#include "core/index/file.hpp"

namespace opengdd {

/// The Classifier of OpenGDD 0.9: how each path of a package is read, and which checks run on it.
const FileType& classify_file(std::string_view path, const Entry& entry);

/// The Classifier for a build record that is checked without its source package.
const FileType& classify_lone_build_record(std::string_view path, const Entry& entry);

}  // namespace opengdd
