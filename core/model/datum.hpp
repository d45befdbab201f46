#pragma once

#include <concepts>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/model/value.hpp"
#include "core/text/range.hpp"

namespace opengdd {

/// A value that is in no file yet: what was typed into a cell, or any data on its way out. It is read as a Value, which
/// has no place.
class Datum {
 public:
  struct Member;

  /// A missing value. To set a field to it is to remove the field. It is written as null.
  Datum() = default;
  explicit Datum(const Value& value) : json_(*value.json_) {}

  // These let a group be spelled as it is written: `Datum::group({{"id", id}, {"line", 3}})`.
  Datum(std::string_view words) : json_{.type = JsonType::String, .string = std::string(words)} {}
  Datum(const std::string& words) : Datum(std::string_view(words)) {}
  Datum(const char* words) : Datum(std::string_view(words)) {}
  Datum(double amount) : json_{.type = JsonType::Number, .number = amount} {}
  template <std::integral Count>
  Datum(Count count)
      : Datum(std::same_as<Count, bool> ? boolean(count != Count()) : integer(static_cast<double>(count))) {}
  Datum(const Range& range) : Datum(list({range.low, range.high})) {}
  template <typename Held>
  requires(!std::same_as<Held, Datum>) Datum(const std::optional<Held>& held) : Datum(held ? Datum(*held) : Datum()) {}

  static Datum null();
  static Datum boolean(bool truth);
  static Datum number(double number) { return number; }
  /// For the languages that tell integers from other numbers.
  static Datum integer(double whole);
  static Datum text(std::string_view text) { return text; }
  static Datum text_or_missing(std::string_view text) { return text.empty() ? Datum() : text; }

  static Datum list(std::vector<Datum> items = {});
  /// An item for each of `items`.
  template <typename Items, typename Convert = std::identity>
  static Datum list_of(const Items& items, Convert convert = {}) {
    Datum made = list();
    made.json_.children.reserve(items.size());
    for (const auto& item : items) made.add(std::invoke(convert, item));
    return made;
  }

  static Datum group(std::initializer_list<Member> members = {});
  static Datum group(std::vector<std::pair<std::string, Datum>> members);
  /// A member for each entry of a map.
  template <typename Map>
  static Datum group_of(const Map& entries) {
    Datum made(JsonValue{.type = JsonType::Object});
    made.json_.children.reserve(entries.size());
    for (const auto& [name, entry] : entries) made.add(name, entry);
    return made;
  }

  /// The group `old` with these members set, each in its place. A missing one is removed.
  static Datum with_members(const Value& old, std::vector<std::pair<std::string, Datum>> changed);
  /// A copy that has no note at any depth. `rewrite`, if there is one, is given each text.
  static Datum without_notes(const Value& value, const std::function<std::string(std::string_view)>& rewrite = {});
  /// A group of a finding's `data`, or a missing value when it has none.
  static Datum data_of(const Finding& finding);
  /// Nothing unless all of `json` is one JSON value.
  static std::optional<Datum> parse(std::string_view json);

  /// Appends to a list.
  void add(Datum item) { json_.children.push_back(std::move(item.json_)); }
  /// Appends to a group.
  void add(std::string_view name, Datum member) { json_.children.emplace_back(std::move(member.json_)).key = name; }

  /// Valid for as long as this stays where it is.
  Value value() const { return {json_, {}}; }
  bool exists() const { return json_.exists(); }
  /// However either is spelled, and whatever the order of a group's members.
  bool equals(const Value& other) const;

  std::string as_json(const JsonStyle& style = {}) const { return write_json(json_, style); }
  /// Indented, and with a final line break.
  std::string as_json_file() const { return as_json(readable_json()) + '\n'; }
  std::string as_canonical_json() const { return write_canonical_json(json_); }

  /// For the model's own use.
  const JsonValue& tree() const { return json_; }

 private:
  explicit Datum(JsonValue json) : json_(std::move(json)) {}

  JsonValue json_;
};

struct Datum::Member {
  std::string_view name;
  /// Mutable, so that `group` can move it out of an initializer list.
  mutable Datum datum;
};

}  // namespace opengdd
