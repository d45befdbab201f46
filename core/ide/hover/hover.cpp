#include "core/ide/hover/hover.hpp"

#include "core/format/kinds.hpp"
#include "core/ide/hover/describe_contracts.hpp"
#include "core/ide/hover/describe_names.hpp"
#include "core/ide/json_cursor.hpp"
#include "core/ide/occurrences.hpp"

namespace opengdd {
namespace {

std::optional<Hover> hover_on_name(const View& view, const File& file, std::size_t offset, RichText text) {
  auto name = address_at(file, offset);
  // A field that the schema declares can be cited on a record that does not hold it.
  if (name && name->is_of(kFieldValue) && !name->resolves()) {
    const Span address = name->address;
    name = part_at(file, name->span.begin);
    if (name) name->address = address;
  }
  if (!name || !name->resolves()) return std::nullopt;
  describe_name(view, *name->symbol, text);
  return Hover{name->address, text.str()};
}

/// Anywhere in a rule's line that is not a name.
std::optional<Hover> hover_on_rule(const View& view, const File& file, std::size_t offset, RichText text) {
  if (file.type->layout != Layout::Tables) return std::nullopt;
  const Piece& piece = *file.pieces[file.piece_index_at(offset)];
  const Span line = piece.json->root.span.shifted(piece.offset());
  const Symbol* rule = view.package().graph().find(kRule, piece.json->root.key);
  const bool is_rule = piece.json->role == JsonPart::Role::Entry && piece.json->table == Table::Rules;
  if (!is_rule || !line.touches(offset) || rule == nullptr || rule->declarations.empty()) return std::nullopt;
  describe_name(view, *rule, text);
  return Hover{line, text.str()};
}

std::optional<Hover> hover_on_field(const File& file, std::size_t offset, RichText text) {
  const auto cursor = JsonCursor::at(file, offset);
  if (!cursor || !cursor->is_on_key()) return std::nullopt;
  const Shape* holder = cursor->holder_shape();
  const ShapeField* field = holder == nullptr ? nullptr : holder->field(cursor->value().key);
  if (field == nullptr) return std::nullopt;
  text.code(field->name).text(field->is_required ? " (required)" : " (optional)").paragraph().sentence(field->help);
  const std::string& expectation = field->shape.applied_to(cursor->value()).expectation;
  if (!expectation.empty()) text.paragraph().sentence("It holds " + expectation + ".");
  return Hover{cursor->in_file(cursor->value().name_span()), text.str()};
}

}  // namespace

std::optional<Hover> hover_at(const Package& package, const File& file, std::size_t offset, Markup markup) {
  const View view(package);
  if (auto hover = hover_on_name(view, file, offset, RichText(markup))) return hover;
  if (address_at(file, offset)) return std::nullopt;
  if (auto hover = hover_on_rule(view, file, offset, RichText(markup))) return hover;
  if (auto hover = hover_on_contract_question(file, offset, RichText(markup))) return hover;
  return hover_on_field(file, offset, RichText(markup));
}

}  // namespace opengdd
