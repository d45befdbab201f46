#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/model/numbers.hpp"
#include "core/syntax/rule.hpp"

namespace opengdd {

// §10

struct ContractOption {
  std::string_view id;
  std::string_view meaning;
};

struct ContractQuestion {
  std::string_view id;
  std::string_view asks;
  std::string_view guidance;
  /// What holds when it is not asked.
  std::string_view otherwise;
  bool is_asked = false;
  std::vector<ContractOption> options;
  /// The option that the designer chose, if that is one of them.
  std::optional<ContractOption> answer;
};

struct ContractValue {
  std::string_view id;
  std::string_view description;
  std::optional<Range> range;
  /// Whether the contract uses it with the present answers.
  bool is_active = false;
  /// What the designer wrote: a number, a citation, or nothing.
  Value supplied;
  std::optional<double> number;
};

/// An adoption: a contract's definition, with the designer's choices.
struct Contract {
  std::string_view id;
  std::string_view summary;
  /// `<contract>-<version>`, or nothing when either is malformed.
  std::string identity;
  /// It has a pack, which generates tests.
  bool is_checked = false;
  std::vector<ContractQuestion> questions;
  std::vector<ContractValue> values;
};

std::optional<Contract> find_contract(const View& view, std::string_view id);
/// The adoption as it is written.
Value value_of(const View& view, const names::Contract& contract);
/// §10.8: `sha256:` and the digest of its pack. Empty for a contract that is only promised.
std::string_view pack_digest_of(const View& view, const names::Contract& contract);
/// Nothing when it is not supplied, or its citation is at fault.
std::optional<double> number_of(const View& view, const names::ContractValue& value);
/// Each contract value that has a number, by its address.
NumbersByName contract_numbers_of(const View& view);

/// A rule of a contract, or one end of a range that it sets, as a rule over the tuning keys that the values cite.
struct ContractLimit {
  /// Its address.
  std::string contract;
  /// Of the rule, the value or the rows.
  std::string name;
  Rule rule;
};

/// Those that read a key, and hold with the written numbers.
std::vector<ContractLimit> limits_that_contracts_put_on_keys(const View& view);

/// In an adoption: a question at its name, or at its entry in `answers`.
struct ContractQuestionAt {
  ContractQuestion question;
  Span span;
};

std::optional<ContractQuestionAt> contract_question_at(const File& file, std::size_t offset);

}  // namespace opengdd
