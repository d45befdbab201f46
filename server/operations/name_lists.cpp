#include "core/ide/inline_values.hpp"
#include "core/ide/name_search.hpp"
#include "core/model/display_names.hpp"
#include "core/model/identity.hpp"
#include "core/model/rules.hpp"
#include "server/operations/name_lookup.hpp"
#include "server/operations/show.hpp"

namespace opengdd {
namespace {

std::string brief_of_name(const Design& design, const Name& name) {
  if (const auto* rule = std::get_if<names::Rule>(&name)) return find_rule(design, rule->id)->line;
  if (const auto* question = std::get_if<names::Question>(&name)) return prompt_of(design, *question);
  if (const auto* option = std::get_if<names::Option>(&name)) return label_of(design, *option);
  if (const auto* record = std::get_if<names::Record>(&name)) return display_name_of(value_of(design, *record)).text();
  if (const FormulaLine* line = line_named(design, name)) return one_line(line->text());
  if (const auto* collection = std::get_if<names::Collection>(&name))
    return count_of(ids_within(design, kKindOf<names::Record>, collection->id).size(), "record");
  if (const auto* field = std::get_if<names::Field>(&name)) return value_of(design, *field)["type"].text();
  return brief_value(design, name);
}

}  // namespace

api::ListedName listed_name(const Design& design, const Name& name) {
  constexpr std::size_t kLongestBrief = 200;
  return {address_of(name), kind_of(name).noun(), shortened(brief_of_name(design, name), kLongestBrief)};
}

api::Shown outline_of_package(const Design& design) {
  // Their owners list them.
  constexpr std::array kInner{kKindOf<names::Record>, kKindOf<names::Field>,         kKindOf<names::FieldValue>,
                              kKindOf<names::Column>, kKindOf<names::ContractValue>, kKindOf<names::Color>,
                              kKindOf<names::File>};
  api::Shown outline{
      .name = package_id(design).value_or(""), .kind = "package", .description = manifest_of(design)["title"].text()};
  Quoter quoter(design);
  for (const NameKind kind : all_name_kinds()) {
    if (is_among(kind, kInner)) continue;
    for (const std::string_view id : full_ids(design, kind)) {
      const bool is_listed_as_key = kind == kKindOf<names::Figure> && is_declared(design, names::Key{std::string(id)});
      if (const Name name = kind.name(id); !is_listed_as_key && !quoter.hides(name))
        outline.names.push_back(listed_name(design, name));
    }
  }
  return outline;
}

api::Matches search(const Design& design, std::string_view words) {
  struct Ranked {
    int rank = 0;
    Name name;
  };
  // Letters that are only in the right order match nearly any long address.
  constexpr int kWorstRank = 4;
  Quoter quoter(design);
  std::vector<Ranked> ranked;
  for (const NameKind kind : all_name_kinds()) {
    if (kind == kKindOf<names::FieldValue> || kind == kKindOf<names::File>) continue;
    for (const std::string_view id : full_ids(design, kind)) {
      const auto rank = match_rank(std::string(kind.prefix()).append(id), trim(words));
      if (rank && *rank <= kWorstRank && !quoter.hides(kind.name(id))) ranked.push_back({*rank, kind.name(id)});
    }
  }
  keep_best(ranked, ranked.size());
  api::Matches matches;
  matches.names.reserve(ranked.size());
  for (const Ranked& each : ranked) matches.names.push_back(listed_name(design, each.name));
  for (const File* file : design_files_of(design)) {
    std::vector<std::size_t> offsets;
    for (const Span span : quoter.find(*file, words)) offsets.push_back(span.begin);
    quoter.add_excerpts(matches.lines, *file, offsets);
  }
  return matches;
}

}  // namespace opengdd
