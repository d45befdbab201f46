#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/document/page_json.hpp"
#include "core/model/columns.hpp"

namespace opengdd {

/// A collection's `_columns` and `_checks` for one record, as arithmetic over the numbers that a build can change.
/// Links and sums are followed here, as a RecordCalculator follows them, so that the page can redo the rest for any
/// answers.
class RecordArithmetic {
 public:
  RecordArithmetic(const View& view, const Record& record);

  // Each is null when the record lacks something that the line names.

  PageJson column_json(std::size_t index);
  PageJson check_json(const RecordLine& check);

 private:
  /// A record and its address, or an item of a list, which has none.
  struct Holder {
    Value fields;
    std::string address;
  };

  const std::optional<Expr>& column(std::size_t index);
  std::optional<Expr> side_of(const RecordLine& line, const Expr& side);
  std::optional<Expr> input_of(const LineInput& input, const std::string& name);
  std::optional<Expr> sum_of(const Value& list, const LineInput& sum);
  std::optional<Expr> quantity(const std::string& address);
  Expr variable(std::string address);
  Holder linked_record(const std::string& collection, const Value& link) const;

  const View& view_;
  std::span<const RecordLine> column_lines_;
  std::vector<Holder> scopes_;
  std::map<std::size_t, std::optional<Expr>> columns_;
  std::vector<std::string> addresses_;
  std::size_t items_summed_ = 0;
};

}  // namespace opengdd
