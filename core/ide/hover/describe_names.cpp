#include "core/ide/hover/describe.hpp"

#include "core/ide/formulas/describe.hpp"
#include "core/ide/formulas/results.hpp"
#include "core/model/chapters.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/direction.hpp"
#include "core/model/play.hpp"
#include "core/model/questions.hpp"
#include "core/model/tests.hpp"

namespace opengdd {
namespace {

/// Has a call for each kind of name, so that a new kind does not compile without its hover.
class NameDescriber {
 public:
  NameDescriber(const Design& design, RichText& text) : design_(design), text_(text) {}

  void operator()(const names::Key& key) const { describe_key(design_, key, text_); }
  void operator()(const names::FieldValue& field) const {
    describe_field_value(design_, field, text_);
    describe_standing(design_, field, text_);
  }
  void operator()(const names::Rule& rule) const { describe_rule(design_, rule.id, text_); }
  void operator()(const names::Column& column) const {
    describe_computed(column, find_column(design_, column.owner, column.id));
  }
  void operator()(const names::Figure& figure) const { describe_computed(figure, find_formula(design_, figure.id)); }
  void operator()(const names::Function& function) const {
    describe_computed(function, find_formula(design_, function.id));
  }
  void operator()(const names::Check& check) const { title(check); }
  void operator()(const names::File& file) const { title(file); }
  void operator()(const names::Record& record) const { list_members(title(record), value_of(design_, record)); }
  void operator()(const names::Section& section) const { title(section).paragraph().text(title_of(design_, section)); }
  void operator()(const names::Color& color) const { title(color).text(" = ").code(hex_of(design_, color)); }
  void operator()(const names::Contract& contract) const {
    describe_contract(*find_contract(design_, contract.id), title(contract));
  }

  void operator()(const names::ContractValue& name) const {
    const Contract contract = *find_contract(design_, name.owner);
    describe_contract_value(*std::ranges::find(contract.values, name.id, &ContractValue::id), title(name));
  }

  void operator()(const names::Collection& name) const {
    const auto records = ids_within(design_, kKindOf<names::Record>, name.id);
    title(name).paragraph().sentence(count_of(records.size(), "record") +
                                     (records.empty() ? "." : ": " + list_of(records, "and") + "."));
    if (const RecordSchema* schema = find_collection(design_, name.id)->schema) {
      text_.items(schema->fields,
                  [&](const FieldSpec& spec) { describe_spec(spec, text_.code(spec.name).text(": ")); });
    }
  }

  void operator()(const names::Field& field) const {
    title(field);
    if (const FieldSpec* spec = spec_of(design_, field)) describe_spec(*spec, text_.paragraph());
    if (const FormulaLine* column = find_column(design_, field.owner, field.id)) {
      describe_formula(design_, *column, text_);
    } else {
      describe_spread(design_, field, text_);
    }
    describe_formulas_reading(design_, field, text_);
  }

  void operator()(const names::Clock& name) const {
    const Clock& clock = *find_clock(design_, name.id);
    title(name).paragraph().text("It counts " + clock.unit + ".");
    text_.items(clock.modes, [&](const auto& mode) { text_.code(mode.first).text(": " + mode.second); });
  }

  void operator()(const names::Mode& mode) const {
    title(mode).items(full_ids(design_, kKindOf<names::Clock>), [&](std::string_view clock) {
      const auto& words = find_clock(design_, clock)->modes;
      const auto word = words.find(mode.id);
      text_.code(address_of(names::Clock{std::string(clock)}))
          .text(word == words.end() ? " does not name it" : ": " + word->second);
    });
  }

  void operator()(const names::RuntimeValue& name) const {
    const RuntimeValue value = runtime_value_of(design_, name.id);
    title(name).paragraph().text("It changes during play.");
    for (const std::string_view clock : value.clocks)
      text_.text(" ").code(address_of(names::Clock{std::string(clock)})).text(" advances it.");
    text_.text(fmt::format(" Cited {}.", count_of(value.citations, "time")));
  }

  void operator()(const names::Question& name) const {
    const std::vector<Question> questions = questions_of(design_);
    const Question& question = *std::ranges::find(questions, name.id, &Question::id);
    title(name).paragraph().text(question.prompt);
    text_.items(question.options, [&](const Option& option) { text_.code(option.id).text(": ").text(option.label); });
    text_.paragraph().text("The default answer is ").code(question.default_answer.as_json()).text(".");
  }

  void operator()(const names::Option& option) const { title(option).paragraph().text(label_of(design_, option)); }

  void operator()(const names::Ruleset& name) const {
    const Ruleset ruleset = ruleset_of(design_, name.id);
    title(name).paragraph().text(fmt::format("It has {}.", count_of(ruleset.passages, "passage")));
    if (ruleset.is_initial) text_.text(" Play starts in it.");
  }

  void operator()(const names::Test& name) const {
    const Test test = *find_test(design_, name);
    title(name).paragraph().text(test.title);
    if (const std::string& type = test.body["type"].text(); !type.empty()) text_.text(" (" + type + ")");
  }

  void operator()(const names::DirectionEntry& name) const {
    const Value entry = value_of(design_, name);
    title(name);
    if (entry.is_text()) text_.paragraph().text(entry.text());
    list_members(text_, entry);
  }

  void operator()(const names::Palette& name) const {
    const std::vector<Palette> palettes = palettes_of(design_);
    title(name).items(std::ranges::find(palettes, name.id, &Palette::id)->colors, [&](const PaletteColor& color) {
      text_.text(color.id).text(color.id.empty() ? "" : ": ").code(color.hex);
    });
  }

 private:
  RichText& title(const Name& name) const {
    const std::string_view noun = kind_of(name).noun();
    return text_.text(ascii_upper(noun.substr(0, 1))).text(noun.substr(1)).text(" ").code(address_of(name));
  }

  /// `line` is null while its file does not parse.
  void describe_computed(const Name& name, const FormulaLine* line) const {
    title(name);
    if (line != nullptr) describe_formula(design_, *line, text_);
    describe_formulas_reading(design_, name, text_);
  }

  static void list_members(RichText& text, const Value& group) {
    text.items(group.members_and_notes(), [&](const Value& member) {
      text.code(member.name())
          .text(": ")
          .text(member.is_text() ? shortened(member.text(), 300) : shortened(member.as_json()));
    });
  }

  void describe_spec(const FieldSpec& spec, RichText& text) const {
    text.text(name_of(spec.type));
    if (spec.type == FieldType::Link) text.text(" to ").code(spec.to);
    if (spec.is_required) text.text(", required");
    if (spec.is_open) text.text(", open");
    if (!spec.options.empty()) text.sentence(", " + list_of(spec.options, "or"));
    if (const std::string& description = description_of(design_, spec); !description.empty())
      text.text(". " + description);
  }

  const Design& design_;
  RichText& text_;
};

}  // namespace

void describe_name(const Design& design, const Name& name, RichText& text) {
  // Enough for its own formula to run out of steps, and for those that read it.
  describe_in_time(design, 3 * kStepsForHover, text, [&] { std::visit(NameDescriber(design, text), name); });
}

}  // namespace opengdd
