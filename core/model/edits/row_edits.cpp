#include "core/model/edits/row_edits.hpp"

#include <unordered_map>

#include "core/format/collections/links.hpp"
#include "core/format/collections/schema.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/record_edits.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_rewrite.hpp"

namespace opengdd {
namespace {

Failure does_not_parse(std::string_view path) {
  return {fmt::format("{} cannot be read as one JSON object, so it cannot be changed. Mend it first.", path)};
}

/// A new member goes where the schema has it.
void set_member(JsonValue& object, const RecordSchema* schema, const std::string& name, JsonValue value) {
  value.key = name;
  std::vector<JsonValue>& members = object.children;
  const auto old = std::ranges::find(members, name, &JsonValue::key);
  if (!value.exists()) {
    if (old != members.end()) members.erase(old);
  } else if (old != members.end()) {
    *old = std::move(value);
  } else {
    const FieldSpec* spec = schema == nullptr ? nullptr : schema->field(name);
    const auto follows = [&](const JsonValue& member) {
      return spec != nullptr && std::less<>()(spec, schema->field(member.key));
    };
    members.insert(std::find_if_not(members.rbegin(), members.rend(), follows).base(), std::move(value));
  }
}

/// `field` is dotted when it lies inside a list.
void gather_links(const JsonValue& object, std::string_view field, std::set<std::string>& ids) {
  const JsonValue& value = object[before(field, '.')];
  if (contains(field, ".")) {
    for (const JsonValue& entry : value.elements()) gather_links(entry, after(field, '.'), ids);
  } else if (value.is_string()) {
    ids.insert(value.string);
  } else {
    for (const std::string_view id : strings_of(value)) ids.emplace(id);
  }
}

std::set<std::string> links_of(const JsonValue& record, const FieldSpec& spec) {
  std::set<std::string> ids;
  gather_links(record, after(spec.full_name, '.'), ids);
  return ids;
}

/// One end of a mirrored link. The other end is `mirror`.
struct MirroredField {
  const FieldSpec* spec;
  const FieldSpec* mirror;
};

void gather_mirrored_fields(const View& view, const RecordSchema& schema, std::vector<MirroredField>& fields) {
  for (const FieldSpec& spec : schema.fields) {
    if (spec.of) gather_mirrored_fields(view, *spec.of, fields);
    if (spec.type != FieldType::Link) continue;
    for (const std::string& mirror : mirrors_of(view, spec)) fields.push_back({&spec, find_field(view, mirror)});
  }
}

/// Records as they are to be, by path. One that is to be deleted is a missing value.
class RecordDrafts {
 public:
  explicit RecordDrafts(Editor& editor) : editor_(editor) {}

  const JsonValue& original(const std::string& path) {
    const EditableJson* json = editor_.json(path);
    return json == nullptr ? missing_json() : json->root;
  }

  JsonValue& draft(const std::string& path) {
    const auto found = drafts_.find(path);
    return found != drafts_.end() ? found->second : drafts_[path] = original(path);
  }

  /// Makes the other ends of `id`'s links follow it from `old` to `now`.
  void follow(const MirroredField& field, const std::string& id, const std::set<std::string>& old,
              const std::set<std::string>& now) {
    for (const std::string& target : old) {
      if (!now.contains(target)) unlink(*field.mirror, target, id);
    }
    for (const std::string& target : now) {
      if (!old.contains(target)) link_back(field, target, id);
    }
  }

  /// Writes into the drafts what `follow` has done to their lists of links.
  void settle_link_lists() {
    for (const auto& list : link_lists_) {
      const auto [record, spec] = list.first;
      JsonValue links = (*record)[spec->name];
      if (!links.is_array()) continue;
      const std::set<std::string>& ids = list.second;
      std::erase_if(links.children,
                    [&](const JsonValue& link) { return link.is_string() && !ids.contains(link.string); });
      const std::set<std::string> written = links_of(*record, *spec);
      for (const std::string& id : ids) {
        if (!written.contains(id)) links.children.push_back(Datum::text(id).tree());
      }
      set_links(*record, *spec, std::move(links));
    }
    link_lists_.clear();
  }

  Change change() {
    Change change;
    for (const auto& [path, record] : drafts_) {
      const EditableJson* json = editor_.json(path);
      if (!record.exists()) continue;
      if (json == nullptr) {
        change.new_files.merge(editor_.new_json_file(path, as_new_children(record)).new_files);
      } else {
        for (TextEdit& edit : rewrite_json(json->editor, json->root, record)) change.add(path, std::move(edit));
      }
    }
    return change;
  }

 private:
  /// Null when there is no such record. So too for a field inside a list, which has no one place for a link.
  JsonValue* holder(const FieldSpec& spec, const std::string& id) {
    if (std::ranges::count(spec.full_name, '.') != 1) return nullptr;
    JsonValue& record = draft(record_path(owned_name(before(spec.full_name, '.'), id)));
    return record.exists() ? &record : nullptr;
  }

