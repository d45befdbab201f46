#pragma once

#include <map>
#include <optional>
#include <string>

#include "core/model/columns.hpp"
#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// Something that a design sets under a name: a number, a record's field, a range or a rule.
struct Setting {
  Place place;
  std::string text;
  /// Equal for two ways of writing the same thing. It has every digit, so it is shown where two texts read alike.
  std::string normal_form;
  /// The name that prose cites it by, if it is a number or a field.
  std::optional<Name> cited_as;
};

/// By address.
using SettingsByAddress = std::map<std::string, Setting>;

/// tuning.json's `values` and `open`, and the values of contracts.
SettingsByAddress number_settings(const Design& design);
/// What records hold, apart from notes. A field inside a list is `<field>[<position from 1>].<field>`.
SettingsByAddress field_settings(const Design& design);
/// What the answers to questions do to numbers: `<question>.default`, `<question>.sets` for a number question, and
/// `<question>.<option>.sets.<key>`.
SettingsByAddress answer_settings(const Design& design);
SettingsByAddress range_settings(const Design& design);
SettingsByAddress rule_settings(const Design& design);
/// The figures, functions and checks of fences. A check is `check <name>`, since a figure may have its name.
SettingsByAddress fence_settings(const Design& design);
/// `<collection>._columns.<name>` and `<collection>._checks.<name>`.
SettingsByAddress record_line_settings(const Design& design);

/// `foes._checks.sturdy`, or the name of a fence's line.
std::string address_of_line(const FormulaLine& line);
/// The steps of both sides, which spacing, needless parentheses and the spelling of numbers do not alter.
std::string normal_form_of_rule(const Rule& rule);

}  // namespace opengdd
