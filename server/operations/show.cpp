#include "server/operations/show.hpp"

#include "core/balance/criteria.hpp"
#include "core/compute/judgements.hpp"
#include "core/ide/hover/describe.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/play.hpp"
#include "core/model/tests.hpp"
#include "server/operations/name_lookup.hpp"

namespace opengdd {
namespace {

using api::AnyValue;

/// A roll or a list is put into words.
Datum datum_of_result(const Evaluation& result) {
  if (result.value) return std::visit([](const auto& held) { return Datum(held); }, *result.value);
  return result.lack ? Datum::null() : Datum(result.text());
}

void show_check(const Build& build, const FormulaLine& check, api::Shown& shown) {
  const CheckTally tally = tally_of(build, check);
  std::vector<std::string> problems;
  if (tally.fault) problems.push_back(tally.fault_words());
  for (const auto& [id, judgement] : tally.failures)
    problems.push_back((id.empty() ? "" : tally.address_of(id) + ": ") + judgement.complaint.text());
  if (!tally.skipped.empty()) problems.push_back(tally.skipping_words());
  shown.formula = check.text();
  shown.problem = join(problems, "\n");
  if (!tally.failures.empty() || (!tally.fault && tally.held > 0))
    shown.value = AnyValue::of(Datum::boolean(tally.failures.empty()));
}

/// Fills in what differs between the kinds of names.
class NameShower {
 public:
  NameShower(const Design& design, const Build& build, api::Shown& shown)
      : design_(design), build_(build), shown_(shown) {}

  void operator()(const names::Key& key) const {
    show_quantity(key.id, entry_of(design_, key.id));
    for (const PresetNumber& preset : preset_numbers_of(design_)) {
      if (preset.setter.key == key.id) list_preset(preset);
    }
  }

  void operator()(const names::FieldValue& field) const {
    const Value written = value_of(design_, field);
    const FormulaLine* column = find_column(design_, field.collection, field.field);
    const names::Record record{field.collection, field.record};
    if (written.is_number() || written.is_null()) return show_quantity(address_of(field), written, record_of(record));
    if (column != nullptr) return show_result(*column, cell_of(record, *column));
    shown_.value = AnyValue::of(written);
    shown_.origin = "written";
    if (!written.exists()) shown_.problem = "The record does not hold this field.";
  }

  void operator()(const names::Record& record) const {
    const Datum fields = Datum::without_notes(value_of(design_, record));
    Datum in_force = Datum::group();
    for (const Value& field : fields.value().members()) {
      const auto number = field.is_number() || field.is_null()
                              ? build_.read(address_of(record) + '.' + field.name()).number
                              : std::nullopt;
      in_force.add(field.name(), number ? Datum(*number) : Datum(field));
    }
    for (const FormulaLine& column : columns_of(design_, record.owner)) {
      if (!fields.value()[column.name].exists()) in_force.add(column.name, datum_of_result(cell_of(record, column)));
    }
    shown_.value = AnyValue::of(in_force);
  }

  void operator()(const names::Rule& rule) const {
    shown_.formula = find_rule(design_, rule.id)->line;
    const Judgement judgement = telling_judgement(build_, rule.id);
    if (judgement.holds() || judgement.fails()) shown_.value = AnyValue::of(Datum::boolean(judgement.holds()));
    if (!judgement.holds()) shown_.problem = judgement.complaint.text();
    shown_.rests_on_guess = judgement.rests_on_guess;
  }

  void operator()(const names::Collection& collection) const {
    shown_.value = AnyValue::of(value_of(design_, collection)["record"]);
    list_within(kKindOf<names::Column>, collection.id);
    for (const FormulaLine& check : checks_of(design_, collection.id))
      shown_.names.push_back({name_of_check(check), "check", check.text()});
    list_within(kKindOf<names::Record>, collection.id);
  }

  void operator()(const names::Field& field) const {
    shown_.value = AnyValue::of(value_of(design_, field));
    if (const FormulaLine* column = find_column(design_, field.owner, field.id)) shown_.formula = column->text();
  }

  void operator()(const names::Figure& name) const {
    if (const FormulaLine* line = line_named(design_, name)) show_result(*line, build_.evaluate(*line));
  }

  void operator()(const names::Function& name) const {
    const FormulaLine* line = line_named(design_, name);
    if (line == nullptr) return;
    shown_.formula = line->text();
    shown_.problem = line->fault;
  }

  void operator()(const names::Check& name) const {
    if (const FormulaLine* line = line_named(design_, name)) show_check(build_, *line, shown_);
  }

