#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"

namespace opengdd {

/// What each formula gives with the default answers, without the names and the order that a rename changes. It holds
/// nothing that points into the package.
class ResultSummaries {
 public:
  /// It holds none if computing them would keep the designer waiting.
  explicit ResultSummaries(const Design& design);

  /// The title of a formula whose results none of `other` has.
  std::optional<std::string> first_missing_from(const ResultSummaries& other) const;

 private:
  std::vector<std::string> titles_;
  std::vector<std::string> summaries_;
};

}  // namespace opengdd
