#include "server/operations/value_edits.hpp"

#include "core/balance/following.hpp"
#include "core/balance/sliders.hpp"
#include "core/index/paths.hpp"
#include "core/model/numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "server/operations/name_lookup.hpp"

namespace opengdd {
namespace {

std::optional<Formula> rule_that_computes(const Design& design, std::string_view address) {
  const auto quantity = quantity_of(design, address);
  return quantity && !quantity->by_default ? default_build(design).formulas().of(*quantity) : std::nullopt;
}

/// Makes a request's edits in a draft, without what follows from them.
class ValueSetter {
 public:
  ValueSetter(Package& package, Draft& draft, const TypedPairs& answers)
      : design_(package), draft_(draft), answers_(answers) {}

  /// Creates the record that the edit is for, if it is new, so that any edit of the request can link to it.
  Result<> prepare(const ValueEdit& edit) {
    const auto record = record_to_set(trim(edit.name), edit);
    return record && !is_declared(design_, *record) ? set_record(*record, {edit.name, "{}"}) : Result<>();
  }

  Result<> make(const ValueEdit& edit) {
    const std::string_view name = trim(edit.name);
    if (const auto preset = find_preset_number(design_, name)) return set_preset(*preset, edit);
    const std::size_t end = end_of_field_address(name);
    const auto found = look_up_name(design_, name);
    const auto field = found || end == name.size() ? found : look_up_name(design_, name.substr(0, end));
    if (const auto* held = field ? std::get_if<names::FieldValue>(&*field) : nullptr)
      return set_field(*held, found ? "" : name.substr(end), edit);
    if (const auto record = record_to_set(name, edit)) return set_record(*record, edit);
    if (!found) return field ? found.error() : field.error();
    if (const auto* key = std::get_if<names::Key>(&*found))
      return name.starts_with(kRangePrefix) ? set_range(key->id, edit) : set_key(key->id, edit);
    if (std::holds_alternative<names::Record>(*found))
      return Failure{"A record takes a JSON object of the fields to set. Or name one of its fields."};
    return Failure{
        fmt::format("It is a {}. Only a key, its range, a preset's number, a record or its field can be set. Edit the "
                    "file instead.",
                    kind_of(*found).noun())};
  }

  /// Numbers that were given for what a formula computes. They must be what it gives anyway, as those of `solve` are.
  NumbersByName computed;

 private:
  /// Where the path inside a record's field starts, if the name leads into a collection.
  std::size_t end_of_field_address(std::string_view name) const {
    const std::string_view prefix = kKindOf<names::Record>.prefix();
    std::size_t end = name.starts_with(prefix) ? prefix.size() : 0;
    if (end == 0 && !is_declared(design_, names::Collection{std::string(before(name, '.'))})) return name.size();
    for (int part = 0; part < 3; ++part) end = std::min(name.find_first_of(".[", end + 1), name.size());
    return end;
  }

  Result<Datum> read_key_number(std::string_view text) const {
    if (is_one_of(trim(text), {kNoGuess, "null"})) return Datum();
    return cell_after(design_, {.type = ColumnType::Number}, {}, "", {"", std::string(text)});
  }

  Result<> edit_key(const std::string& key, std::vector<std::pair<std::string, Datum>> cells) {
    return draft_.try_make(edit_table(design_, *find_table(design_, kTuningTable), {{{key, std::move(cells)}}}));
  }

  /// Fails on anything but a number for what a formula computes.
  Result<> note_value(const std::string& address, const Datum& value) {
    if (!value.value().is_number()) return check_settable(design_, address);
    if (formula_for(design_, address) != nullptr || rule_that_computes(design_, address))
      computed[address] = value.value().number();
    return {};
  }

  /// One that a default answer sets is changed in that answer, as a slider does.
  Result<> write_key(const std::string& key, const Datum& value) {
    if (const auto noted = note_value(key, value); !noted) return noted.error();
    const auto quantity = quantity_of(design_, key);
    if (!quantity || !quantity->by_default || !value.exists())
      return edit_key(key, {{std::string(kValueColumn), value}});
    return draft_.try_make(move_sliders(design_, {}, {{key, value.value().number()}}, {}).change);
  }

