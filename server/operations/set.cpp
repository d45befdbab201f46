#include "core/balance/sliders.hpp"
#include "core/index/paths.hpp"
#include "core/model/edits/draft.hpp"
#include "core/model/edits/tuning_edits.hpp"
#include "core/model/numbers.hpp"
#include "core/table/cell_text.hpp"
#include "core/table/table_edits.hpp"
#include "server/operations/balance.hpp"
#include "server/operations/editing.hpp"
#include "server/operations/field_edits.hpp"
#include "server/operations/name_lookup.hpp"

namespace opengdd {
namespace {

constexpr std::string_view kRangePrefix = "ranges.";

/// Makes a request's edits in a draft. Numbers come last and together, so that each follower is computed once.
class ValueSetter {
 public:
  ValueSetter(Package& package, Draft& draft, const TypedPairs& answers)
      : design_(package), draft_(draft), answers_(answers) {}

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

  Result<> finish(const Cancellation& cancellation) {
    draft_.make(move_sliders(design_, {}, numbers_, cancellation).change);
    const Build& build = default_build(design_);
    NumbersByName written;
    for (const auto& [address, wanted] : followers_) {
      const auto quantity = quantity_of(design_, address);
      const auto formula = quantity ? build.formulas().of(*quantity) : std::nullopt;
      const auto result = formula ? build.compute(*formula).number : wanted;
      if (!result || format_readable(*result, Digits::Full) != format_readable(wanted, Digits::Full))
        return Failure{fmt::format("`{}` follows from the rule \"{}\": {}. Set what that reads instead.", address,
                                   formula->rule_name, formula->rule->line)};
      written[address] = *result;
    }
    draft_.make(set_numbers(design_, written));
    return {};
  }

 private:
  /// Where the path inside a record's field starts, if the name leads into a collection.
  std::size_t end_of_field_address(std::string_view name) const {
    const std::string_view prefix = kKindOf<names::Record>.prefix();
    std::size_t end = name.starts_with(prefix) ? prefix.size() : 0;
    if (end == 0 && !is_declared(design_, names::Collection{std::string(before(name, '.'))})) return name.size();
    for (int part = 0; part < 3; ++part) end = std::min(name.find_first_of(".[", end + 1), name.size());
    return end;
  }

  Result<> make(Result<Change> change) {
    return change.map([&](const Change& made) { draft_.make(made); });
  }

  Result<Datum> read_key_number(std::string_view text) const {
    if (is_one_of(trim(text), {kNoGuess, "null"})) return Datum();
    return cell_after(design_, {.type = ColumnType::Number}, {}, "", {"", std::string(text)});
  }

  Result<> edit_key(const std::string& key, std::vector<std::pair<std::string, Datum>> cells) {
    return make(edit_table(design_, *find_table(design_, kTuningTable), {{{key, std::move(cells)}}}));
  }

  /// False for what no rule can read, and so nothing follows.
  bool defer_number(const std::string& address, const Datum& value) {
    const auto quantity = value.value().is_number() ? quantity_of(design_, address) : std::nullopt;
    if (!quantity) return false;
    const bool follows = !quantity->by_default && default_build(design_).formulas().of(*quantity);
    (follows ? followers_ : numbers_)[address] = value.value().number();
    return true;
  }

  Result<> set_key(const std::string& key, const ValueEdit& edit) {
    if (edit.kind != ValueEdit::Kind::Set) return Failure{"It is a number, and no list. Give its new value."};
    if (const auto readable = check_table_readable(design_, *find_table(design_, kTuningTable)); !readable)
      return readable;
    if (!answers_.empty()) return set_under_answers(key, edit);
    const auto value = read_key_number(edit.text);
    if (!value) return value.error();
    return defer_number(key, *value) ? Result<>() : edit_key(key, {{std::string(kValueColumn), *value}});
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
        "No option among these answers sets it, so it would change in other builds too. If that is meant, give no "
        "answers. "
        "A preset's own number is then named QUESTION.OPTION.KEY."};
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
    if ((is_default && defer_number(key, *value)) || value->value().number() == preset.setter.number) return {};
    return make(Change().replace(preset.setter.place, value->as_json()));
  }

