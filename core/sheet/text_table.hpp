#pragma once

#include <string>
#include <vector>

#include "core/model/edits/change.hpp"
#include "core/text/result.hpp"

namespace opengdd {

// Reads back the text of table/table_lines.hpp, once a person has edited it.

struct TextFault {
  /// From 0, in the edited text.
  std::size_t line = 0;
  Span span;
  std::string message;
};

struct TextTableEdit {
  /// With any of these, the rest is empty.
  std::vector<TextFault> faults;
  /// Whether `overrides` would settle some of them.
  bool has_conflicts = false;
  Change change;
  /// How many rows are added, changed or renamed.
  std::size_t written_rows = 0;
  std::vector<std::string> deleted_rows;
  /// What refers to those from elsewhere: a sentence for each place.
  std::vector<std::string> uses;
  /// The errors that the change brings elsewhere, such as a rule that no longer holds.
  std::vector<std::string> new_errors;
};

/// What a person did to `base`, a text that `write_text_table` gave at any earlier time, for any of the rows. It is
/// merged as a sheet is: only edited cells are written, and one that the design has changed too is a fault, unless
/// `overrides`. A row is deleted only if `base` has it. A row whose id alone was edited, as the only edit, is renamed.
/// What follows from the cells is written too.
/// The change is tried on the index, so every pointer into a file that it touches is invalid afterwards.
Result<TextTableEdit> read_text_table(Package& package, std::string_view table, std::string_view base,
                                      std::string_view edited, bool overrides);

}  // namespace opengdd