  Result<> set_key(const std::string& key, const ValueEdit& edit) {
    if (edit.kind != ValueEdit::Kind::Set) return Failure{"It is a number, and no list. Give its new value."};
    if (const auto readable = check_table_readable(design_, *find_table(design_, kTuningTable)); !readable)
      return readable.error();
    if (!answers_.empty()) return set_under_answers(key, edit);
    return read_key_number(edit.text).and_then([&](const Datum& value) { return write_key(key, value); });
  }

  Result<> set_under_answers(const std::string& key, const ValueEdit& edit) {
    const auto setters = setters_under(design_, answers_);
    const auto setter = setters.find(key);
    const auto is_its_question = [&](const auto& answer) { return answer.first == setter->second.question; };
    if (setter != setters.end() && std::ranges::any_of(answers_, is_its_question)) {
      const auto preset =
          find_preset_number(design_, fmt::format("{}.{}.{}", setter->second.question, setter->second.option, key));
      if (preset) return set_preset(*preset, edit);
    }
    return Failure{
        "No option among these answers sets it, so it would change in other builds too. If that is meant, "
        "give no answers. A preset's own number is then named QUESTION.OPTION.KEY."};
  }

  Result<> set_preset(const PresetNumber& preset, const ValueEdit& edit) {
    const auto value = edit.kind == ValueEdit::Kind::Set ? read_key_number(edit.text) : Datum();
    if (!value) return value.error();
    if (!value->exists()) return Failure{"A preset's number needs a new value."};
    const std::string key(preset.setter.key);
    const auto defaults = setters_under(design_, {});
    const auto usual = defaults.find(key);
    const bool is_default =
        usual != defaults.end() && usual->second.question == preset.question && usual->second.option == preset.option;
    if (is_default && quantity_of(design_, key)) return write_key(key, *value);
    if (value->value().number() == preset.setter.number) return {};
    return draft_.try_make(Change().replace(preset.setter.place, value->as_json()));
  }

  Result<> set_range(const std::string& key, const ValueEdit& edit) {
    const Datum range = trim(edit.text).empty() ? Datum::list({{}, {}}) : Datum::parse(edit.text).value_or(Datum());
    const std::vector<Value> ends = range.value().items();
    if (edit.kind != ValueEdit::Kind::Set || ends.size() != 2)
      return Failure{"Write a range as in [8, 20], or nothing to remove it."};
    auto made = edit_key(key, {{std::string(kMinColumn), Datum(ends[0])}, {std::string(kMaxColumn), Datum(ends[1])}});
    // `[8.0, 20.0]` says that the key is no count, so the points are written as they were typed.
    const Value entry = range_entry_of(design_, key);
    if (!made || !entry.exists() || contains(entry.place().text(), ".") == contains(edit.text, ".")) return made;
    return draft_.try_make(Change().replace(
        entry.place(), fmt::format("{}, {}", trim(before(edit.text, ',')), trim(after(edit.text, ',')))));
  }

  Result<TableLayout> table_of(const std::string& collection) const {
    if (!answers_.empty()) return Failure{"A record is the same in every build. Give no answers."};
    if (!is_readable(design_, schema_path(collection)))
      return Failure{schema_path(collection) + " cannot be read. Mend its error first."};
    return *find_table(design_, address_of(names::Collection{collection}));
  }

  /// A free-form collection takes any field of a record that is given as a whole.
  Result<TableColumn> column_to_set(const TableLayout& layout, const std::string& field) const {
    const FormulaLine* line = find_column(design_, layout.collection, field);
    if (line != nullptr && keeping_of(design_, *line) == Keeping::Shown)
      return Failure{
          fmt::format("`{}` is computed by the formula `{}`. Change that formula, or a number that it reads.", field,
                      line->text())};
    if (const FieldSpec* spec = spec_of(design_, {layout.collection, field})) return TableColumn::of(*spec);
    const auto held = std::ranges::find(layout.columns, field, &TableColumn::field);
    if (held != layout.columns.end() && !field.empty()) return *held;
    if (layout.schema == nullptr) return TableColumn{field, ColumnType::Any, field};
    return Failure{
        fmt::format("`{}` has no field `{}`.{}", layout.collection, shortened(field),
                    did_you_mean(nearest_of(ids_within(design_, kKindOf<names::Field>, layout.collection), field)))};
  }

