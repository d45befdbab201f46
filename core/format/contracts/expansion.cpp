#include "core/format/contracts/expansion.hpp"

#include "core/format/contracts/pack.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/kinds.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// In bytes of template read and of text put in.
constexpr std::size_t kMostExpansionWork = 8 * kMebibyte;

std::string as_phrase(const JsonValue& value) { return value.is_string() ? value.string : write_json(value); }

JsonValue json_string_of(std::string_view text) { return {.type = JsonType::String, .string = std::string(text)}; }

/// So that a finding about a filled-in value lands on its placeholder.
void move_spans_to(JsonValue& value, Span span) {
  value.span = span;
  if (!value.key_span.empty()) value.key_span = span;
  for (JsonValue& child : value.children) move_spans_to(child, span);
}

std::size_t weight_of(const JsonValue& value) {
  std::size_t weight = 1 + value.key.size() + value.string.size();
  for (const JsonValue& child : value.children) weight += sizeof(JsonValue) + weight_of(child);
  return weight;
}

}  // namespace

Expander::Expander(const Adoption& adoption, const File& pack, Findings findings)
    : adoption_(adoption), source_(pack.text()), findings_(findings), verification_(adoption.root["verification"]) {}

bool Expander::is_exhausted() const { return work_ > kMostExpansionWork || adoption_.has_too_many_rows(); }

const JsonValue& Expander::input_of(const Template& pattern, std::string_view input) const {
  const JsonValue& supplied = verification_[pattern.id()][input];
  return supplied.exists() ? supplied : pattern.json["inputs"][input]["default"];
}

std::vector<GeneratedTest> Expander::expand(const Template& pattern) {
  std::vector<GeneratedTest> tests;
  if (is_exhausted()) return tests;

  pattern_ = &pattern;
  for (const JsonValue* row : pattern.live_rows()) {
    work_ += pattern.json.span.size();
    if (is_exhausted()) break;
    row_ = row;
    select_phrases();
    std::string name = fmt::format("{}/{}", adoption_.id, pattern.id());
    if (row->exists()) name += '/' + as_phrase((*row)["id"]);
    work_ += name.size();
    tests.push_back({std::move(name), filled_text(pattern.json["title"]),
                     filled(without_annotations(pattern.json["test"])), filled_text(pattern.json["text"])});
  }
  return tests;
}

/// Phrases are filled in before any is known, so one cannot hold another.
void Expander::select_phrases() {
  phrases_.clear();
  std::map<std::string_view, JsonValue> phrases;
  for (const JsonValue& binding : pattern_->bindings) {
    if (!is_binding(binding)) continue;
    const JsonValue& flag = binding["flag"];
    const JsonValue& selected = flag.exists() ? adoption_.answers[flag.string] : (*row_)[binding["row_field"].string];
    if (const JsonValue& phrase = binding["map"][as_phrase(selected)]; selected.exists() && phrase.exists()) {
      phrases.emplace(binding.key, filled(without_annotations(phrase)));
    } else if (selected.exists()) {
      findings_.report(Code::ContractBindingMap, binding["map"].mark(),
                       "`{}` has no phrase for `{}`, which {}.json selects.", shortened(binding.key),
                       shortened(as_phrase(selected)), adoption_.id);
    } else if (flag.exists()) {
      findings_
          .report(Code::ContractBindingMap, flag.mark(), "`{}` has no phrase until {}.json answers `{}`.",
                  shortened(binding.key), adoption_.id, shortened(flag.string))
          .is_dependent = true;
    }
  }
  phrases_ = std::move(phrases);
}

JsonValue Expander::filled(JsonValue value) {
  for (JsonValue& child : value.children) child = filled(std::move(child));
  const std::vector<Placeholder> placeholders = placeholders_of_string(source_, value);
  if (placeholders.empty()) return value;
  if (placeholders.front().in_string.size() < value.string.size()) {
    value.string = joined(value, placeholders);
    return value;
  }
  JsonValue whole = value_of(placeholders.front());
  if (!whole.exists()) return value;
  move_spans_to(whole, value.span);
  whole.key = value.key;
  whole.key_span = value.key_span;
  return whole;
}

std::string Expander::filled_text(const JsonValue& string) {
  return joined(string, placeholders_of_string(source_, string));
}

std::string Expander::joined(const JsonValue& string, const std::vector<Placeholder>& placeholders) {
  std::string text;
  std::size_t copied = 0;
  for (const Placeholder& placeholder : placeholders) {
    const JsonValue value = value_of(placeholder);
    if (value.is_array() || value.is_object()) {
      findings_.report(Code::ContractPlaceholder, placeholder.span,
                       "This stands for {}, which cannot go inside a sentence.", describe_json(value));
    } else if (value.exists()) {
      text.append(Span(copied, placeholder.in_string.begin).in(string.string)).append(as_phrase(value));
      copied = placeholder.in_string.end;
    }
  }
  return text.append(string.string, copied);
}

JsonValue Expander::value_of(const Placeholder& placeholder) {
  if (is_exhausted()) return {};
  JsonValue value = looked_up(placeholder);
  work_ += weight_of(value);
  const bool is_input = placeholder.kind == Placeholder::Kind::Input;
  if (value.exists() || (!is_input && placeholder.kind != Placeholder::Kind::Binding)) return value;
  const bool waits = is_input ? pattern_->json["inputs"][placeholder.name].exists()
                              : adoption_.awaits_answer(pattern_->bindings[placeholder.name]["flag"].string);
  findings_
      .report(Code::ContractPlaceholder, placeholder.span, "There is no {} `{}` to put here for {}.json.",
              is_input ? "input" : "phrase", shortened(placeholder.name), adoption_.id)
      .is_dependent = waits;
  return value;
}

JsonValue Expander::looked_up(const Placeholder& placeholder) const {
  switch (placeholder.kind) {
    case Placeholder::Kind::Instance: return json_string_of(adoption_.id);
    case Placeholder::Kind::Value: return json_string_of(adoption_.address_of_value(placeholder.name));
    case Placeholder::Kind::Input: return input_of(*pattern_, placeholder.name);
    case Placeholder::Kind::RowField: return (*row_)[placeholder.name];
    case Placeholder::Kind::Binding:
      return phrases_.contains(placeholder.name) ? phrases_.at(placeholder.name) : JsonValue();
    case Placeholder::Kind::Unknown: break;
  }
  return {};
}

std::vector<GeneratedTest> generated_tests(const View& view) {
  std::vector<GeneratedTest> tests;
  for (const std::string_view id : view.names(kAdoption)) {
    const File* file = view.contents(adoption_path(id));
    const Adoption adoption(*file);
    const File* pack = pack_of(view, adoption);
    if (pack == nullptr) continue;
    std::vector<Finding> reported_elsewhere;
    Expander expander(adoption, *pack, {reported_elsewhere, pack->head});
    for (const JsonValue& pattern : pack->json().root["templates"].elements()) {
      for (GeneratedTest& test : expander.expand({adoption, pack->text(), pattern})) tests.push_back(std::move(test));
    }
  }
  return tests;
}

}  // namespace opengdd