  Result<> set_range(const std::string& key, const ValueEdit& edit) {
    const Datum range = trim(edit.text).empty() ? Datum::list({{}, {}}) : Datum::parse(edit.text).value_or(Datum());
    const std::vector<Value> ends = range.value().items();
    if (edit.kind != ValueEdit::Kind::Set || ends.size() != 2)
      return Failure{"Write a range as in [8, 20], or nothing to remove it."};
    return edit_key(key, {{std::string(kMinColumn), Datum(ends[0])}, {std::string(kMaxColumn), Datum(ends[1])}});
  }

  Result<TableLayout> table_of(const std::string& collection) const {
    if (!answers_.empty()) return Failure{"A record is the same in every build. Give no answers."};
    if (!is_readable(design_, schema_path(collection)))
      return Failure{schema_path(collection) + " cannot be read. Mend its error first."};
    return *find_table(design_, address_of(names::Collection{collection}));
  }

  /// A free-form collection takes any field of a record that is given as a whole.
  Result<TableColumn> column_to_set(const TableLayout& layout, const std::string& field) const {
    const auto columns = columns_of(design_, layout.collection);
    if (const auto column = std::ranges::find(columns, field, &FormulaLine::name); column != columns.end())
      return Failure{
          fmt::format("`{}` follows from its formula: {}. Set what that reads instead.", field, column->text())};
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
    if (is_readable(design_, record_path(owned_name(field.collection, field.record))) &&
        defer_number(address_of(field), *value))
      return {};
    numbers_.erase(address_of(field));
    return make(edit_table(design_, *layout, {{{field.record, {{field.field, *std::move(value)}}}}}));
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
    const bool is_new = !is_declared(design_, record);
    RowEdit row{record.id};
    for (const Value& field : fields->value().members_and_notes()) {
      const ValueEdit own{field.name(), field.is_text() ? field.text() : field.as_json()};
      const auto layout = table_of(record.owner);
      const auto column = layout.and_then([&](const TableLayout& table) { return column_to_set(table, field.name()); });
      if (!column) return column.error();
      auto value = column->spec == nullptr || field.is_null()
                       ? Datum(field)
                       : cell_after(design_, *column, value_of(design_, record)[field.name()], "", own);
      if (!value) return Failure{fmt::format("in `{}`, {}", field.name(), value.error().reason)};
      if (field.is_null() && (column->spec == nullptr || !column->spec->is_open)) value = Datum();
      if (is_new || !defer_number(address_of(record) + '.' + field.name(), *value))
        row.fields.emplace_back(field.name(), *std::move(value));
    }
    return make(table_of(record.owner).and_then([&](const TableLayout& layout) {
      return edit_table(design_, layout, {{row}});
    }));
  }