  Result<> set_field(const names::FieldValue& field, std::string_view path, const ValueEdit& edit) {
    const auto layout = table_of(field.collection);
    const auto column = layout.and_then([&](const TableLayout& table) { return column_to_set(table, field.field); });
    auto value = column.and_then(
        [&](const TableColumn& own) { return cell_after(design_, own, value_of(design_, field), path, edit); });
    if (!value) return value.error();
    if (const auto noted = note_value(address_of(field), *value); !noted) return noted.error();
    return draft_.try_make(edit_table(design_, *layout, {{{field.record, {{field.field, *std::move(value)}}}}}));
  }

  std::optional<names::Record> record_to_set(std::string_view name, const ValueEdit& edit) const {
    const auto cited = name_cited_by(design_, name.starts_with(kKindOf<names::Record>.prefix())
                                                  ? std::string(name)
                                                  : address_of(kKindOf<names::Record>.name(name)));
    const auto* record = cited ? std::get_if<names::Record>(&*cited) : nullptr;
    const bool is_meant = record != nullptr && name.ends_with(full_id_of(*record)) &&
                          edit.kind == ValueEdit::Kind::Set && trim(edit.text).starts_with('{') &&
                          is_declared(design_, names::Collection{record->owner});
    return is_meant ? std::optional(*record) : std::nullopt;
  }

  Result<> set_record(const names::Record& record, const ValueEdit& edit) {
    const auto fields = Datum::parse(edit.text);
    if (!fields) return Failure{"This is not JSON. Look for a missing bracket, comma or quotation mark."};
    const auto layout = table_of(record.owner);
    if (!layout) return layout.error();
    RowEdit row{record.id};
    for (const Value& field : fields->value().members_and_notes()) {
      const ValueEdit own{field.name(), field.is_text() ? field.text() : field.as_json()};
      const auto column = column_to_set(*layout, field.name());
      if (!column) return column.error();
      auto value = column->spec == nullptr || field.is_null()
                       ? Datum(field)
                       : cell_after(design_, *column, value_of(design_, record)[field.name()], "", own);
      if (!value) return Failure{fmt::format("in `{}`, {}", field.name(), value.error().reason)};
      if (field.is_null() && (column->spec == nullptr || !column->spec->is_open)) value = Datum();
      const auto noted = field.is_null() ? Result<>() : note_value(address_of(record) + '.' + field.name(), *value);
      if (!noted) return noted.error();
      row.fields.emplace_back(field.name(), *std::move(value));
    }
    return draft_.try_make(edit_table(design_, *layout, {{row}}));
  }

  Design design_;
  Draft& draft_;
  const TypedPairs& answers_;
};

Result<> check_computed(const Design& design, const std::string& address, double given) {
  const auto rule = rule_that_computes(design, address);
  const auto result = (rule ? default_build(design).compute(*rule) : default_build(design).read(address)).number;
  if (result && format_readable(*result, Digits::Full) == format_readable(given, Digits::Full)) return {};
  if (!rule) return check_settable(design, address);
  return Failure{fmt::format("`{}` follows from the rule \"{}\": {}. Set what that reads instead.", address,
                             rule->rule_name, rule->rule->line)};
}

}  // namespace

Result<Change> change_of_values(Package& package, const SetRequest& request, const Cancellation& cancellation) {
  Change own;
  NumbersByName computed;
  {
    Draft draft(package);
    ValueSetter setter(package, draft, request.answers);
    for (const auto step : {&ValueSetter::prepare, &ValueSetter::make}) {
      for (const ValueEdit& edit : request.edits) {
        cancellation.poll();
        if (const auto made = (setter.*step)(edit); !made)
          return Failure{fmt::format("`{}` cannot be set. {}", shortened(edit.name), made.error().reason)};
      }
    }
    own = draft.change();
    computed = std::move(setter.computed);
  }
  Draft draft(package);
  if (const auto made = draft.try_make(make_and_follow(draft, own)); !made) return made.error();
  for (const auto& [address, given] : computed) {
    if (const auto checked = check_computed(package, address, given); !checked) return checked.error();
  }
  return draft.change();
}

}  // namespace opengdd
