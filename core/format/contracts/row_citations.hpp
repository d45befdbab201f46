#pragma once

#include <map>
#include <set>
#include <string>

#include "core/index/check.hpp"

namespace opengdd {

/// §10.10: checks the row citations of one file. It reads each cited chapter's outline once.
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
