#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/format/naming.hpp"
#include "core/index/declaration.hpp"
#include "core/index/symbol.hpp"
#include "core/syntax/json.hpp"
#include "core/syntax/rule.hpp"
#include "core/text/strings.hpp"

// Every kind of name that a package can declare, and the facts that more than one mechanism reads.
// A fact that only one mechanism reads is defined beside that mechanism.
#include "core/text/range.hpp"

namespace opengdd {

/// By path: a file or folder that is not read, or whose JSON does not parse. What names it might hold is not reported
/// as missing.
inline constexpr Kind<> kBrokenFile{{.noun = "broken file"}};
/// By path: a file that a check needs to know of, even inside a folder that is otherwise not explored.
inline constexpr Kind<> kWantedFile{{.noun = "file", .naming = &kFileNaming}};

// §4

struct TuningNumber {
  bool is_open = false;
  /// The value or the guess.
  std::optional<double> number;
  /// The entry holds something that it may not. The key can still be cited.
  bool is_malformed = false;

  bool operator==(const TuningNumber&) const = default;
};

inline constexpr Kind<TuningNumber> kKey{{.noun = "number", .naming = &kKeyNaming}};
/// By key, placed on the pair. Empty when the entry is not two numbers; it may be reversed.
inline constexpr Kind<std::optional<Range>> kRange{};
inline constexpr Kind<Rule> kRule{{.noun = "rule", .prefix = "rules.", .naming = &kRuleNaming}};

/// By a quantity's address, for each rule of the form `address == ...`. The fact is the rule's name.
inline constexpr Kind<std::string> kFormula{};

// §1b
struct FieldValue {
  JsonType type = JsonType::Missing;
  double number = 0;

  bool operator==(const FieldValue&) const = default;
};

inline constexpr Kind<> kCollection{{.noun = "collection", .prefix = "collections.", .naming = &kCollectionNaming}};
/// `<collection>.<record>`
inline constexpr Kind<> kRecord{
    {.noun = "record", .prefix = "collections.", .has_owner = true, .naming = &kRecordNaming}};
/// `<collection>.<field>`, with a further part for each list that it lies in. Only a schema declares it.
/// The fact is its description, which is kept out of the schema so that rewording it checks no record again.
inline constexpr Kind<std::string> kField{{.noun = "field", .has_owner = true, .naming = &kFieldNaming}};
/// `<collection>.<record>.<field>`: what one record holds in a top-level field.
inline constexpr Kind<FieldValue> kFieldValue{
    {.noun = "record field", .prefix = "collections.", .has_owner = true, .naming = &kFieldValueNaming}};

/// `<collection>.<column>`, for an entry of `_columns`. The fact is its line.
inline constexpr Kind<std::string> kColumn{{.noun = "column", .has_owner = true, .naming = &kColumnNaming}};

// The lines of `formulas` fences. See formulas/kinds.hpp.
inline constexpr Kind<> kFigure{{.noun = "figure", .naming = &kFigureNaming}};
/// The fact is the names of its parameters.
inline constexpr Kind<std::vector<std::string>> kFunction{{.noun = "function", .naming = &kFunctionNaming}};
inline constexpr Kind<> kCheck{{.noun = "check", .naming = &kCheckNaming}};

// §4b
struct Clock {
  std::string unit;
  /// Each mode, and what the clock does in it.
  std::map<std::string, std::string, std::less<>> modes;

  bool operator==(const Clock&) const = default;
};

inline constexpr Kind<Clock> kClock{{.noun = "clock", .prefix = "clocks.", .naming = &kClockNaming}};
/// Declared by each clock that names it.
inline constexpr Kind<> kMode{{.noun = "time mode", .naming = &kModeNaming}};
/// Declared by each use in prose, and by `advances`. The fact is the clock's name, or empty in prose.
inline constexpr Kind<std::string> kRuntimeValue{
    {.noun = "runtime value", .prefix = "runtime.", .naming = &kRuntimeValueNaming}};

// §5

/// An answer that sets a number.
struct Assignment {
  std::string question;
  /// Empty for a number question, whose `number` is its default.
  std::string option;
  double number = 0;
  bool is_default = false;

  bool operator==(const Assignment&) const = default;
};

/// The fact is the prompt.
inline constexpr Kind<std::string> kQuestion{{.noun = "question", .naming = &kQuestionNaming}};
/// `<question>.<option>`. The fact is the label.
inline constexpr Kind<std::string> kOption{{.noun = "option", .has_owner = true, .naming = &kOptionNaming}};
/// By key, in the order in which answers apply.
inline constexpr Kind<Assignment> kAssignment{};
/// The same for the default answers alone. The fact is the number.
inline constexpr Kind<double> kDefaultAnswer{};

// §2c, §6, §10.10

/// Declared by each of its tags. The fact says whether that tag is marked `(initial)`.
inline constexpr Kind<bool> kRuleset{{.noun = "ruleset", .naming = &kRulesetNaming}};
/// `AT-<n>`, without leading zeros. The fact is the block's `type`.
inline constexpr Kind<std::string> kTest{{.noun = "test", .naming = &kTestNaming}};
/// `<file>.md#<anchor>`, placed on the heading's title. The fact is the title.
inline constexpr Kind<std::string> kSection{{.noun = "section", .naming = &kSectionNaming}};

// §9

/// `<kind>.<key>`, as in `mood.snug-siege`.
inline constexpr Kind<> kDirectionEntry{
    {.noun = "direction entry", .has_owner = true, .naming = &kDirectionEntryNaming}};
inline constexpr Kind<> kPalette{{.noun = "palette", .prefix = "palette.", .naming = &kPaletteNaming}};
/// `<palette>.<color>`. The fact is `#RRGGBB` as written.
inline constexpr Kind<std::string> kColor{
    {.noun = "color", .prefix = "palette.", .has_owner = true, .naming = &kColorNaming}};

// §10

inline constexpr Kind<> kAdoption{{.noun = "contract", .prefix = "contracts.", .naming = &kAdoptionNaming}};
/// `<adoption>.<value>`, for every declared value, active or not. The fact is its resolved number, if it has one.
inline constexpr Kind<std::optional<double>> kContractValue{
    {.noun = "contract value", .prefix = "contracts.", .has_owner = true, .naming = &kContractValueNaming}};

/// The name as prose cites it.
inline std::string address_of(const AnyKind& kind, std::string_view name) {
  return std::string(kind.prefix).append(name);
}

/// The kFieldValue that a name in a rule stands for. Nothing for a tuning key.
inline std::optional<std::string_view> field_named_by(std::string_view address) {
  return address.starts_with(kFieldValue.prefix) ? std::optional(address.substr(kFieldValue.prefix.size()))
                                                 : std::nullopt;
}

/// The name of something that belongs to `owner`.
inline std::string owned_name(std::string_view owner, std::string_view part) {
  return std::string(owner).append(1, '.').append(part);
}

}  // namespace opengdd
