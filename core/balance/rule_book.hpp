#pragma once

#include <map>

#include "core/balance/model.hpp"

namespace opengdd {

/// A package's rules, each modelled once. For requests and commands, not for checks: it records no reads.
/// Valid until the package changes.
class RuleBook {
 public:
  /// `trial` holds numbers to reason with in place of the written ones.
  explicit RuleBook(const Package& package, NumbersByName trial = {}) : view_(package), trial_(std::move(trial)) {}

  const View& view() const { return view_; }
  std::optional<Quantity> quantity(std::string_view name) const;
  /// Null when there is no such rule, or it is at fault.
  const RuleModel* model(std::string_view rule);
  /// The rules that read the number, themselves or through a pin, in the order of their names.
  std::vector<std::string_view> rules_reading(std::string_view name) const;

 private:
  void apply_trial(Quantity& quantity) const;

  View view_;
  NumbersByName trial_;
  std::map<const Rule*, std::optional<RuleModel>> models_;
};

/// The rules that name a key or a record field themselves, in the order of the file.
std::vector<std::string_view> rules_naming(const Package& package, std::string_view name);
/// The keys or the rules of tuning.json, in the order of the file.
std::vector<std::string_view> entries_of(const Package& package, std::initializer_list<Table> tables);

/// The address of every open record field that is present, in the order of the files.
std::vector<std::string> open_fields_of(const Package& package);

/// Where the number that counts in `environment` is written: in its own entry, or else as a default answer.
std::optional<Place> place_of_number(const View& view, const Quantity& quantity, Environment environment);

}  // namespace opengdd
