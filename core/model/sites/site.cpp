#include "core/model/sites/site.hpp"

#include <span>

#include "core/format/addresses.hpp"
#include "core/format/contracts/adoption.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/formulas/line.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/format/tuning/quantity.hpp"
#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/model/sites/json_cursor.hpp"
#include "core/syntax/dotted_names.hpp"

namespace opengdd {
namespace {

// What a contract's definition offers to the designer's part of its adoption. Any other file gets nothing.

/// From a file's root down to a value.
using JsonPath = std::span<const JsonValue* const>;

/// Whether `path` runs `depth` steps into the designer's map of this name.
bool is_in_designer_map(JsonPath path, std::string_view map, std::size_t depth) {
  return path.size() == 2 + depth && path[1]->key == map;
}

/// For the object at the end of `path`: the questions that are asked, the active values, row sets or row fields.
void add_adoption_keys(Site& site, const File& file, JsonPath path) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const auto add = [&](const JsonValue& declared, std::string_view help) {
    site.words.push_back({declared.key, "", declared[help].string});
  };
  if (is_in_designer_map(path, "answers", 0)) {
    for (const JsonValue& question : adoption.questions) {
      if (adoption.is_asked(question.key)) add(question, "asks");
    }
  } else if (is_in_designer_map(path, "values", 0)) {
    for (const JsonValue& value : adoption.declarations) {
      if (adoption.is_active(value.key)) add(value, "description");
    }
  } else if (is_in_designer_map(path, "rows", 0)) {
    for (const JsonValue& set : adoption.row_sets) add(set, "description");
  } else if (is_in_designer_map(path, "rows", 2)) {
    for (const JsonValue& field : adoption.fields_of(path[2]->key)) add(field, "description");
  }
}

/// For the value at the end of `path`: the options of a question or of a row field, or what it may cite.
void add_adoption_values(Site& site, const File& file, JsonPath path) {
  if (contract_part_of(file.path, file.entry) != ContractPart::Adoption) return;
  const Adoption adoption(file);
  const std::string& key = path.back()->key;
  if (is_in_designer_map(path, "answers", 1)) {
    for (const JsonValue& option : adoption.options_of(key))
      site.words.push_back({option.key, "", option["meaning"].string});
  } else if (is_in_designer_map(path, "values", 1)) {
    if (accepts_form(adoption.declarations[key], "citation")) site.names.push_back({kKindOf<names::Key>});
  } else if (is_in_designer_map(path, "rows", 3)) {
    const JsonValue& field = adoption.fields_of(path[2]->key)[key];
    for (const std::string_view option : strings_of(field["options"])) site.words.push_back({std::string(option)});
    if (!field["type"].is("citation")) return;
    for (const NameKind kind :
         {kKindOf<names::Section>, kKindOf<names::Key>, kKindOf<names::Contract>, kKindOf<names::ContractValue>}) {
      site.names.push_back({kind, kind.prefix()});
    }
  }
}

void add_shape_values(Site& site, const Shape& shape, const JsonValue& holder) {
  for (const std::string_view choice : shape.choices) site.words.push_back({std::string(choice)});
  if (shape.names == nullptr) return;
  NameSet& set =
      site.names.emplace_back(NameSet{NameKind(*shape.names), shape.names_have_prefix ? shape.names->prefix : ""});
  if (shape.names == &kOption) set.owner = holder["id"].string;
  if (shape.names == &kField) set.owner = holder["to"].string;
  if (shape.names == &kDirectionEntry) set.accepts = is_promise;
}

class SiteReader {
 public:
  SiteReader(const Design& design, const File& file, const JsonCursor& cursor)
      : design_(design), file_(file), cursor_(cursor) {}

  /// In the object that is `length` steps into the cursor's path. `own` is the member being typed.
  Site key_site(std::size_t length, const JsonValue* own) const {
    Site site{Site::Role::Key, own == nullptr ? Span() : cursor_.in_file(own->key_span)};
    const JsonValue& object = *cursor_.path()[length - 1];
    if (const RecordSchema* schema = cursor_.schema_at(design_, length)) {
      for (const FieldSpec& spec : schema->fields) {
        site.words.push_back({spec.name,
                              fmt::format("{}{}", name_of(spec.type), spec.is_required_in(object) ? ", required" : ""),
                              description_of(design_, spec)});
      }
    }
    add_adoption_keys(site, file_, JsonPath(cursor_.path()).first(length));
    const auto is_absent = absence_test(length, own);
    if (const Shape* shape = cursor_.shape_at(length)) {
      for (const ShapeField& field : shape->fields) {
        site.words.push_back({std::string(field.name), field.is_required ? "required" : "", std::string(field.help)});
      }
      if (shape->keys && shape->keys->names != nullptr)
        site.names.push_back({.kind = NameKind(*shape->keys->names), .accepts = is_absent});
    }
    std::erase_if(site.words, [&](const Word& word) { return !is_absent(word.text); });
    return site;
  }

