#include "core/model/formulas.hpp"

#include <algorithm>

#include "core/format/formulas/resolver.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/model/columns.hpp"

namespace opengdd {
namespace {

std::vector<WrittenFormula> written_formulas(const View& view, const Declarations<SharedLine>& declared) {
  std::vector<WrittenFormula> formulas;
  formulas.reserve(declared.size());
  for (const auto& each : declared) formulas.push_back({each->line.get(), view.place_of(each)});
  return formulas;
}

std::optional<WrittenFormula> written_in_collection(const View& view, const FormulaLine& line) {
  const Value lines = value_of(
      view, names::Collection{line.collection})[line.role == FormulaRole::Check ? kChecksField : kColumnsField];
  const Value entry = lines[line.name];
  return entry.is_text() ? std::optional(WrittenFormula{&line, entry.place(), entry.name_place().span}) : std::nullopt;
}

void add_normal_form(const FormulaSyntax& syntax, NodeId id, std::string& form) {
  using enum FormulaNode::Kind;
  const FormulaNode& node = syntax[id];
  if (node.kind == Parentheses) return add_normal_form(syntax, node.children.front(), form);
  for (const NodeId& child : node.children) {
    add_normal_form(syntax, child, form);
    if (node.kind == Arithmetic && &child != node.children.data()) form += syntax[child].joined_by;
  }
  if (node.kind == Arithmetic) return;
  form += fmt::format("({} {} {} {})", static_cast<int>(node.kind), node.children.size(), format_number(node.number),
                      node.mark.in(syntax.text));
}

}  // namespace

Place WrittenFormula::place_of(Span span) const {
  if (!key) return place.with(span.shifted(place.span.begin));
  return place.with(JsonStringSource(place.file().text(), place.span).span_of(span));
}

Place WrittenFormula::mark() const {
  if (key) return place.with(*key);
  return place_of(line->syntax.name.empty() ? line->syntax.tokens.front().span : line->syntax.name);
}

std::size_t WrittenFormula::offset_of(std::size_t in_file) const {
  const std::size_t size = line->text().size();
  const std::size_t begin = place.in_file().begin;
  if (!key) return std::clamp(in_file, begin, begin + size) - begin;
  JsonStringSource source(place.file().text(), place.in_file());
  std::size_t offset = 0;
  while (offset < size && source.span_of(Span::at(offset)).begin < in_file) ++offset;
  return offset;
}

bool has_formulas(const View& view) { return view.has(kFormulaSource, ""); }

std::vector<WrittenFormula> fence_lines_of(const View& view) {
  return written_formulas(view, view.all(kFenceLine, ""));
}

std::vector<WrittenFormula> formulas_in(const View& view, const File& file, Span range) {
  std::vector<WrittenFormula> formulas = written_formulas(view, view.all(kFenceLine, "").in_file(file.path));
  if (const std::string_view collection = collection_of(file.path); file.path == schema_path(collection)) {
    for (const auto lines : {columns_of(view, collection), checks_of(view, collection)}) {
      for (const FormulaLine& line : lines) {
        if (const auto written = written_in_collection(view, line)) formulas.push_back(*written);
      }
    }
  }
  std::erase_if(formulas, [&](const WrittenFormula& each) {
    return !Span(each.key ? each.mark().in_file().begin : each.place.in_file().begin, each.place.in_file().end)
                .touches(range);
  });
  std::ranges::sort(formulas, {}, [](const WrittenFormula& each) { return each.place.in_file(); });
  return formulas;
}

const FormulaLine* find_formula(const View& view, std::string_view name) {
  const SharedLine* found = name.empty() ? nullptr : view.find(kFenceLine, name);
  return found == nullptr ? nullptr : found->line.get();
}

std::optional<WrittenFormula> where_written(const View& view, const FormulaLine& line) {
  if (!line.collection.empty()) return written_in_collection(view, line);
  // Its two declarations may hold equal copies.
  for (const std::string_view name : {std::string_view(line.name), std::string_view()}) {
    for (const auto& each : view.all(kFenceLine, name)) {
      if (each->line.get() == &line) return WrittenFormula{&line, view.place_of(each)};
    }
  }
  return std::nullopt;
}

const FormulaLine* formula_for(const View& view, std::string_view address) {
  if (const auto field = field_named_by(address)) {
    const FormulaLine* column = find_column(view, before(*field, '.'), after_last(*field, '.'));
    return column != nullptr && std::ranges::count(*field, '.') == 2 && view.has(kRecord, before_last(*field, '.'))
               ? column
               : nullptr;
  }
  const FormulaLine* line = find_formula(view, address);
  return line != nullptr && line->role == FormulaRole::Figure ? line : nullptr;
}

Keeping keeping_of(const View& view, const FormulaLine& line) {
  const TuningNumber* key =
      line.role == FormulaRole::Figure && contains(line.name, ".") ? find_key(view, line.name) : nullptr;
  const bool is_column = line.role == FormulaRole::Expression && !line.name.empty();
  const FieldSpec* spec = is_column ? find_field(view, owned_name(line.collection, line.name)) : nullptr;
  if (key == nullptr && spec == nullptr) return Keeping::Shown;
  return (key != nullptr ? key->is_open : spec->is_open) ? Keeping::Open : Keeping::Stored;
}

std::vector<std::string_view> equations_of_field(const View& view, std::string_view collection,
                                                 std::string_view field) {
  std::vector<std::string_view> addresses;
  for (const auto& address : view.all(kFieldEquation, owned_name(collection, field))) addresses.emplace_back(*address);
  return addresses;
}

FormulaLine read_formula(const View& view, std::string text, std::string_view collection) {
  FormulaLine line{.collection = std::string(collection),
                   .syntax = parse_formula(std::move(text), FormulaGrammar::Question)};
  line.role = line.syntax.role;
  resolve_formula(view, line);
  return line;
}

std::string normal_form_of_line(const FormulaLine& line) {
  const FormulaSyntax& syntax = line.syntax;
  if (syntax.error) return syntax.words();
  std::string form = fmt::format("{} {}:", static_cast<int>(syntax.role), syntax.lists.size());
  for (const Span parameter : syntax.parameters) form += fmt::format("{},", parameter.in(syntax.text));
  for (const NodeId list : syntax.lists) add_normal_form(syntax, list, form);
  for (const NodeId result : syntax.results) add_normal_form(syntax, result, form);
  return form;
}

}  // namespace opengdd
