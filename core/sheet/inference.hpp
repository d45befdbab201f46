#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "core/model/collections.hpp"
#include "core/model/datum.hpp"
#include "core/model/edits/change.hpp"
#include "core/model/edits/editor.hpp"
#include "core/sheet/sheet.hpp"
#include "core/table/record_finder.hpp"

namespace opengdd {

/// Works out the fields of one collection from their values.
class FieldInference {
 public:
  enum class Source : std::uint8_t {
    /// Values that stay as they are, so a link must be an id.
    Records,
    /// Cells, in which a link may be a name, and a few that name no record are taken for slips.
    Sheet,
  };

  /// `records` may expect records, of any collection, that do not exist yet.
  FieldInference(const View& view, RecordFinder& records, std::string collection, Source source);

  /// Nothing when no type of the format holds all the values. `names_rows` says that each value repeats the id of its
  /// own record, as a sprite's name may, and so is no link to it.
  std::optional<FieldSpec> field_for(const std::string& name, const std::vector<Value>& values,
                                     bool names_rows = false);
  /// Nothing when a member of these groups can be no field. Groups that are records come with their `ids`.
  std::optional<RecordSchema> schema_for(const std::vector<Value>& groups,
                                         const std::vector<std::string_view>& ids = {});
  /// The collection whose records the words name, if one stands out.
  std::optional<std::string> link_target(std::string_view field, const std::set<std::string_view>& words,
                                         bool names_rows = false);

  /// Whether each of the words names a record of the collection.
  bool names_all(const std::string& collection, const std::vector<std::string_view>& words) {
    return count_named(collection, {words.begin(), words.end()}, 0) > 0;
  }

  /// The fields that could have linked to several collections, and link to none.
  const std::map<std::string, std::vector<std::string>>& undecided() const { return undecided_; }

 private:
  std::optional<FieldSpec> text_field(FieldSpec spec, const std::vector<Value>& values, bool names_rows);
  std::optional<FieldSpec> list_field(FieldSpec spec, const std::vector<Value>& values);
  bool may_link_own_names(std::string_view field, const std::set<std::string_view>& names, const std::string& target);
  std::size_t count_named(const std::string& collection, const std::set<std::string_view>& words,
                          std::size_t most_missed);

  RecordFinder& records_;
  std::string collection_;
  Source source_;
  std::set<std::string> collections_;
  /// Those that are yet to be made, with their numbers of records.
  std::map<std::string, std::size_t> new_collections_;
  std::map<std::string, std::vector<std::string>> undecided_;
};

/// A schema's `record`, as it is written. `descriptions` are by field, as `drops.item` inside a list, and `prefix` is
/// then `drops.`.
Datum schema_datum(const RecordSchema& schema, const std::map<std::string, std::string>& descriptions = {},
                   const std::string& prefix = "");

/// Writes the schema that the records of a free-form collection satisfy as they are. Nothing when there are none, or
/// one holds what no schema can describe, such as `true`.
std::optional<Change> write_inferred_schema(Editor& editor, const Collection& collection);

}  // namespace opengdd
