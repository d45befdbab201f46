#pragma once

#include <string>
#include <vector>

#include "core/compute/evaluator/machine.hpp"

// A formula's arithmetic, written out. The frame of the code's line is open.

namespace opengdd::evaluator {

/// With results in the place of names and calls. A sum has its terms, and a call its function's arithmetic.
std::string workings_of(Machine& machine, const Code& code);

/// For a test that is false: the comparison that fails, and then the arithmetic of what that reads.
std::vector<std::string> why_false(Machine& machine, const Code& written);

}  // namespace opengdd::evaluator
