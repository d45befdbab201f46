#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tests/support/choices.hpp"
#include "tests/support/packages.hpp"

namespace opengdd::testing {

/// Edits a package at random: characters, words, lines, JSON members and whole files. It often puts a file back,
/// so that the package stays sound enough for the deeper checks to run.
class RandomEditor {
 public:
  /// Both must outlive the editor.
  RandomEditor(const Files& original, Choices& choices);

  /// Makes one to three edits, and updates.
  void step(Effort effort = Effort::Everything);
  void update(Effort effort);

  Package& package() { return package_; }
  /// The file and the offset of the latest edit, or some other place when that file has gone.
  std::pair<const File&, std::size_t> cursor() const;
  /// What has been done, an edit to a line.
  const std::vector<std::string>& history() const { return history_; }

 private:
  void edit();
  void edit_characters(const File& file);
  void edit_word(const File& file);
  void edit_line(const File& file);
  void edit_json(const File& file);
  void edit_files(const File& file);
  void restore();

  const File& pick_file();
  std::size_t pick_offset(std::string_view text);
  std::string pick_word(const File& file);
  std::string pick_path(const std::string& near);
  void replace(const File& file, Span span, const std::string& text);
  void put(const std::string& path, const std::optional<std::string>& text);

  const Files& original_;
  Choices& choices_;
  Package package_;
  std::string cursor_path_;
  std::size_t cursor_offset_ = 0;
  std::vector<std::string> history_;
};

}  // namespace opengdd::testing
