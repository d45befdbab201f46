#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "core/format/kinds.hpp"  // IWYU pragma: export
#include "core/index/faults.hpp"
#include "core/index/view.hpp"

namespace opengdd {
namespace names {

// Each is a struct of its own, and no alias. GCC spells a variable in a template's arguments differently from one unit
// to the next, so a function that took such an alias might not link.

/// A name of one part.
template <const auto& Kind>
struct Plain {
  static constexpr const AnyKind& kKind = Kind;

  std::string id;

  bool operator==(const Plain&) const = default;
};

struct File : Plain<kWantedFile> {};
struct Key : Plain<kKey> {};
struct Rule : Plain<kRule> {};
struct Collection : Plain<kCollection> {};
struct Figure : Plain<kFigure> {};
struct Function : Plain<kFunction> {};
struct Check : Plain<kCheck> {};
struct Clock : Plain<kClock> {};
struct Mode : Plain<kMode> {};
struct RuntimeValue : Plain<kRuntimeValue> {};
struct Question : Plain<kQuestion> {};
struct Ruleset : Plain<kRuleset> {};
struct Test : Plain<kTest> {};
struct Palette : Plain<kPalette> {};
struct Contract : Plain<kAdoption> {};

/// A name within another.
template <const auto& Kind>
struct Owned {
  static constexpr const AnyKind& kKind = Kind;

  std::string owner;
  std::string id;

  bool operator==(const Owned&) const = default;
};

/// Of a collection.
struct Record : Owned<kRecord> {};
/// Of a collection. The id of a field inside a list starts with the list's, as in `inputs.count`.
struct Field : Owned<kField> {};
/// Of a collection.
struct Column : Owned<kColumn> {};
/// Of a question.
struct Option : Owned<kOption> {};
/// Of a chapter's path. The id is the heading's anchor.
struct Section : Owned<kSection> {};
/// Of a group, such as `mood`.
struct DirectionEntry : Owned<kDirectionEntry> {};
/// Of a palette.
struct Color : Owned<kColor> {};
/// Of a contract.
struct ContractValue : Owned<kContractValue> {};

/// What one record holds in a top-level field.
struct FieldValue {
  static constexpr const AnyKind& kKind = kFieldValue;

  std::string collection;
  std::string record;
  std::string field;

  bool operator==(const FieldValue&) const = default;
};

}  // namespace names

/// Anything that a design can name, whether or not it exists.
using Name = std::variant<names::Key, names::Rule, names::Collection, names::Record, names::Field, names::FieldValue,
                          names::Column, names::Figure, names::Function, names::Check, names::Clock, names::Mode,
                          names::RuntimeValue, names::Question, names::Option, names::Ruleset, names::Test,
                          names::Section, names::DirectionEntry, names::Palette, names::Color, names::Contract,
                          names::ContractValue, names::File>;

/// One of Name's alternatives, as a value. A name's "full id" is its address without the kind's prefix.
class NameKind {
 public:
  constexpr explicit NameKind(const AnyKind& kind) : kind_(&kind) {}

  std::string_view noun() const { return kind_->noun; }
  std::string_view prefix() const { return kind_->prefix; }
  const Naming& naming() const { return *kind_->naming; }
  Name name(std::string_view full_id) const;
  /// For the model's own use.
  const AnyKind& in_index() const { return *kind_; }

  bool operator==(const NameKind&) const = default;

 private:
  const AnyKind* kind_;
};

template <typename Alternative>
constexpr NameKind kKindOf{Alternative::kKind};

NameKind kind_of(const Name& name);
std::string full_id_of(const Name& name);
/// As prose cites it.
std::string address_of(const Name& name);
Name name_of(const MissingName& missing);
/// What a dotted word cites. Nothing for one that cites nothing, such as a version.
std::optional<Name> name_cited_by(const View& view, std::string_view address);

bool is_declared(const View& view, const Name& name);
/// Where the name is declared; the last such place, if there are several.
std::optional<Place> place_of(const View& view, const Name& name);
/// The full ids of the declared names of a kind.
const NameList& full_ids(const View& view, NameKind kind);
/// The ids of those that belong to `owner`.
std::vector<std::string_view> ids_within(const View& view, NameKind kind, std::string_view owner);

}  // namespace opengdd