  Site value_site(const Shape* shape, Span token) const {
    Site site{Site::Role::Value, token};
    const auto& path = cursor_.path();
    if (shape != nullptr) add_shape_values(site, *shape, *path[path.size() - std::min<std::size_t>(2, path.size())]);
    add_adoption_values(site, file_, path);
    const FieldSpec* spec = cursor_.field_spec(design_);
    if (spec == nullptr) return site;
    for (const std::string& option : spec->options) site.words.push_back({option});
    if (spec->type == FieldType::Link) site.names.push_back({.kind = kKindOf<names::Record>, .owner = spec->to});
    return site;
  }

  std::optional<Site> scalar_site(std::size_t offset) const {
    const Span token = cursor_.in_file(cursor_.value().span);
    if (cursor_.path().size() < 2) return std::nullopt;
    const auto is_numeric = [design = design_](std::string_view field) {
      return quantity_of(design, address_of(kFieldValue, field)).has_value();
    };
    const std::vector<NameSet> numbers{{kKindOf<names::Key>},
                                       {kKindOf<names::FieldValue>, kFieldValue.prefix, {}, is_numeric}};
    const std::string_view collection = collection_of(file_.path);
    if (file_.path == schema_path(collection) && is_one_of(cursor_.path()[1]->key, {kColumnsField, kChecksField})) {
      if (!cursor_.value().is_string() || !token.touches(offset)) return std::nullopt;
      return Site{Site::Role::RecordLine, token};
    }
    if (!is_tuning() || cursor_.path()[1]->key != name_of(Table::Rules)) return value_site(cursor_.shape(), token);
    if (!cursor_.value().is_string()) return std::nullopt;
    return Site{Site::Role::RuleLine, token, {}, numbers};
  }

 private:
  bool is_tuning() const { return file_.type->layout == Layout::Tables; }

  std::function<bool(std::string_view)> absence_test(std::size_t length, const JsonValue* own) const {
    std::set<std::string, std::less<>> held;
    for (const JsonValue& member : cursor_.path()[length - 1]->members()) {
      if (member.exists()) held.insert(member.key);
    }
    // The cursor holds only its own entry of tuning.json, so the index is asked for the others.
    const AnyKind* siblings = length == 1 ? static_cast<const AnyKind*>(&kTable) : &kRange;
    return [held, design = design_, siblings = is_tuning() ? siblings : nullptr,
            own_key = own == nullptr ? std::nullopt : std::optional(own->key)](std::string_view key) {
      return own_key == key || !(siblings == nullptr ? held.contains(key) : design.has(*siblings, key));
    };
  }

  const Design& design_;
  const File& file_;
  const JsonCursor& cursor_;
};

}  // namespace

bool is_in_json(const File& file, std::size_t offset) { return JsonCursor::at(file, offset).has_value(); }

std::optional<Site> site_at(const Design& design, const File& file, std::size_t offset) {
  const auto cursor = JsonCursor::at(file, offset);
  if (!cursor) return std::nullopt;
  const SiteReader reader(design, file, *cursor);
  const JsonValue& value = cursor->value();
  const bool is_container = value.is_object() || value.is_array();
  if (cursor->is_on_key()) return reader.key_site(cursor->path().size() - 1, &value);
  if (!is_container && !value.span.empty()) return reader.scalar_site(offset);

  const std::size_t previous = offset == 0 ? kNotFound : file.text().find_last_not_of(" \t\r\n", offset - 1);
  const char lead = peek(file.text(), previous);
  if (lead == ':') {
    const auto member = JsonCursor::at(file, previous + 1);
    if (!member || member->value().exists()) return std::nullopt;
    return SiteReader(design, file, *member).value_site(member->shape(), {});
  }
  const bool opens_item = lead == '{' || lead == '[' || lead == ',';
  if (!opens_item || !is_container || offset <= cursor->in_file(value.span).begin) return std::nullopt;
  if (value.is_object()) return reader.key_site(cursor->path().size(), nullptr);
  return reader.value_site(cursor->shape() == nullptr ? nullptr : cursor->shape()->each.get(), {});
}

std::optional<FieldHelp> field_help_at(const File& file, std::size_t offset) {
  const auto cursor = JsonCursor::at(file, offset);
  if (!cursor || !cursor->is_on_key()) return std::nullopt;
  const Shape* holder = cursor->holder_shape();
  const ShapeField* field = holder == nullptr ? nullptr : holder->field(cursor->value().key);
  if (field == nullptr) return std::nullopt;
  return FieldHelp{field->name, field->is_required, field->help, field->shape.applied_to(cursor->value()).expectation,
                   cursor->in_file(cursor->value().name_span())};
}

}  // namespace opengdd
