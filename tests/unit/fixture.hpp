#pragma once

#include <doctest/doctest.h>

#include <map>
#include <string>
#include <vector>

#include "core/ide/actions/actions.hpp"
#include "core/index/package.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {

/// Reads files written one after another, each under a `//- path` line. The first line's indentation is dropped
/// from all of them.
Files parse_files(std::string_view text);

/// A checked package. `$0` in a file marks the cursor.
/// Required files that are left out are filled in with valid ones.
class Fixture {
 public:
  explicit Fixture(std::string_view text, CheckOptions options = {});
  /// Takes the files exactly as they are.
  explicit Fixture(const Files& files, CheckOptions options = {});

  Package& package() { return package_; }
  const Package& package() const { return package_; }
  const File& file() const { return *package_.file(cursor_path_); }
  std::size_t offset() const { return cursor_; }

  /// Adds, replaces or (with no text) removes a file, and the folders that it implies. Does not update.
  void put(const std::string& path, const std::optional<std::string>& text) { put_file(package_, path, text); }
  /// Makes the change, and updates.
  void apply(const Change& change);
  Files files() const { return files_of(package_); }

  /// "CODE marked-text" for each finding as an editor shows it. By default, errors and warnings only.
  std::vector<std::string> findings(Severity least_grave = Severity::Warning) const;
  /// The messages of the findings with this code, one to a line.
  std::string messages(Code code) const;
  /// Plain text, or nothing.
  std::string hover() const;
  std::vector<Action> actions() const;
  std::vector<std::string> action_titles() const;

 private:
  Package package_;
  std::string cursor_path_;
  std::size_t cursor_ = 0;
};

using Lines = std::vector<std::string>;

/// Replaces the first `from` in a file, and updates.
void replace_in(Fixture& fixture, const std::string& path, std::string_view from, std::string_view to);

/// For a longer or another run of a random test.
unsigned number_from_environment(const char* name, unsigned usual);

/// The files named in `expected` must have exactly that text.
void check_files(const Fixture& fixture, std::string_view expected);
/// Applies the first action at the cursor whose title starts with `title`, and compares the files named in `after`.
void check_fix(std::string_view title, std::string_view before, std::string_view after);
/// `text` must hold each of the parts.
void check_contains(const std::string& text, std::initializer_list<std::string_view> parts);

/// The line of tuning.json after the first action with this title.
std::string fixed_tuning(std::string_view title, const std::string& tuning, const std::string& chapter = "");

}  // namespace opengdd::testing

template <>
struct doctest::StringMaker<opengdd::testing::Lines> {
  static String convert(const opengdd::testing::Lines& lines);
};