  void operator()(const names::Column& name) const {
    const FormulaLine* column = find_column(design_, name.owner, name.id);
    if (column == nullptr) return;
    shown_.formula = column->text();
    shown_.problem = column->fault;
    Datum cells = Datum::group();
    for (const std::string_view id : ids_within(design_, kKindOf<names::Record>, name.owner))
      cells.add(id, datum_of_result(cell_of({name.owner, std::string(id)}, *column)));
    shown_.value = AnyValue::of(cells);
  }

  void operator()(const names::Question& name) const {
    for (const Question& question : questions_of(design_)) {
      if (question.id == name.id) shown_.value = AnyValue::of(question.default_answer);
    }
    for (const auto& [question, answer] : build_.scenario().answers) {
      if (question == name.id)
        shown_.value = AnyValue::of(is_number(answer) ? Datum(parse_number(answer)) : Datum(answer));
    }
    list_within(kKindOf<names::Option>, name.id);
  }

  void operator()(const names::Option& option) const {
    Datum sets = Datum::group();
    for (const PresetNumber& preset : preset_numbers_of(design_)) {
      if (preset.question != option.owner || preset.option != option.id) continue;
      sets.add(preset.setter.key, preset.setter.number);
      list_preset(preset);
    }
    shown_.value = AnyValue::of(sets);
  }

  void operator()(const names::Section& section) const {
    const FileSpan home = *home_of(design_, section);
    const ChapterTree tree(*home.file);
    const ChapterTree::Node& node = tree.node_at(home.span.begin);
    shown_.value = AnyValue::of(Datum(trim(tree.visible().part(node.span))));
  }

  void operator()(const names::File& name) const {
    const File* file = design_.contents(name.id);
    if (file != nullptr && is_chapter(*file)) {
      shown_.value = AnyValue::of(Datum(ChapterTree(*file).visible().text()));
    } else {
      shown_.problem = "Only a chapter's text is shown. Ask for a name that the file holds.";
    }
  }

  void operator()(const names::Test& name) const {
    if (const auto test = find_test(design_, name)) shown_.value = AnyValue::of(test->body);
  }

  void operator()(const names::Contract& contract) const {
    shown_.value = AnyValue::of(value_of(design_, contract)["answers"]);
    list_within(kKindOf<names::ContractValue>, contract.id);
  }

  void operator()(const names::ContractValue& name) const {
    shown_.value = AnyValue::of(number_of(design_, name));
    const Contract contract = find_contract(design_, name.owner).value_or(Contract());
    for (const ContractValue& value : contract.values) {
      if (value.id == name.id) show_range(value.range);
    }
  }

  void operator()(const names::Clock& clock) const { shown_.value = AnyValue::of(clocks_of(design_)[clock.id]); }
  void operator()(const names::DirectionEntry& entry) const { shown_.value = AnyValue::of(value_of(design_, entry)); }
  void operator()(const names::Color& color) const { shown_.value = AnyValue::of(Datum(hex_of(design_, color))); }
  void operator()(const names::Palette& palette) const {
    shown_.value = AnyValue::of(direction_of(design_)["palette"][palette.id]);
    list_within(kKindOf<names::Color>, palette.id);
  }
  // These have only a description and uses.
  void operator()(const names::Mode& /*mode*/) const {}
  void operator()(const names::RuntimeValue& /*value*/) const {}
  void operator()(const names::Ruleset& /*ruleset*/) const {}

 private:
  void show_quantity(const std::string& address, const Value& written, const Record& record = {}) const {
    constexpr std::array kOrigins{"written", "guess", "answer", "chosen", "supposed", "pin", "formula"};
    const Reading reading = build_.read(address);
    shown_.value = AnyValue::of(reading.number);
    shown_.origin = kOrigins.at(static_cast<std::size_t>(reading.origin));
    shown_.source = reading.source;
    shown_.rests_on_guess = reading.rests_on_guess;
    if (reading.lack) shown_.problem = fmt::format("It has no number, since {}.", reading.lack->reason);
    if (written.is_number() && reading.number != written.number()) shown_.written = {written.number()};
    if (const FormulaLine* line = formula_for(design_, address)) {
      shown_.formula = line->text();
      if (reading.origin == Reading::Origin::Written) shown_.origin = "formula";
      const Judgement judgement = Criterion{Criterion::Kind::Result, line->name, line}.judge(build_, record);
      if (judgement.fails()) shown_.problem = judgement.complaint.text();
    }
    const auto quantity = quantity_of(design_, address);
    if (quantity) show_range(quantity->range);
    if (const auto formula = quantity ? build_.formulas().of(*quantity) : std::nullopt)
      shown_.formula = formula->rule->line;
  }

