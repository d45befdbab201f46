#pragma once

// §10.10

#include "core/format/contracts/adoption.hpp"
#include "core/format/kinds.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// `<adoption>.<value>`, for each value that is active and supplied in a form that it accepts.
inline constexpr Kind<> kSuppliedValue{};

struct ResolvedValue {
  /// Nothing when its citation, or one further along the chain, is at fault.
  std::optional<double> number;
  bool is_circular = false;
};

/// The supplied values, by name.
using ResolvedValues = std::map<std::string_view, ResolvedValue>;

ResolvedValues resolve_values(const View& view, const Adoption& adoption);
std::optional<double> number_of(const ResolvedValues& resolved, std::string_view value);

/// Reports what is wrong with this citation itself. A fault further along its chain is reported there.
void check_value_citation(Check& check, const Adoption& adoption, const JsonValue& citation,
                          const ResolvedValue& resolved);

/// Records a value citation or a row citation for navigation and rename.
void refer_to_citation(Check& check, const JsonValue& citation);

// What the citations of values and of rows have in common.

bool is_contract_address(std::string_view citation);
/// The kSection name of a `<file>.md#<anchor>`, or nothing when the text has another form.
std::string section_cited_by(std::string_view citation);
/// The key's entry, when the citation names a decided one. Otherwise reports why not.
const TuningNumber* check_key_citation(Check& check, const JsonValue& citation);
/// For the address of a contract's value that has no number, or is not even declared.
void report_unsupplied(Check& check, const JsonValue& citation, bool is_declared);

}  // namespace opengdd
