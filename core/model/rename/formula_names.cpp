#include "core/model/rename/formula_names.hpp"

#include <algorithm>
#include <set>

#include "core/model/columns.hpp"
#include "core/model/formulas.hpp"
#include "core/model/rename/new_names.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

std::string bindings_of(const FormulaLine& line) {
  std::string bindings;
  for (const FormulaMention& mention : line.mentions)
    bindings += fmt::format("{}:{} ", static_cast<int>(mention.kind), mention.local);
  return bindings;
}

std::size_t count_shared_fields(const FormulaLine& line) {
  std::set<Span> words;
  for (const FormulaMention& mention : line.mentions) words.insert(mention.span);
  return line.mentions.size() - words.size();
}

/// One `holder[index]`.
struct MatrixLookup {
  const FormulaLine* line;
  const FormulaType* holder;
  const FormulaType* index;
};

std::vector<MatrixLookup> matrix_lookups_of(const Design& design) {
  std::vector<MatrixLookup> lookups;
  for (const FormulaLine* line : all_formula_lines(design)) {
    for (const FormulaNode& node : line->syntax.nodes) {
      if (node.kind == FormulaNode::Kind::Index)
        lookups.push_back({line, &line->meanings[node.children[0]].type, &line->meanings[node.children[1]].type});
    }
  }
  return lookups;
}

std::string with_joint(std::string_view word, char joint) {
  std::string joined(word);
  std::ranges::replace_if(
      joined, [](char c) { return c == '-' || c == '_'; }, joint);
  return joined;
}

/// The records, fields and columns that a lookup ties together by this word.
std::vector<Name> names_in_lookup(const Design& design, const MatrixLookup& lookup, std::string_view word) {
  std::vector<Name> names;
  for (const std::string& owner : lookup.holder->owners) {
    for (const std::string& id : std::set{with_joint(word, '_'), with_joint(word, '-')}) {
      const Name field = kKindOf<names::Field>.name(owned_name(owner, id));
      names.push_back(exists(design, field) ? field : kKindOf<names::Column>.name(owned_name(owner, id)));
    }
  }
  std::erase_if(names, [&](const Name& each) { return !exists(design, each); });
  if (names.empty() || lookup.index->kind != FormulaType::Kind::Record) return names;
  for (const std::string& owner : lookup.index->owners) {
    if (names::Record record{owner, with_joint(word, '-')}; exists(design, record))
      names.emplace_back(std::move(record));
  }
  return names;
}

bool is_option_of_index(const Design& design, const MatrixLookup& lookup, std::string_view word) {
  return lookup.index->kind == FormulaType::Kind::Text &&
         std::ranges::any_of(lookup.index->owners, [&](const std::string& field) {
           const FieldSpec* spec = spec_of(design, std::get<names::Field>(kKindOf<names::Field>.name(field)));
           return spec != nullptr && (is_among(word, spec->options) || is_among(with_joint(word, '-'), spec->options));
         });
}

}  // namespace

FormulaBindings::FormulaBindings(const Design& design) {
  std::map<std::string_view, std::size_t> counts;
  for (const FormulaLine* line : all_formula_lines(design)) {
    const std::string& collection = line->collection;
    const std::string name = shortened(line->name.empty() ? line->text() : line->name);
    const std::string_view noun = line->role == FormulaRole::Check ? "check" : "column";
    lines_[{collection, counts[collection]++}] = {
        collection.empty() ? fmt::format("`{}`", name) : fmt::format("the {} \"{}\" of `{}`", noun, name, collection),
        line->is_sound() ? bindings_of(*line) : "", count_shared_fields(*line)};
  }
}

Result<> FormulaBindings::check_same_in(const FormulaBindings& renamed) const {
  for (const auto& [position, line] : lines_) {
    const auto now = renamed.lines_.find(position);
    if (now == renamed.lines_.end() || line.bindings.empty() || now->second.bindings.empty()) continue;
    if (now->second.shared_fields < line.shared_fields)
      return Failure{
          fmt::format("This name cannot change in one collection alone, since {} reads it in several.", line.title)};
    if (now->second.bindings != line.bindings)
      return Failure{fmt::format("This rename would change what {} computes, where the new name already has a meaning.",
                                 line.title)};
  }
  return {};
}

Result<std::vector<std::pair<Name, std::string>>> names_tied_to(const Design& design, const Name& name,
                                                                std::string_view part) {
  const std::vector<MatrixLookup> lookups = matrix_lookups_of(design);
  const std::string word = own_part(design, name);
  std::vector<std::pair<Name, std::string>> tied{{name, std::string(part)}};
  for (std::size_t next = 0; next < tied.size(); ++next) {
    for (const MatrixLookup& lookup : lookups) {
      const std::vector<Name> names = names_in_lookup(design, lookup, word);
      if (!is_among(tied[next].first, names)) continue;
      if (is_option_of_index(design, lookup, word))
        return Failure{fmt::format("`{}` finds this field by the option `{}`, which a rename cannot change.",
                                   shortened(lookup.line->text()), word)};
      if (!std::holds_alternative<names::Record>(names.back())) continue;
      for (const Name& other : names) {
        if (std::ranges::none_of(tied, [&](const auto& each) { return each.first == other; }))
          tied.emplace_back(other, with_joint(part, std::holds_alternative<names::Record>(other) ? '-' : '_'));
      }
    }
  }
  tied.erase(tied.begin());
  return tied;
}

}  // namespace opengdd