  void show_range(const std::optional<Range>& range) const {
    if (range) shown_.range = {api::FileNumber{range->low}, api::FileNumber{range->high}};
  }

  void show_result(const FormulaLine& line, const Evaluation& result) const {
    shown_.value = AnyValue::of(datum_of_result(result));
    shown_.origin = "formula";
    shown_.formula = line.text();
    shown_.rests_on_guess = result.rests_on_guess;
    if (result.lack) shown_.problem = fmt::format("It has no result, since {}.", result.lack->reason);
  }

  Record record_of(const names::Record& name) const { return {name.owner, name.id, value_of(design_, name)}; }

  Evaluation cell_of(const names::Record& name, const FormulaLine& column) const {
    const Record record = record_of(name);
    return build_.evaluate(column, &record);
  }

  void list_within(NameKind kind, const std::string& owner) const {
    for (const std::string_view id : ids_within(design_, kind, owner))
      shown_.names.push_back(listed_name(design_, kind.name(owned_name(owner, id))));
  }

  void list_preset(const PresetNumber& preset) const {
    shown_.names.push_back({preset.name(), "preset number", format_readable(preset.setter.number, Digits::Full)});
  }

  const Design& design_;
  const Build& build_;
  api::Shown& shown_;
};

/// The hovers of the other kinds quote notes and comments, and say no more than the value does.
bool has_shareable_hover(const Design& design, const Name& name) {
  if (const auto* field = std::get_if<names::FieldValue>(&name))
    return value_of(design, *field).is_number() || value_of(design, *field).is_null();
  return !is_among(kind_of(name),
                   std::array{kKindOf<names::Record>, kKindOf<names::DirectionEntry>, kKindOf<names::Section>,
                              kKindOf<names::Test>, kKindOf<names::File>, kKindOf<names::Collection>});
}

std::vector<Excerpt> uses_of(const Design& design, const Name& name) {
  std::map<std::string_view, std::vector<std::size_t>> offsets;
  for (const Occurrence& each : occurrences_of(design, name)) {
    if (each.use || is_declared_by_use(name)) offsets[each.file->path].push_back(each.span.begin);
  }
  Quoter quoter(design);
  std::vector<Excerpt> uses;
  for (auto& [path, in_file] : offsets) {
    std::ranges::sort(in_file);
    quoter.add_excerpts(uses, *design.contents(path), in_file);
  }
  return uses;
}

}  // namespace

Result<api::Shown> show(const Design& design, std::string_view name, const TypedPairs& answers,
                        const Cancellation& cancellation) {
  if (const auto valid = check_answers(design, answers); !valid) return valid.error();
  if (name.empty()) return outline_of_package(design);
  if (const auto preset = find_preset_number(design, name)) {
    TypedPairs with_option = answers;
    with_option.emplace_back(preset->question, preset->option);
    return show(design, preset->setter.key, with_option, cancellation).map([&](api::Shown shown) {
      shown.name = name;
      shown.value = AnyValue::of(Datum(preset->setter.number));
      shown.source = preset->question;
      shown.file = preset->setter.place.file().path;
      shown.line = preset->setter.place.line();
      return shown;
    });
  }
  const Build build = default_build(design).with({answers}).polling(cancellation);
  const auto found = look_up_name(design, name);
  if (const FormulaLine* check = found ? nullptr : find_record_check(design, name)) {
    const Place place = place_of_check(design, *check);
    api::Shown shown{name_of_check(*check), "check", place.file().path, place.line()};
    show_check(build, *check, shown);
    return shown;
  }
  if (!found) return found.error();
  api::Shown shown{address_of(*found), kind_of(*found).noun()};
  if (const auto home = home_of(design, *found)) {
    shown.file = home->file->path;
    shown.line = home->file->buffer.line_of(home->span.begin) + 1;
  }
  std::visit(NameShower(design, build, shown), *found);
  if (has_shareable_hover(design, *found)) {
    RichText text(Markup::Plain);
    describe_name({design.package(), &answers}, *found, text);
    shown.description = text.str();
  }
  shown.uses = uses_of(design, *found);
  if (line_named(design, *found) != nullptr)
    std::erase_if(shown.uses, [&](const Excerpt& use) { return use.file == shown.file && use.line == shown.line; });
  return shown;
}

}  // namespace opengdd
