// Our JSON reader agrees with nlohmann's on what is valid and what it means, and with itself in table mode.

#include <nlohmann/json.hpp>

#include "core/syntax/json_tables.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/encoding.hpp"
#include "core/text/strings.hpp"
#include "tests/fuzz/fuzz.hpp"
#include "tests/support/index_comparison.hpp"

namespace opengdd::testing {
namespace {

void check_spans(const JsonValue& value, std::string_view text) {
  expect(is_sound_span(value.span, text) && is_sound_span(value.key_span, text), "a value lies in the text");
  expect(is_sound_span(value.mark(), text) && is_sound_span(value.name_span(), text), "its marks lie in the text");
  for (const JsonValue& child : value.children) check_spans(child, text);
}

bool means_the_same(const JsonValue& ours, const nlohmann::json& theirs) {
  if (ours.is_string()) return theirs == ours.string;
  if (ours.is_number()) return theirs.is_number() && theirs.get<double>() == ours.number;
  if (ours.is_boolean()) return theirs == ours.boolean;
  if (ours.is_null()) return theirs.is_null();
  if (ours.is_array() != theirs.is_array() || ours.children.size() != theirs.size()) return false;
  std::size_t index = 0;
  return std::ranges::all_of(ours.children, [&](const JsonValue& child) {
    return means_the_same(child, ours.is_array() ? theirs.at(index++) : theirs.at(child.key));
  });
}

bool has_error_as_tables(std::string_view text) {
  bool has_error = false;
  std::size_t offset = 0;
  for (TableScanState state; state.place != TableScanState::Place::Done;) {
    JsonPart part;
    const std::size_t end = scan_table_part(text, offset, state, part);
    check_spans(part.root, text.substr(offset));
    has_error = has_error || part.error.has_value();
    offset = end;
  }
  expect(offset == text.size(), "the parts cover the text");
  return has_error;
}

void compare_with_nlohmann(const JsonDocument& document, const std::string& text) {
  // nlohmann stops at a NUL, and has no limit on depth.
  if (contains(text, {"\0", 1}) || (document.error && contains(document.error->message, "depth"))) return;
  try {
    const auto theirs = nlohmann::json::parse(text);
    expect(!document.error && means_the_same(document.root, theirs), "valid JSON reads the same");
  } catch (const nlohmann::json::parse_error& error) {
    expect(document.error || contains(error.what(), "surrogate"), "invalid JSON is refused");
  } catch (const nlohmann::json::out_of_range&) {
    return;  // The format's checks report a number that is too large.
  }
}

void fuzz_json(const std::string& text) {
  const JsonDocument document = parse_json(text);
  check_spans(document.root, text);
  if (document.error) {
    expect(is_sound_span(document.error->span, text), "an error lies in the text");
    for (const SimpleFix& fix : document.error->fixes) expect(is_sound_span(fix.edit.span, text), "so does its fix");
  } else {
    expect(!parse_json(write_json(document.root)).error, "what is written can be read");
  }
  expect(has_error_as_tables(text) == document.error.has_value(), "both readers find an error, or neither");
  compare_with_nlohmann(document, text);
}

}  // namespace
}  // namespace opengdd::testing

void fuzz(std::string bytes) { opengdd::testing::fuzz_json(opengdd::decode_text(std::move(bytes)).text); }
