#pragma once

#include "core/format/contracts/templates.hpp"

namespace opengdd {

struct GeneratedTest {
  /// `<adoption>/<template>`, and `/<row-id>` for a row.
  std::string name;
  std::string title;
  /// Its spans lie in the pack.
  JsonValue test;
  std::string text;
};

/// §10.7 rules 11 to 15: fills in the live templates of one pack for one adoption.
class Expander {
 public:
  /// What cannot be filled in goes to `findings`, which reports in the pack.
  Expander(const Adoption& adoption, const File& pack, Findings findings);

  /// The template's tests; none when it is not live.
  std::vector<GeneratedTest> expand(const Template& pattern);
  /// The input from `verification`, or its default, or a missing value.
  const JsonValue& input_of(const Template& pattern, std::string_view input) const;
  /// Templates times rows can be enormous, so there is a bound on the work. Past it, nothing more is generated.
  bool is_exhausted() const;

 private:
  void select_phrases();
  JsonValue filled(JsonValue value);
  std::string filled_text(const JsonValue& string);
  std::string joined(const JsonValue& string, const std::vector<Placeholder>& placeholders);
  /// Missing when the placeholder stays as it is.
  JsonValue value_of(const Placeholder& placeholder);
  JsonValue looked_up(const Placeholder& placeholder) const;

  const Adoption& adoption_;
  std::string_view source_;
  Findings findings_;
  Members verification_;
  std::size_t work_ = 0;

  // For the test in hand.
  const Template* pattern_ = nullptr;
  const JsonValue* row_ = nullptr;
  std::map<std::string_view, JsonValue> phrases_;
};

/// The tests of every checked adoption, in the order of their ids.
std::vector<GeneratedTest> generated_tests(const View& view);

}  // namespace opengdd
