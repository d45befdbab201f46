#pragma once

// §10.10

#include "core/format/contracts/adoption.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// `<adoption>.<value>`, for each value that is active and supplied in a form that it accepts.
inline constexpr Kind<> kSuppliedValue{};

bool is_supplied(const Adoption& adoption, std::string_view value);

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

/// Checks the row citations of one file. It reads each cited chapter's outline once.
class RowCitations {
 public:
  explicit RowCitations(Check& check) : check_(check) {}

  void check(const JsonValue& citation);

 private:
  void check_contract_address(const JsonValue& citation);
  void check_section(const JsonValue& citation, const std::string& section);

  Check& check_;
  std::map<std::string, std::set<std::string>> unfixed_anchors_;
};

}  // namespace opengdd
