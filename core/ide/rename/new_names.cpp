#include "core/ide/rename/new_names.hpp"

#include "core/format/collections/schema_shape.hpp"
#include "core/format/direction/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/ide/name_search.hpp"
#include "core/index/package.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

struct NameGrammar {
  const AnyKind* kind;
  bool (*accepts)(std::string_view);
  std::string_view rule;
};

constexpr std::string_view kKebabRule = "Use lowercase words joined by hyphens, as in `spike-pit`.";
constexpr std::string_view kSegmentRule = "Use one word of letters, digits, `_` and `-`.";

constexpr std::array<NameGrammar, 15> kNameGrammars{{
    {&kKey, [](std::string_view name) { return is_legal_key(name) && !is_number(name); },
     "A rule would read it as a number."},
    {&kRule, is_kebab_case, kKebabRule},
    {&kCollection, is_kebab_case, kKebabRule},
    {&kRecord, is_kebab_case, kKebabRule},
    {&kAdoption, is_kebab_case, kKebabRule},
    {&kDirectionEntry, is_kebab_case, kKebabRule},
    {&kField, is_field_name, "Use lowercase letters, digits, `_` and `-`, and do not start with `_`."},
    {&kPalette, is_palette_key, "Use lowercase words joined by hyphens or dots, with a letter in each part."},
    {&kColor, is_palette_segment, "Use lowercase words joined by hyphens, with at least one letter."},
    {&kClock,
     [](std::string_view name) {
       return is_segment(name) && !is_one_of(name, {"modes", "clocks"});
     },
     "Use one word of letters, digits, `_` and `-`, other than `modes` and `clocks`."},
    {&kMode, [](std::string_view name) { return is_kebab_case(name) && name != "all" && !consists_of(name, is_digit); },
     "Use words joined by hyphens, other than `all` or digits alone."},
    {&kRuntimeValue, [](std::string_view name) { return is_segment(name) || is_dotted(name); },
     "Use letters, digits, `_` and `-`, with single dots between the parts."},
    {&kRuleset, [](std::string_view name) { return is_kebab_case(name) && name != "all"; },
     "Use lowercase words joined by hyphens, other than `all`."},
    {&kQuestion, is_segment, kSegmentRule},
    {&kOption, is_segment, kSegmentRule},
}};

}  // namespace

bool can_be_renamed(const AnyKind& kind) {
  return &kind == &kSection || std::ranges::find(kNameGrammars, &kind, &NameGrammar::kind) != kNameGrammars.end();
}

bool exists(const Symbol& symbol) {
  return !symbol.declarations.empty() || (symbol.kind == &kField && symbol.use_count(Use::Field) > 0);
}

std::string name_fault(const AnyKind& kind, std::string_view part) {
  if (&kind == &kSection)
    return anchor_of(part).empty() || line_end(part, 0) < part.size()
               ? "A heading is one line with a letter or digit in it."
               : "";
  const NameGrammar& grammar = *std::ranges::find(kNameGrammars, &kind, &NameGrammar::kind);
  if (grammar.accepts(part)) return "";
  if (&kind != &kKey || is_legal_key(part)) return std::string(grammar.rule);
  const std::string fault = key_grammar_fault(part);
  return fault.empty() ? join(reserved_word_faults(part), " ") : fault;
}

bool is_taken(const View& view, const Symbol& symbol, std::string_view name) {
  if (const Symbol* other = view.package().graph().find(*symbol.kind, name); other != nullptr && exists(*other))
    return true;
  // §9.1 rule 5. A range that has lost its key would be repeated.
  if (symbol.kind == &kColor) return view.has(kPalette, name);
  if (symbol.kind == &kKey) return view.has(kRange, name) && view.has(kRange, symbol.name);
  if (symbol.kind != &kPalette) return false;
  const auto collides = [&](std::string_view color) { return view.has(kPalette, owned_name(name, color)); };
  return view.has(kColor, name) || std::ranges::any_of(parts_of(view, kColor, symbol.name), collides);
}

}  // namespace opengdd