  void set_links(JsonValue& record, const FieldSpec& spec, JsonValue links) {
    set_member(record, editor_.design().find(kSchema, before(spec.full_name, '.')), spec.name, std::move(links));
  }

  void unlink(const FieldSpec& spec, const std::string& from, const std::string& to) {
    JsonValue* record = holder(spec, from);
    if (record == nullptr) return;
    const JsonValue& links = (*record)[spec.name];
    if (links.is_array()) {
      link_list(*record, spec).erase(to);
    } else if (links.is(to)) {
      set_links(*record, spec, {});
    }
  }

  void link_back(const MirroredField& field, const std::string& from, const std::string& to) {
    const FieldSpec& mirror = *field.mirror;
    JsonValue* record = holder(mirror, from);
    if (record == nullptr || (*record)[mirror.name].is(to)) return;
    if (mirror.is_many) {
      if (!(*record)[mirror.name].is_array()) set_links(*record, mirror, Datum::list({}).tree());
      link_list(*record, mirror).insert(to);
      return;
    }
    if (const JsonValue old = (*record)[mirror.name]; old.is_string()) unlink(*field.spec, old.string, from);
    set_links(*record, mirror, Datum::text(to).tree());
  }

  std::set<std::string>& link_list(JsonValue& record, const FieldSpec& spec) {
    const auto [list, is_new] = link_lists_.try_emplace({&record, &spec});
    if (is_new) list->second = links_of(record, spec);
    return list->second;
  }

