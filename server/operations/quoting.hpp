#pragma once

// How a package's text is quoted to a script or an agent: as in a brief, without comments and notes.

#include <map>
#include <nlohmann/json_fwd.hpp>
#include <string>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/model/chapters.hpp"
#include "core/model/datum.hpp"
#include "protocol/wire/fields.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<Excerpt> /*type*/) { return WIRE_OBJECT(Excerpt, file, line, text); }

namespace api {

/// Any JSON value. A missing one is null, or is left out where it is optional.
struct AnyValue {
  std::string json;
  static constexpr wire::ByHand kWire{"unknown"};

  static AnyValue of(const Datum& datum) { return {datum.exists() ? datum.as_json() : ""}; }
  static AnyValue of(const Value& value) { return of(Datum::without_notes(value)); }
  bool empty() const { return json.empty(); }
  bool operator==(const AnyValue&) const = default;
};
void to_json(nlohmann::json& json, const AnyValue& value);

}  // namespace api

/// Reads each file once, when it is first asked about. Valid until one changes.
class Quoter {
 public:
  explicit Quoter(const Design& design) : design_(design) {}

  bool hides(const File& file, std::size_t offset);
  /// Whether only comments and notes declare it.
  bool hides(const Name& name);
  /// With blanks in the place of what is hidden.
  std::string_view text_of(const File& file);
  /// The sentence or table row at a place in a chapter, or else the line.
  Excerpt excerpt_at(const File& file, std::size_t offset);
  /// One for each sentence or line that holds any of these offsets, which are in order, outside hidden text.
  void add_excerpts(std::vector<Excerpt>& excerpts, const File& file, const std::vector<std::size_t>& offsets);
  /// Where `words` are in the visible text, in any letter case, and with any gap or line break for a space.
  std::vector<Span> find(const File& file, std::string_view words);

 private:
  Design design_;
  ChapterCache chapters_;
  std::map<const File*, std::vector<Span>> hidden_;
  std::map<const File*, std::string> texts_;
};

/// The chapters and JSON files that the design is made of, by path.
std::vector<const File*> design_files_of(const Design& design);

}  // namespace opengdd
