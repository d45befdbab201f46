#pragma once

#include "core/format/kinds.hpp"
#include "core/index/check.hpp"

namespace opengdd {

/// §4b.1.
bool is_runtime_address(std::string_view token);

/// A symbol that an address names. The span counts from the start of the address.
struct AddressStep {
  const AnyKind* kind = nullptr;
  std::string name;
  Span span;
};

/// What a dotted token names, whether or not that exists: first its owners, and last the thing itself.
/// Empty for a token that cites nothing, such as a version or `manifest.title`.
std::vector<AddressStep> steps_of(const View& view, std::string_view dotted);

/// The address of this kind that `address` is most likely a slip for, or nothing.
std::string nearest_address(const View& view, const AnyKind& kind, std::string_view address);
/// The same for the id of a record, within its collection.
std::string_view nearest_record(const View& view, std::string_view collection, std::string_view id);

/// Records a use of each step of `dotted`, which is written at `span`.
void refer_to_steps(Check& check, const std::vector<AddressStep>& steps, std::string_view dotted, Span span, Use use);
void refer_to_address(Check& check, std::string_view dotted, Span span, Use use);
/// The same for a JSON string that holds an address and nothing else.
void refer_to_address(Check& check, const JsonValue& string, Use use);
/// Records the dotted names in the free text of `value`, at any depth, so that rename and hints find them.
void refer_to_names_in_text(Check& check, const JsonValue& value);

}  // namespace opengdd
