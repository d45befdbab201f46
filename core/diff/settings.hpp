#pragma once

#include <map>

#include "core/diff/difference.hpp"
#include "core/index/view.hpp"

namespace opengdd {

/// Something that a design sets under a name: a number, a record's field, a range or a rule.
struct Setting {
  Place place;
  std::string text;
  /// Equal for two ways of writing the same thing.
  std::string meaning;
  /// The name that prose cites it by, if it is a number or a field.
  const Symbol* cited_as = nullptr;
};

/// By address.
using Settings = std::map<std::string, Setting>;

/// tuning.json's `values` and `open`, and the values of contracts.
Settings numbers_of(const View& view);
/// What records hold, apart from annotations. A field inside a list is `<field>[<position from 1>].<field>`.
Settings record_fields_of(const View& view);
Settings ranges_of(const View& view);
Settings rules_of(const View& view);

}  // namespace opengdd
