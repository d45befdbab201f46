#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/index/file.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// Some text of a package, on one line, and where it starts.
struct Excerpt {
  std::string file;
  /// From 1.
  std::size_t line = 0;
  std::string text;

  static Excerpt at(const File& file, std::size_t offset, std::string text) {
    return {file.path, file.buffer.line_of(offset) + 1, std::move(text)};
  }
  static Excerpt at(const Place& place, std::string text) {
    return at(place.file(), place.in_file().begin, std::move(text));
  }
  bool operator==(const Excerpt&) const = default;
};

/// One way in which two designs differ.
struct Difference {
  /// In the order of a report.
  enum class Subject : std::uint8_t {
    Number,
    Answer,
    Record,
    Field,
    Range,
    Formula,
    Figure,
    Rule,
    Authority,
    Wording,
    Test,
    Schema,
    Question,
    Clock,
    Direction,
    Contract,
    Manifest,
    Note,
    Picture
  };
  enum class Kind : std::uint8_t { Added, Removed, Changed, NewlyFalse, Renamed, NewlyTrue, Moved };

  Subject subject = Subject::Number;
  Kind kind = Kind::Changed;
  /// The address, or the passage itself. Its place is in the new design, unless it was removed.
  Excerpt name;
  /// As a designer would say them: "12", "8 to 20", "Delegated". Empty for a side that lacks the thing.
  /// For a rule that is newly false, `after` says why. For a rename, they are the two addresses. For a check that is
  /// newly true and a column that moved, `after` says for how many records.
  std::string before;
  std::string after;
  /// The sentences and tests of the new design that cite a number or a field.
  std::vector<Excerpt> citations;
  /// Both sides are what a pin or a formula gives under the default answers. Nobody edited this number.
  bool is_computed = false;
  /// The answers under which it holds, as in "difficulty=hard". Empty for the defaults.
  std::string preset;

  bool operator==(const Difference&) const = default;
  /// Whether `name` is a passage, and no address.
  bool is_prose() const {
    return subject == Subject::Authority || (subject == Subject::Wording && kind != Kind::Renamed);
  }
};

/// "field", as JSON has it.
std::string_view word_for(Difference::Subject subject);
/// "Record fields".
std::string_view heading_for(Difference::Subject subject);
std::string_view word_for(Difference::Kind kind);

}  // namespace opengdd
