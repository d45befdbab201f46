#include "core/model/columns.hpp"

#include "core/format/advice/slips.hpp"
#include "core/index/paths.hpp"

namespace opengdd {
namespace {

const RecordLines& lines_of_collection(const View& view, std::string_view collection) {
  static const RecordLines kNoLines;
  const RecordLines* lines = view.find(kRecordLines, collection);
  return lines == nullptr ? kNoLines : *lines;
}

RecordCalculator calculator_for(const View& view, const Record& record, const NumbersByName* answered) {
  const File& file = *view.contents(record_path(owned_name(record.collection, record.id)));
  return {view, lines_of_collection(view, record.collection), file.path,
          file.json().error ? missing_json() : file.json().root, answered};
}

}  // namespace

std::span<const RecordLine> columns_of(const View& view, std::string_view collection) {
  return lines_of_collection(view, collection).columns;
}

std::span<const RecordLine> checks_of(const View& view, std::string_view collection) {
  return lines_of_collection(view, collection).checks;
}

std::vector<std::optional<double>> column_numbers_of(const View& view, const Record& record) {
  std::vector<std::optional<double>> numbers(columns_of(view, record.collection).size());
  if (numbers.empty()) return numbers;
  RecordCalculator calculator = calculator_for(view, record, nullptr);
  for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = calculator.column(i).number;
  return numbers;
}

std::vector<CheckResult> check_results_of(const View& view, const Record& record, const NumbersByName* answered) {
  std::vector<CheckResult> results;
  RecordCalculator calculator = calculator_for(view, record, answered);
  for (const RecordLine& check : checks_of(view, record.collection)) results.push_back(calculator.check(check));
  return results;
}

std::string_view misspelling_of(const Value& holder, std::string_view field) {
  for (const Value& member : holder.members()) {
    if (is_slip(member.name(), field)) return member.name();
  }
  return {};
}

std::optional<CheckAt> check_at(const View& view, const File& file, std::size_t offset) {
  const std::string_view collection = collection_of(file.path);
  if (file.path != schema_path(collection)) return std::nullopt;
  const auto checks = checks_of(view, collection);
  for (std::size_t i = 0; i < checks.size(); ++i) {
    const Span span = file.json().root[kChecksField][checks[i].name].whole_span();
    if (span.touches(offset)) return CheckAt{collection, i, span};
  }
  return std::nullopt;
}

}  // namespace opengdd
