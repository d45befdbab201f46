#include "core/diff/fingerprints.hpp"

#include "core/diff/settings.hpp"
#include "core/diff/values.hpp"
#include "core/model/chapters.hpp"
#include "core/model/collections.hpp"
#include "core/model/columns.hpp"
#include "core/model/contracts.hpp"
#include "core/model/direction.hpp"
#include "core/model/formulas.hpp"
#include "core/model/numbers.hpp"
#include "core/model/occurrences.hpp"
#include "core/model/play.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/model/tests.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

Value item_with_id(const Value& list, std::string_view id) {
  const std::vector<Value> items = list.items();
  const auto found = std::ranges::find_if(items, [&](const Value& item) { return item["id"].text() == id; });
  return found == items.end() ? Value() : *found;
}

/// Leaves out citations, since they may have been renamed too.
void add_plain_words(std::string_view text, std::vector<std::string>& words) {
  constexpr std::size_t kMostBytes = 1000;
  for (const std::string_view word : split(text.substr(0, kMostBytes), ' ')) {
    if (!contains(word, "`") && dotted_words(word).empty()) words.push_back(anchor_of(word));
  }
}

/// Collects the content tokens of each kind of name.
class ContentReader {
 public:
  ContentReader(const Design& design, ChapterCache& chapters, std::vector<std::string>& tokens)
      : design_(design), chapters_(chapters), tokens_(tokens) {}

  void operator()(const names::Key& key) const {
    add(entry_of(design_, key.id));
    add(range_entry_of(design_, key.id), "range");
  }
  void operator()(const names::Rule& rule) const {
    tokens_.push_back(normal_form_of_rule(*find_rule(design_, rule.id)));
  }
  void operator()(const names::Record& record) const { add(value_of(design_, record)); }
  void operator()(const names::Clock& clock) const { add(clocks_of(design_)[clock.id]); }
  void operator()(const names::DirectionEntry& entry) const { add(value_of(design_, entry)); }
  void operator()(const names::Palette& palette) const { add(direction_of(design_)["palette"][palette.id]); }
  void operator()(const names::Color& color) const { tokens_.emplace_back(hex_of(design_, color)); }
  void operator()(const names::Contract& contract) const { add(value_of(design_, contract)); }
  void operator()(const names::Question& question) const { add_without_id(question_named(question.id)); }
  void operator()(const names::Option& option) const {
    add_without_id(item_with_id(question_named(option.owner)["options"], option.id));
  }

  void operator()(const names::Collection& collection) const {
    for (const std::string_view id : ids_within(design_, kKindOf<names::Record>, collection.id))
      tokens_.emplace_back(id);
    add(value_of(design_, collection));
  }

  /// Two fields are often declared alike, so it is what the records hold that tells them apart.
  void operator()(const names::Field& field) const {
    for (const Record& record : records_of(design_, {field.owner}))
      add_field(record.fields, field.id, std::string(record.id));
    if (tokens_.empty()) add(value_of(design_, field));
  }

  void operator()(const names::Column& column) const {
    for (const FormulaLine& line : columns_of(design_, column.owner)) {
      if (line.name == column.id) tokens_.push_back(normal_form_of_line(line));
    }
  }

  void operator()(const names::Figure& figure) const { add_formula(FormulaRole::Figure, figure.id); }
  void operator()(const names::Function& function) const { add_formula(FormulaRole::Function, function.id); }
  void operator()(const names::Check& check) const { add_formula(FormulaRole::Check, check.id); }

  void operator()(const names::Mode& mode) const {
    for (const Value& clock : clocks_of(design_).members()) add(clock["modes"][mode.id], clock.name());
  }

  void operator()(const names::Test& name) const {
    const Test test = *find_test(design_, name);
    const ChapterTree& plan = chapters_.tree_of(test.place.file());
    tokens_.emplace_back(after(plan.node_at(test.place.in_file().begin).title, ' '));
    add(test.body);
  }

  void operator()(const names::Section& section) const {
    const FileSpan title = *home_of(design_, section);
    const std::span<const Sentence> rest = chapters_.sentences_from(*title.file, title.span.end);
    if (rest.empty()) return;
    const Span first_block = block_at(*title.file, rest.front().span.end);
    for (auto each = rest.begin(); each != rest.end() && each->span.begin < first_block.end; ++each)
      add_plain_words(each->text, tokens_);
  }

  /// Any other kind has no content, and is recognized by its uses.
  template <typename Other>
  void operator()(const Other& /*name*/) const {}

 private:
  void add(const Value& value, const std::string& prefix = "") const { add_leaves(value, prefix, tokens_); }

  void add_formula(FormulaRole role, std::string_view name) const {
    for (const WrittenFormula& written : fence_lines_of(design_)) {
      const FormulaLine& line = *written.line;
      if (line.role != role || line.name != name) continue;
      for (const FormulaToken& token : line.syntax.tokens) {
        const std::string_view text = token.span.in(line.text());
        if (token.kind != FormulaToken::Kind::Comment && text != name) tokens_.emplace_back(text);
      }
    }
  }

  void add_without_id(const Value& group) const {
    for (const Value& member : group.members()) {
      if (member.name() != "id") add(member, member.name());
    }
  }

  void add_field(const Value& group, std::string_view path, const std::string& record) const {
    const Value value = group[before(path, '.')];
    if (!contains(path, ".")) return add(value, record);
    for (const Value& item : value.items()) add_field(item, after(path, '.'), record);
  }

  Value question_named(std::string_view id) const { return item_with_id(personalization_of(design_)["questions"], id); }

  const Design& design_;
  ChapterCache& chapters_;
  std::vector<std::string>& tokens_;
};

TokenBag tokens_of_uses(const Design& design, const Name& name, ChapterCache& chapters) {
  constexpr std::size_t kMostWords = 500;
  std::vector<std::string> uses;
  for (const Occurrence& occurrence : chapters.visible_occurrences_of(design, name)) {
    if (uses.size() > kMostWords) break;
    if ((!occurrence.use && !is_declared_by_use(name)) || occurrence.use == Use::Incidental) continue;
    const File& file = *occurrence.file;
    if (!is_chapter(file)) {
      uses.push_back(file.path + entry_at(file, occurrence.span.begin).name());
      continue;
    }
    // For a tag, which is in no sentence, this finds the first of its passage.
    const std::span<const Sentence> rest = chapters.sentences_from(file, occurrence.span.begin);
    if (!rest.empty()) add_plain_words(rest.front().text, uses);
  }
  return TokenBag(std::move(uses));
}

}  // namespace

Fingerprint fingerprint_of(const Design& design, const Name& name, ChapterCache& chapters) {
  std::vector<std::string> content;
  std::visit(ContentReader(design, chapters, content), name);
  return {name, TokenBag(std::move(content)), tokens_of_uses(design, name, chapters)};
}

}  // namespace opengdd
