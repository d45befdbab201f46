#include "core/format/advice/near_addresses.hpp"

#include "core/format/addresses.hpp"
#include "core/format/tuning/numbers.hpp"

namespace opengdd {

bool names_something(const View& view, std::string_view dotted) {
  const std::vector<AddressStep> steps = steps_of(view, dotted);
  if (steps.empty()) return false;
  const AddressStep& target = steps.back();
  if (!view.has(*target.kind, target.name)) {
    return target.kind == &kFieldValue && view.has(kRecord, steps[1].name) && view.has(kField, steps[2].name);
  }
  if (dotted.starts_with("ranges.")) return view.has(kRange, target.name);
  return !dotted.starts_with("values.") || !find_key(view, target.name)->is_open;
}

std::string nearest_address(const View& view, std::string_view dotted) {
  const std::vector<AddressStep> steps = steps_of(view, dotted);
  if (steps.empty() || !dotted.ends_with(steps.back().name)) return "";
  const AddressStep& target = steps.back();
  const std::string_view near = view.nearest(*target.kind, target.name);
  if (near.empty()) return "";
  const std::string address = std::string(dotted.substr(0, dotted.size() - target.name.size())).append(near);
  return names_something(view, address) ? address : "";
}

}  // namespace opengdd
