#include "server/cli/command.hpp"

#include "core/text/strings.hpp"

namespace opengdd {

Parameter folder_parameter(std::optional<std::string>& folder) {
  return {"DIR", &folder, "The package's folder (default: the current one)"};
}

Parameter force_parameter(bool& is_forced) {
  return {"--force", &is_forced, "Replace FILE even if somebody else wrote it"};
}

std::vector<std::pair<std::string, std::string>> split_assignments(const std::vector<std::string>& arguments,
                                                                   std::string_view usage) {
  std::vector<std::pair<std::string, std::string>> pairs;
  for (const std::string& argument : arguments) {
    if (!contains(argument, "=")) throw UsageError(fmt::format("`{}` has no `=`. Write {}.", argument, usage));
    pairs.emplace_back(before(argument, '='), after(argument, '='));
  }
  return pairs;
}

}  // namespace opengdd
