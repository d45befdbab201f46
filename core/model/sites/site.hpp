#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "core/model/design.hpp"
#include "core/model/name.hpp"
#include "core/model/value.hpp"

namespace opengdd {

/// A field's name or one of a value's choices.
struct Word {
  std::string text;
  std::string detail;
  std::string help;
};

/// Declared names that may be written somewhere.
struct NameSet {
  NameKind kind;
  /// Written before each.
  std::string_view prefix;
  /// With this, only the names that belong to it, and by their own id alone.
  std::optional<std::string> owner;
  /// Takes a full id. Null accepts all.
  std::function<bool(std::string_view)> accepts;
};

/// A spot in JSON, be that a file or a test's block, and what the format lets one write there.
struct Site {
  enum class Role : std::uint8_t { Key, Value, RuleLine, RecordLine };

  Role role = Role::Value;
  /// What has been typed there, with any quotation marks. Empty in a gap.
  Span token;
  std::vector<Word> words;
  std::vector<NameSet> names;
};

/// Whether the offset is in JSON at all.
bool is_in_json(const File& file, std::size_t offset);
/// Nothing where no key and no value can go.
std::optional<Site> site_at(const Design& design, const File& file, std::size_t offset);

/// What the format says of one of its own fields.
struct FieldHelp {
  std::string_view name;
  bool is_required = false;
  std::string_view help;
  /// Completes "It holds ...", or is empty.
  std::string_view expectation;
  Span span;
};

std::optional<FieldHelp> field_help_at(const File& file, std::size_t offset);

}  // namespace opengdd
