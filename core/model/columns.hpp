#pragma once

#include <optional>
#include <span>
#include <vector>

#include "core/format/columns/evaluation.hpp"
#include "core/model/collections.hpp"

namespace opengdd {

// A collection's `_columns` and `_checks`. Each has a `name`, and its text in `rule.line`.

/// In the order of the file. One with a fault is there too, and has no number for any record.
std::span<const RecordLine> columns_of(const View& view, std::string_view collection);
std::span<const RecordLine> checks_of(const View& view, std::string_view collection);

/// One for each of `columns_of`. Nothing where the record lacks a field that the column names, or it cannot be
/// computed.
std::vector<std::optional<double>> column_numbers_of(const View& view, const Record& record);
/// One for each of `checks_of`. See RecordCalculator for `answered`.
std::vector<CheckResult> check_results_of(const View& view, const Record& record,
                                          const NumbersByName* answered = nullptr);

/// The member of a record or of an item that is most likely a mistyping of `field`, or nothing.
std::string_view misspelling_of(const Value& holder, std::string_view field);

/// The check whose line is under the cursor.
struct CheckAt {
  std::string_view collection;
  /// In `checks_of`.
  std::size_t index = 0;
  Span span;
};

std::optional<CheckAt> check_at(const View& view, const File& file, std::size_t offset);

}  // namespace opengdd
