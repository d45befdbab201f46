#include "core/format/addresses.hpp"

#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

class StepList {
 public:
  explicit StepList(std::string_view address) : address_(address) {}

  /// `name` and `written` are views into the address, and end at the same place.
  void add(const AnyKind& kind, std::string_view name) {
    add(kind, name, kind.has_owner ? after_last(name, '.') : name);
  }
  void add(const AnyKind& kind, std::string_view name, std::string_view written) {
    steps_.push_back({&kind, std::string(name), Span::within(address_, written)});
  }
  std::vector<AddressStep> take() { return std::move(steps_); }

 private:
  std::string_view address_;
  std::vector<AddressStep> steps_;
};

/// `text` up to the end of its view `part`.
std::string_view through(std::string_view text, std::string_view part) {
  return text.substr(0, Span::within(text, part).end);
}

void add_collection_steps(StepList& steps, std::string_view rest) {
  const auto parts = split(rest, '.');
  steps.add(kCollection, parts[0]);
  if (parts.size() > 1) steps.add(kRecord, through(rest, parts[1]));
  if (parts.size() > 2) {
    steps.add(kField, owned_name(parts[0], parts[2]), parts[2]);
    steps.add(kFieldValue, through(rest, parts[2]));
  }
}

/// §9.1: the whole remainder is tried as a palette first.
void add_palette_steps(StepList& steps, const View& view, std::string_view rest) {
  if (!contains(rest, ".") || view.has(kPalette, rest)) return steps.add(kPalette, rest);
  steps.add(kPalette, before_last(rest, '.'));
  steps.add(kColor, rest);
}

}  // namespace

bool is_runtime_address(std::string_view token) { return token.starts_with(kRuntimeValue.prefix) && is_dotted(token); }

std::vector<AddressStep> steps_of(const View& view, std::string_view dotted) {
  const std::string_view head = before(dotted, '.');
  const std::string_view rest = after(dotted, '.');
  StepList steps(dotted);
  if (classify_token(dotted) == TokenClass::TuningCitation) {
    steps.add(kKey, dotted);
  } else if (head == "values" || head == "ranges") {
    steps.add(kKey, rest);
  } else if (head == "rules") {
    steps.add(kRule, rest);
  } else if (head == "clocks") {
    steps.add(kClock, rest);
  } else if (head == "runtime") {
    steps.add(kRuntimeValue, rest);
  } else if (head == "collections") {
    add_collection_steps(steps, rest);
  } else if (head == "palette") {
    add_palette_steps(steps, view, rest);
  } else if (head == "contracts") {
    steps.add(kAdoption, before(rest, '.'));
    if (contains(rest, ".")) steps.add(kContractValue, rest);
  } else if (is_direction_group(head) && !contains(rest, ".")) {
    steps.add(kDirectionEntry, dotted);
  }
  return steps.take();
}

std::string nearest_address(const View& view, const AnyKind& kind, std::string_view address) {
  const std::string_view near = view.nearest(kind, after(address, '.'));
  return near.empty() ? "" : address_of(kind, near);
}

std::string_view nearest_record(const View& view, std::string_view collection, std::string_view id) {
  const std::string_view near = view.nearest(kRecord, owned_name(collection, id));
  return before(near, '.') == collection ? after(near, '.') : "";
}

void refer_to_steps(Check& check, const std::vector<AddressStep>& steps, std::string_view dotted, Span span, Use use) {
  for (const AddressStep& step : steps) {
    // An address with an escape in it has no exact place for its parts.
    const Span written = span.size() == dotted.size() ? step.span.shifted(span.begin) : span;
    check.refer(*step.kind, step.name, use, written, &step == &steps.back() ? span : Span());
  }
}

void refer_to_address(Check& check, std::string_view dotted, Span span, Use use) {
  refer_to_steps(check, steps_of(check, dotted), dotted, span, use);
}

void refer_to_address(Check& check, const JsonValue& string, Use use) {
  if (is_dotted(string.string)) refer_to_address(check, string.string, string.text_span(), use);
}

void refer_to_names_in_text(Check& check, const JsonValue& value) {
  for (const JsonValue& child : value.children) refer_to_names_in_text(check, child);
  if (!contains(value.string, ".")) return;
  JsonStringSource source(check.text(), value.span);
  for (const Span word : names_in_text(value.string)) {
    refer_to_address(check, word.in(value.string), source.span_of(word), Use::Text);
  }
}

}  // namespace opengdd
