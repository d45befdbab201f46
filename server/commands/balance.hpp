#pragma once

#include <string>

namespace opengdd {

struct BalanceOptions {
  std::string folder = ".";
  bool wants_json = false;
};

/// Prints each number's safe values and each rule's answer. Fails when a rule is false or cannot be judged.
int run_balance(const BalanceOptions& options);

}  // namespace opengdd
