#include "core/format/formulas/declarations.hpp"
#include "core/format/formulas/resolver.hpp"
#include "core/syntax/dotted_names.hpp"

namespace opengdd {
namespace {

const AnyKind* symbol_kind_of(const FormulaMention& mention) {
  switch (mention.kind) {
    case FormulaMention::Kind::Field: return &kField;
    case FormulaMention::Kind::Column: return &kColumn;
    case FormulaMention::Kind::Key: return &kKey;
    case FormulaMention::Kind::Figure: return &kFigure;
    case FormulaMention::Kind::Function: return &kFunction;
    case FormulaMention::Kind::Collection: return &kCollection;
    case FormulaMention::Kind::Record: return &kRecord;
    default: return nullptr;
  }
}

void refer_to_mentions(Check& check, const FormulaLine& line, const SpanInPiece& in_piece) {
  const FormulaMention* previous = nullptr;
  for (const FormulaMention& mention : line.mentions) {
    const AnyKind* kind = symbol_kind_of(mention);
    if (kind == nullptr) continue;
    const Span span = in_piece(mention.span);
    // For the specification, a formula refers to no collection.
    const bool is_data = kind == &kCollection || kind == &kRecord;
    const bool is_of_named_record = kind == &kField && previous != nullptr &&
                                    previous->kind == FormulaMention::Kind::Record &&
                                    previous->span.end + 1 == mention.span.begin;
    check.refer(*kind, mention.id, is_data ? Use::Incidental : Use::Rule, span, is_of_named_record ? Span() : span);
    if (is_of_named_record)
      check.refer(kFieldValue, owned_name(previous->id, after_last(mention.id, '.')), Use::Incidental, span);
    previous = &mention;
  }
}

}  // namespace

void report_formula(Check& check, const FormulaLine& line, const SpanInPiece& in_piece) {
  constexpr std::size_t kMostFaultsALine = 10;
  refer_to_mentions(check, line, in_piece);
  for (const FormulaFault& fault : std::span(line.faults).first(std::min(line.faults.size(), kMostFaultsALine))) {
    if (fault.is_echo) continue;
    const Span span = in_piece(fault.span.empty() ? Span(0, line.text().size()) : fault.span);
    Finding& finding =
        check.report(Code::AdviceLineInvalid, span, "{} {}.", line.title(), fault.message).suggest(fault.suggestion);
    if (!fault.correction.empty())
      finding.fix(fmt::format("Change to `{}`", fault.correction), span, fault.correction, FixSafety::Safe);
    const bool names_missing_key = std::ranges::any_of(line.mentions, [&](const FormulaMention& mention) {
      return mention.span == fault.span && mention.kind == FormulaMention::Kind::Key && !check.has(kKey, mention.id);
    });
    if (names_missing_key) finding.because(MissingKey{std::string(fault.span.in(line.text()))});
  }
}

void expect_storable(FormulaLine& line) {
  if (!line.is_sound()) return;
  const NodeId result = line.syntax.results.front();
  const FormulaType& type = line.meanings[result].type;
  if (type.is_roll) {
    note_fault(line, line.syntax[result].span,
               "is a roll, which cannot be stored. Store its `average` or a `percentile`");
  } else if (!may_be(type, FormulaType::Kind::Number)) {
    note_fault(line, line.syntax[result].span,
               fmt::format("gives {}, but only a number can be stored", words_for(type.kind)));
  }
}

void declare_equation(Check& check, std::string_view address, Span span) {
  const auto value = field_named_by(address);
  const std::string field = value ? owned_name(before(*value, '.'), after_last(*value, '.')) : "";
  if (value) check.declare(kFieldEquation, field, {}, std::string(address));
  const AnyKind& kind = value ? static_cast<const AnyKind&>(kColumn) : kFigure;
  const std::string_view name = value ? field : address;
  if (!check.has(kind, name)) return;
  check
      .report(Code::AdviceLineInvalid, span, "`{}` has two formulas: this rule, and a {}. Keep one of them.", address,
              value ? "column" : "line of a `formulas` block")
      .note(check.place_of(kind, name), "the other formula");
}

}  // namespace opengdd
