#pragma once

#include <string>
#include <vector>

#include "core/compute/cells.hpp"
#include "core/compute/line_scopes.hpp"

namespace opengdd {

/// One attempt at a line of `_columns` or `_checks`, for one record. See Cells::settled.
class LineEvaluator {
 public:
  LineEvaluator(Cells& cells, const Record& record) : cells_(cells), record_(record), scopes_(cells.view(), record) {}

  Operands operands_of(const RecordLine& line);
  /// Of a column, or of what an item adds to a sum.
  Reading result_of(const RecordLine& line) { return operands_of(line).result_of(line.rule, line.rule.left); }
  /// "cost = 3 * 5", for each column and each sum that the line reads itself.
  std::vector<std::string> workings_of(const RecordLine& line);

 private:
  Reading read(const LineInput& input, std::string_view name);
  Reading read_field(const LineInput& input);
  /// With `terms`, also writes out what each item adds.
  Reading sum_of(const LineInput& sum, std::vector<std::string>* terms);

  Cells& cells_;
  const Record& record_;
  LineScopes scopes_;
};

}  // namespace opengdd
