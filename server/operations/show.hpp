#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/model/questions.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/quoting.hpp"

namespace opengdd {
namespace api {

/// A name in a list.
struct ListedName {
  std::string name;
  std::string_view kind;
  std::string brief;
  WIRE(ListedName, name, kind, brief | kOptional | "Its value, formula or title, in a few words.");
};

struct Shown {
  std::string name;
  std::string_view kind;
  std::string file;
  std::optional<std::size_t> line;
  AnyValue value;
  std::string_view origin;
  std::string source;
  bool rests_on_guess = false;
  std::optional<FileNumber> written;
  std::string problem;
  std::optional<std::pair<FileNumber, FileNumber>> range;
  std::string formula;
  std::string description;
  std::vector<ListedName> names;
  std::vector<Excerpt> uses;
  WIRE(Shown, name, kind, file | kOptional, line | kOptional,
       value | "In this build: a number, whether a rule holds, a record, a section's text. Null when it has none.",
       origin | kOptional | one_of("written|guess|answer|chosen|supposed|pin|formula") | "Where a number comes from.",
       source | kOptional | "The question, rule or formula that gives the number.", rests_on_guess | kOptional,
       written | kOptional | "What its file has, if that is another number.",
       problem | kOptional | "Why it has no value, or why a rule is false.", range | kOptional, formula | kOptional,
       description | kOptional | "What an editor's hover says.",
       names | kOptional | "What it holds, or the presets' numbers for a key.",
       uses | "Each sentence or line that uses it.");
};

struct Matches {
  std::vector<ListedName> names;
  std::vector<Excerpt> lines;
  WIRE(Matches, names | "The best first.", lines | "The sentences and lines that hold the words.");
};

}  // namespace api

/// What a name is in the build with these answers. Without a name, the package, with its outline as `names`.
Result<api::Shown> show(const Design& design, std::string_view name, const TypedPairs& answers,
                        const Cancellation& cancellation = {});

api::ListedName listed_name(const Design& design, const Name& name);
api::Shown outline_of_package(const Design& design);
/// Looks for words in the names, and in the text of the design.
api::Matches search(const Design& design, std::string_view words);

}  // namespace opengdd
