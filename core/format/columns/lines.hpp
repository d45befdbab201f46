#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/format/tuning/quantity.hpp"
#include "core/index/check.hpp"

namespace opengdd {

// `_columns` and `_checks`: two annotations of a `_collection.json`, whose lines are about each of its records.
// They are this project's own, and other tools pass over them.

constexpr std::string_view kColumnsField = "_columns";
constexpr std::string_view kChecksField = "_checks";
constexpr std::size_t kMostColumns = 200;
constexpr std::size_t kMostChecks = 2000;
constexpr std::size_t kMostNestedSums = 3;

struct RecordLine;

/// What one name of a line stands for.
struct LineInput {
  enum class Kind : std::uint8_t { Field, Sum, Column, Quantity };

  /// A field, and the collection that it links into, if it is a link.
  struct Step {
    std::string field;
    std::string linked;

    bool operator==(const Step&) const = default;
  };

  Kind kind = Kind::Field;
  /// Where `path` starts: 0 at the record, 1 at an item of the sum around it, and so on.
  std::size_t scope = 0;
  /// To the field, or to the list that is summed.
  std::vector<Step> path;
  /// Its index in RecordLines::columns.
  std::size_t column = 0;
  /// For a sum, one line: what each item adds.
  std::vector<RecordLine> body;
  /// The field is open, so a build may not take it as it is written.
  bool is_open = false;

  bool operator==(const LineInput& other) const;
};

struct RecordLine {
  std::string name;
  /// A column's has only its left side.
  Rule rule;
  /// One for each of the rule's names.
  std::vector<LineInput> inputs;
  /// Why it gives nothing for any record, as a sentence without its full stop. Empty when it is sound.
  std::string fault;

  bool is_sound() const { return fault.empty(); }
  bool operator==(const RecordLine&) const = default;
};

struct RecordLines {
  std::vector<RecordLine> columns;
  /// What cannot be read as a check at all is here too, with its fault, so that nothing is switched off unseen.
  std::vector<RecordLine> checks;

  bool operator==(const RecordLines&) const = default;
};

/// By collection, for one that has any.
inline constexpr Kind<RecordLines> kRecordLines{};

/// On a `_collection.json`: declares its lines, records the names in them, and reports their faults.
void declare_record_lines(Check& check);

}  // namespace opengdd
