#include "core/ide/formulas/cursor.hpp"

#include <algorithm>

#include "core/index/paths.hpp"
#include "core/model/chapters.hpp"
#include "core/model/sites/site.hpp"
#include "core/syntax/formula_fences.hpp"
#include "core/syntax/json_lexer.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

std::size_t indentation_at(std::string_view text, std::size_t offset) { return offset - line_begin(text, offset); }

std::optional<TypedFormula> typed_in_fence(const Design& design, const File& chapter, std::size_t offset) {
  const std::vector<Span> lines = fenced_lines_in(chapter, Span::at(offset));
  const auto own = std::ranges::find_if(lines, [&](Span line) { return line.touches(offset); });
  const std::string_view text = chapter.text();
  if (own == lines.end() || peek(text, skip_while(text, own->begin, is_fence_margin)) == '#') return std::nullopt;
  const std::vector<WrittenFormula> formulas = formulas_in(design, chapter, {lines.front().begin, offset});
  if (!formulas.empty()) {
    const Span last = formulas.back().place.in_file();
    if (last.end >= own->begin || indentation_at(text, offset) > indentation_at(text, last.begin))
      return TypedFormula{*formulas.back().line, offset - last.begin, true};
  }
  return TypedFormula{.is_in_fence = true};
}

std::optional<TypedFormula> typed_in_schema(const Design& design, const File& schema, std::size_t offset) {
  const auto site = site_at(design, schema, offset);
  if (!site || site->role != Site::Role::RecordLine || offset <= site->token.begin) return std::nullopt;
  const std::string_view written = site->token.in(schema.text());
  if (offset == site->token.end && written.size() > 1 && written.ends_with('"')) return std::nullopt;
  const std::string lead = std::string(written.substr(0, offset - site->token.begin)) + '"';
  return TypedFormula{read_formula(design, read_json_token(written, 0).string, collection_of(schema.path)),
                      read_json_token(lead, 0).string.size()};
}

}  // namespace

std::optional<WrittenFormula> formula_at(const Design& design, const File& file, std::size_t offset) {
  const std::vector<WrittenFormula> found = formulas_in(design, file, Span::at(offset));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

std::optional<TypedFormula> typed_formula_at(const Design& design, const File& file, std::size_t offset) {
  if (is_chapter(file)) return typed_in_fence(design, file, offset);
  return file.path == schema_path(collection_of(file.path)) ? typed_in_schema(design, file, offset) : std::nullopt;
}

std::vector<Span> fenced_lines_in(const File& chapter, Span range) {
  std::vector<Span> fenced;
  for (Span block = block_at(chapter, range.begin); !block.empty() && block.begin <= range.end;
       block = block_at(chapter, block.end + 1)) {
    const std::string_view text = block.in(chapter.text());
    if (!contains(text, "```") && !contains(text, "~~~")) continue;
    for (const FormulaFence& fence : formula_fences(text, lines_of(text))) {
      // An empty body is one blank line, unless the closer stands there.
      const bool has_lines = !fence.body.empty() || is_line_break(peek(text, fence.body.begin));
      if (!has_lines || !fence.span.shifted(block.begin).touches(range)) continue;
      for (std::size_t begin = fence.body.begin; begin <= fence.body.end;) {
        const std::size_t end = line_end(text, begin);
        fenced.push_back(Span(begin, end).shifted(block.begin));
        begin = std::max(end + 1, skip_line_break(text, end));
      }
    }
  }
  return fenced;
}

const FormulaToken* token_at(const FormulaSyntax& syntax, std::size_t offset) {
  const FormulaToken* found = nullptr;
  for (const FormulaToken& token : syntax.tokens) {
    // A cursor just after a word is still on it.
    if (token.span.touches(offset) && (found == nullptr || found->kind == FormulaToken::Kind::Operator)) found = &token;
  }
  return found;
}

const FormulaMention* mention_at(const FormulaLine& line, std::size_t offset) {
  const auto found = std::ranges::find_if(line.mentions, [&](const auto& each) { return each.span.touches(offset); });
  return found == line.mentions.end() ? nullptr : &*found;
}

const FormulaLocal* local_at(const FormulaLine& line, std::size_t offset) {
  const FormulaMention* mention = mention_at(line, offset);
  if (mention != nullptr) return mention->kind == FormulaMention::Kind::Local ? &line.locals[mention->local] : nullptr;
  const auto found = std::ranges::find_if(line.locals, [&](const FormulaLocal& local) {
    return !local.name.empty() && !local.declared.empty() && local.declared.touches(offset);
  });
  return found == line.locals.end() ? nullptr : &*found;
}

std::optional<NodeId> node_around(const FormulaSyntax& syntax, Span span) {
  const auto found =
      std::ranges::find_if(syntax.nodes, [&](const FormulaNode& node) { return node.span.covers(span); });
  return found == syntax.nodes.end() ? std::nullopt : std::optional(static_cast<NodeId>(found - syntax.nodes.begin()));
}

std::optional<Name> name_of(const FormulaMention& mention) {
  using enum FormulaMention::Kind;
  switch (mention.kind) {
    case Field: return kKindOf<names::Field>.name(mention.id);
    case Column: return kKindOf<names::Column>.name(mention.id);
    case Key: return names::Key{mention.id};
    case Figure: return names::Figure{mention.id};
    case Function: return names::Function{mention.id};
    case Collection: return names::Collection{mention.id};
    case Record: return kKindOf<names::Record>.name(mention.id);
    default: return std::nullopt;
  }
}

std::vector<FileSpan> places_of_local(const Design& design, const File& file, std::size_t offset) {
  const auto formula = formula_at(design, file, offset);
  if (!formula || !formula->place.in_file().touches(offset)) return {};
  const FormulaLine& line = *formula->line;
  const FormulaLocal* local = local_at(line, formula->offset_of(offset));
  if (local == nullptr || local->name.empty() || local->declared.empty()) return {};
  std::vector<FileSpan> places{FileSpan::of(formula->place_of(local->declared))};
  for (const FormulaMention& mention : line.mentions) {
    if (mention.kind == FormulaMention::Kind::Local && &line.locals[mention.local] == local &&
        mention.span != local->declared)
      places.push_back(FileSpan::of(formula->place_of(mention.span)));
  }
  return places;
}

std::string signature_of(const FormulaLine& function) {
  std::vector<std::string_view> parameters;
  parameters.reserve(function.syntax.parameters.size());
  for (const Span parameter : function.syntax.parameters) parameters.push_back(parameter.in(function.text()));
  return fmt::format("{}({})", function.name, join(parameters, ", "));
}

std::string comment_of(const Design& design, const FormulaLine& line) {
  const auto written = line.collection.empty() ? where_written(design, line) : std::nullopt;
  if (!written) return "";
  const auto words_of = [](std::string_view comment) {
    return trim(comment.substr(skip_while(comment, 0, [](char c) { return c == '#'; })));
  };
  std::vector<std::string_view> parts;
  if (!line.syntax.tokens.empty() && line.syntax.tokens.back().kind == FormulaToken::Kind::Comment)
    parts.push_back(words_of(line.syntax.tokens.back().span.in(line.text())));
  const TextBuffer& buffer = written->place.file().buffer;
  for (std::size_t number = buffer.line_of(written->place.in_file().begin); number-- > 0;) {
    std::string_view above = buffer.line_span(number).in(buffer.text());
    above.remove_prefix(skip_while(above, 0, is_fence_margin));
    if (!above.starts_with('#')) break;
    parts.push_back(words_of(above));
  }
  std::reverse(parts.begin(), parts.end());
  return join(parts, " ");
}

}  // namespace opengdd
