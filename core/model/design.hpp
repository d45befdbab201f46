#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "core/index/package.hpp"
#include "core/index/view.hpp"
#include "core/text/result.hpp"

namespace opengdd {

/// Pairs of a name and a value as they were typed, such as a question's id and its answer. The last of a name counts.
using TypedPairs = std::vector<std::pair<std::string, std::string>>;

/// A package, as a request or a command reads it. What takes a Design looks at the index as a whole, and so is out of
/// a check's reach. What takes a View serves both. Every result is valid until the package changes.
class Design : public View {
 public:
  Design(const Package& package) : View(package) {}
  /// As a designer sees it under a preset: see `default_build`. Edits and findings never depend on one. The answers
  /// must outlive it.
  Design(const Package& package, const TypedPairs* answers) : View(package), chosen_answers_(answers) {}

  using View::package;
  const TypedPairs& chosen_answers() const { return *chosen_answers_; }

 private:
  static inline const TypedPairs kNoAnswers;

  const TypedPairs* chosen_answers_ = &kNoAnswers;
};

/// A range of a file's present text.
struct FileSpan {
  const File* file = nullptr;
  Span span;

  static FileSpan of(const Place& place) { return {&place.file(), place.in_file()}; }
};

/// False while the file is there, but does not parse or could not be read.
bool is_readable(const View& view, std::string_view path);
/// The files and folders that could not be read in full, so that the index may not know all that they name.
std::vector<std::string_view> unreadable_paths(const View& view);

/// Text of an unknown encoding has lost letters, so it is not published. Fails on the first such file of the design.
Result<> check_encodings(const Design& design);
/// The same for the files at or below these paths.
Result<> check_encodings(const Design& design, std::initializer_list<std::string_view> paths);
Failure not_utf8(std::string_view path);

/// The file at `path`, or the folder and all that is in it.
std::vector<std::string> paths_at(const Design& design, const std::string& path);

}  // namespace opengdd