  Design design_;
  Draft& draft_;
  const TypedPairs& answers_;
  NumbersByName numbers_;
  /// They may be given only what their formulas give anyway, as `solve` does.
  NumbersByName followers_;
};

using ValuesByName = std::map<std::string, api::AnyValue>;

/// All that `set` can name in the files that a change touches.
ValuesByName values_in(const Design& design, const Change& change) {
  std::set<std::string> paths;
  for (const auto& [path, edits] : change.edits) paths.insert(path);
  for (const auto& [path, text] : change.new_files) paths.insert(path);
  ValuesByName values;
  for (const std::string_view key :
       paths.contains(std::string(kTuningFile)) ? keys_of(design) : std::vector<std::string_view>()) {
    values[std::string(key)] = api::AnyValue::of(entry_of(design, key));
    values[std::string(kRangePrefix).append(key)] = api::AnyValue::of(range_entry_of(design, key));
  }
  for (const PresetNumber& preset : preset_numbers_of(design))
    values[preset.name()] = api::AnyValue::of(Datum(preset.setter.number));
  for (const std::string& path : paths) {
    const names::Record record{std::string(collection_of(path)), std::string(stem_of(path))};
    for (const Value& field : value_of(design, record).members())
      values[address_of(record) + '.' + field.name()] = api::AnyValue::of(field);
  }
  return values;
}

std::vector<api::ValueChange> changes_between(ValuesByName before, ValuesByName after) {
  for (const auto& [name, value] : before) after.try_emplace(name);
  std::vector<api::ValueChange> changes;
  for (const auto& [name, value] : after) {
    if (before[name] != value) changes.push_back({name, before[name], value});
  }
  return changes;
}

/// A finding that only has other numbers in its message, as a rule that stays false does, is not new.
std::vector<ReportItem> new_among(const std::vector<ReportItem>& after, const std::vector<ReportItem>& before) {
  const auto identity = [](const ReportItem& item, bool has_numbers) {
    std::string words(has_numbers ? item.message : opengdd::before(item.message, '\n'));
    if (!has_numbers) std::erase_if(words, [](char c) { return is_digit(c) || c == '.' || c == '-'; });
    return std::tuple(item.code, item.file, words);
  };
  std::vector<ReportItem> fresh = after;
  std::vector<ReportItem> unmatched = before;
  for (const bool has_numbers : {true, false}) {
    std::multimap<std::tuple<Code, std::string, std::string>, ReportItem> known;
    for (const ReportItem& item : unmatched) known.emplace(identity(item, has_numbers), item);
    std::erase_if(fresh, [&](const ReportItem& item) { return !known.extract(identity(item, has_numbers)).empty(); });
    unmatched.clear();
    for (const auto& [key, item] : known) unmatched.push_back(item);
  }
  return fresh;
}

Result<> refuse_errors(const std::vector<api::Problem>& problems) {
  constexpr std::size_t kMostListed = 20;
  std::string lines;
  std::size_t count = 0;
  for (const api::Problem& problem : problems) {
    if (problem.severity == "error" && ++count <= kMostListed) lines += "\n  " + text_of(problem);
  }
  if (count == 0) return {};
  return Failure{fmt::format(
      "Nothing was changed, because this would add {}. Set other values along with these, or use the `force` option.{}",
      count_of(count, "error"), lines)};
}

}  // namespace

Result<api::SetOutcome> plan_set(Package& package, const SetRequest& request, const Cancellation& cancellation) {
  if (const auto rejected = rejected_answers(package, request.answers); !rejected.empty()) return rejected.front();
  const std::vector<ReportItem> old_findings = package_report(package).findings;
  api::SetOutcome outcome;
  ValuesByName new_values;
  {
    Draft draft(package);
    ValueSetter setter(package, draft, request.answers);
    for (const ValueEdit& edit : request.edits) {
      cancellation.poll();
      if (const auto made = setter.make(edit); !made)
        return Failure{fmt::format("`{}` cannot be set. {}", shortened(edit.name), made.error().reason)};
    }
    if (const auto finished = setter.finish(cancellation); !finished) return finished.error();
    outcome.change = draft.change();
    outcome.new_findings = problems_among(package, new_among(package_report(package).findings, old_findings));
    if (const auto sound = request.is_forced ? Result<>() : refuse_errors(outcome.new_findings); !sound)
      return sound.error();
    outcome.newly_false = falsehoods_of(package, cancellation);
    new_values = values_in(package, outcome.change);
  }
  outcome.changes = changes_between(values_in(package, outcome.change), std::move(new_values));
  if (outcome.newly_false.empty()) return outcome;
  std::set<std::array<std::string, 3>> known;
  for (const api::Falsehood& each : falsehoods_of(package, cancellation))
    known.insert({each.name, each.record, each.answer});
  std::erase_if(outcome.newly_false, [&](const api::Falsehood& each) {
    return known.contains({each.name, each.record, each.answer}) || known.contains({each.name, each.record, ""});
  });
  return outcome;
}

}  // namespace opengdd