  Editor& editor_;
  std::map<std::string, JsonValue> drafts_;
  /// The ids that a draft's list of links is to hold. Thousands of rows may link to one record, whose list is
  /// therefore rewritten once, and not once for each.
  std::map<std::pair<JsonValue*, const FieldSpec*>, std::set<std::string>> link_lists_;
};

/// Returns the records' paths, by id.
Result<std::map<std::string, std::string>> draft_records(Editor& editor, RecordDrafts& drafts,
                                                         std::string_view collection, const RowEdits& edits) {
  const Design& design = editor.design();
  const RecordSchema* schema = design.find(kSchema, collection);
  std::map<std::string, std::string> paths;
  for (const RowEdit& row : edits.rows) {
    const std::string& path = paths[row.id] = record_path(owned_name(collection, row.id));
    if (design.entry(path) == nullptr && !is_kebab_case(row.id))
      return Failure{fmt::format("`{}` cannot be an id. Use {}.", shortened(row.id), kKebabCaseWords)};
    if (design.entry(path) != nullptr && editor.json(path) == nullptr) return does_not_parse(path);
    JsonValue& record = drafts.draft(path);
    record.type = JsonType::Object;
    for (const auto& [field, datum] : row.fields) set_member(record, schema, field, datum.tree());
  }
  for (const std::string& id : edits.removed) drafts.draft(paths[id] = record_path(owned_name(collection, id))) = {};
  return paths;
}

/// The links that one edited record had in a mirrored field, and those that it is to have.
struct AskedLinks {
  std::string id;
  std::string path;
  MirroredField field;
  std::set<std::string> old;
  std::set<std::string> now;
};

/// All that was asked for is read first, since following one link may change a record that has yet to be followed.
Result<> follow_mirrors(RecordDrafts& drafts, const std::vector<AskedLinks>& all) {
  for (const AskedLinks& asked : all) drafts.follow(asked.field, asked.id, asked.old, asked.now);
  drafts.settle_link_lists();
  for (const AskedLinks& asked : all) {
    const std::set<std::string> kept = links_of(drafts.draft(asked.path), *asked.field.spec);
    for (const std::string& target : asked.now) {
      if (asked.old.contains(target) || kept.contains(target)) continue;
      return Failure{
          fmt::format("`{}` of `{}` cannot link to `{}`: another of these changes gives that link, or its mirror `{}`, "
                      "to a different record.",
                      asked.field.spec->name, asked.id, target, asked.field.mirror->name)};
    }
  }
  return {};
}

/// The entries that one of tuning.json's tables is to have. A missing one is removed.
using WantedEntries = std::vector<std::pair<std::string, JsonValue>>;

JsonValue with_entries(const JsonValue& table, const WantedEntries& wanted) {
  std::unordered_map<std::string_view, const JsonValue*> fates;
  for (const JsonValue& entry : table.members()) fates[entry.key] = &entry;
  std::vector<NewJsonChild> added;
  for (const auto& [key, entry] : wanted) {
    if (fates.insert_or_assign(key, &entry).second && entry.exists()) added.push_back({key, ""});
  }
  auto followers = by_preceding_entry(table, added);
  JsonValue result{.type = JsonType::Object};
  const auto append = [&](const std::string& key) {
    if (fates[key]->exists()) result.children.emplace_back(*fates[key]).key = key;
  };
  for (const NewJsonChild& entry : followers[nullptr]) append(entry.key);
  for (const JsonValue& old : table.members()) {
    append(old.key);
    for (const NewJsonChild& entry : followers[&old]) append(entry.key);
  }
  return result;
}

}  // namespace

Result<Change> edit_records(Editor& editor, const RecordEdits& edits) {
  RecordDrafts drafts(editor);
  std::vector<AskedLinks> asked;
  std::set<std::string> removals;
  for (const auto& [collection, rows] : edits) {
    const auto paths = draft_records(editor, drafts, collection, rows);
    if (!paths) return paths.error();
    for (const std::string& id : rows.removed) {
      if (editor.design().has(kRecord, owned_name(collection, id))) removals.insert(paths->at(id));
    }
    std::vector<MirroredField> mirrored;
    if (const RecordSchema* schema = editor.design().find(kSchema, collection))
      gather_mirrored_fields(editor.design(), *schema, mirrored);
    for (const auto& [id, path] : *paths) {
      for (const MirroredField& field : mirrored)
        asked.push_back(
            {id, path, field, links_of(drafts.original(path), *field.spec), links_of(drafts.draft(path), *field.spec)});
    }
  }
  if (const auto followed = follow_mirrors(drafts, asked); !followed) return followed.error();
  Change change = drafts.change();
  change.removals = std::move(removals);
  return change;
}

Result<Change> edit_keys(Editor& editor, const std::vector<KeyEdit>& edits, const std::vector<std::string>& removed) {
  const EditableJson* tuning = editor.json(kTuningFile);
  if (tuning == nullptr) return does_not_parse(kTuningFile);
  std::map<Table, WantedEntries> wanted;
  const auto want = [&](const KeyEdit& edit) {
    wanted[edit.is_open ? Table::Open : Table::Values].emplace_back(edit.key, edit.number.tree());
    wanted[edit.is_open ? Table::Values : Table::Open].emplace_back(edit.key, JsonValue());
    wanted[Table::Ranges].emplace_back(edit.key, edit.range.tree());
  };
  std::ranges::for_each(edits, want);
  for (const std::string& key : removed) want({.key = key});

  // The tables that are there keep their places in the text. A new one goes after the one that usually precedes it.
  JsonValue root{.type = JsonType::Object};
  for (const JsonValue& member : tuning->root.members()) {
    if (!is_among(member.key, kTableNames)) root.children.push_back(member);
  }
  for (const Table table : {Table::Values, Table::Open, Table::Ranges, Table::Rules}) {
    const JsonValue& old = tuning->root[name_of(table)];
    if (!wanted[table].empty() && old.exists() && !old.is_object())
      return Failure{fmt::format("`{}` in tuning.json must be an object in {{ }}. Mend it first.", name_of(table))};
    JsonValue now = wanted[table].empty() ? old : with_entries(old, wanted[table]);
    if (old.exists() || !now.children.empty()) root.children.emplace_back(std::move(now)).key = name_of(table);
  }
  Change change;
  for (TextEdit& edit : rewrite_json(tuning->editor, tuning->root, root)) change.add(kTuningFile, std::move(edit));
  return change;
}

Result<Change> edit_schemas(Editor& editor, const std::vector<SchemaEdit>& edits) {
  RecordDrafts drafts(editor);
  for (const SchemaEdit& edit : edits) {
    const std::string path = schema_path(edit.collection);
    if (editor.design().entry(path) != nullptr && editor.json(path) == nullptr) return does_not_parse(path);
    JsonValue& root = drafts.draft(path);
    JsonValue section = root[edit.section];
    if (!edit.value.exists() && !section[edit.name].exists()) continue;
    if (section.exists() && !section.is_object())
      return Failure{fmt::format("`{}` in {} must be an object in {{ }}. Mend it first.", edit.section, path)};
    root.type = section.type = JsonType::Object;
    const auto replaced = std::ranges::find(section.children, edit.replaces, &JsonValue::key);
    if (!edit.replaces.empty() && replaced != section.children.end()) replaced->key = edit.name;
    set_member(section, nullptr, edit.name, edit.value.tree());
    const bool is_spent = section.children.empty() && edit.section != kRecordSchemaField;
    set_member(root, nullptr, std::string(edit.section), is_spent ? JsonValue() : std::move(section));
  }
  return drafts.change();
}

std::optional<Change> add_schema(Editor& editor, std::string_view collection, const Datum& record) {
  const std::string path = schema_path(collection);
  const NewJsonChild member{std::string(kRecordSchemaField), as_new_child(record.tree()).value};
  if (editor.design().entry(path) == nullptr) return editor.new_json_file(path, {member});
  const EditableJson* file = editor.json(path);
  if (file == nullptr || file->root[member.key].exists()) return std::nullopt;
  return Change::of(path, file->editor.insert(file->root, nullptr, {member}));
}

}  // namespace opengdd
