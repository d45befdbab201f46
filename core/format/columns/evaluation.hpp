#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/format/columns/lines.hpp"

namespace opengdd {

/// For one record. Sums over links inside one another multiply.
constexpr std::size_t kMostItemsInSums = 100'000;

/// What a line gives for one record. With neither member, the record lacks something that the line names.
struct LineResult {
  std::optional<double> number;
  /// Why it cannot be computed, as in "it divides by `count`, which is zero".
  std::optional<std::string> fault;
};

struct CheckResult {
  enum class State : std::uint8_t { Holds, Fails, Skipped };

  State state = State::Skipped;
  /// For one that fails, with its arithmetic.
  Explanation complaint;
};

/// Works out a collection's lines for one record.
class RecordCalculator {
 public:
  /// `answered` holds the numbers that a build's answers set or lead to. Without it, the default answers count.
  RecordCalculator(const View& view, const RecordLines& lines, std::string_view path, const JsonValue& record,
                   const NumbersByName* answered = nullptr);

  LineResult column(std::size_t index);
  CheckResult check(const RecordLine& line);

 private:
  /// A record, with the name that rules know it by, or an item of a list.
  struct Holder {
    const JsonValue* object = nullptr;
    std::string record;
  };

  /// False when one has no number, which `failed` then explains.
  bool gather(const RecordLine& line, std::vector<double>& numbers, LineResult& failed);
  LineResult compute(const RecordLine& line);
  LineResult input_of(const RecordLine& line, std::size_t index);
  LineResult sum_of(const LineInput& sum, std::vector<std::string>* terms);
  Holder holder_of_last_step(const LineInput& input) const;
  Holder linked_record(std::string_view collection, const JsonValue& link) const;
  std::optional<double> quantity(std::string_view address) const;
  void add_workings(const RecordLine& line, std::vector<std::string>& lines);

  const View& view_;
  const RecordLines& lines_;
  const NumbersByName* answered_;
  std::vector<Holder> scopes_;
  std::vector<std::optional<LineResult>> columns_;
  std::size_t items_summed_ = 0;
};

/// ADVICE_RECORD_CHECK, on a record.
void check_record_lines(Check& check);

}  // namespace opengdd
