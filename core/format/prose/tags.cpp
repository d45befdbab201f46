#include "core/format/prose/tags.hpp"

#include <map>

#include "core/format/kinds.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/syntax/markup.hpp"

namespace opengdd {
namespace {

/// Every well-formed ruleset tag of the package, under the empty name. The fact is its `(initial)` mark.
constexpr Kind<bool> kRulesetTag{};

void check_question_tag(Check& check, const Tag& tag) {
  const std::string_view id = tag.id.in(check.text());
  if (!id.empty()) check.refer(kQuestion, id, Use::Prose, tag.id);
  if ((!id.empty() && check.has(kQuestion, id)) || check.has(kBrokenFile, kPersonalizationFile)) return;
  if (id.empty()) {
    check.report(Code::PersonalizationTagDangling, tag.word,
                 "This tag needs the id of a question from personalization.json.");
    return;
  }
  check
      .report(Code::PersonalizationTagDangling, tag.id, "`{}` is not a question in personalization.json.",
              shortened(id))
      .suggest(check.nearest(kQuestion, id))
      .because(MissingName{&kQuestion, std::string(id)});
}

void check_ruleset_tag(Check& check, const Tag& tag) {
  const std::string_view id = tag.id.in(check.text());
  const std::string_view rest = tag.rest.in(check.text());
  if (id == "all") {
    check.report(Code::RulesetTagShape, tag.id,
                 "`all` is not a ruleset. Text with no tag already applies in every ruleset.");
  } else if (!is_kebab_case(id)) {
    check.report(Code::RulesetTagShape, id.empty() ? tag.word : tag.id,
                 "A ruleset tag needs an id of lowercase words joined by hyphens, as in `> RULESET: act-one`.");
  } else if (!rest.empty() && rest != "(initial)") {
    check
        .report(Code::RulesetTagShape, tag.rest,
                "Only `(initial)` can follow a ruleset's id. Start the text on the next line.")
        .suggest(equals_ignoring_case(rest, "(initial)") ? "(initial)" : "");
  } else {
    check.declare(kRuleset, id, tag.id, !rest.empty());
    check.declare(kRulesetTag, "", tag.id, !rest.empty());
  }
}

}  // namespace

const Naming kRulesetNaming{"§2c", nullptr, [](std::string_view id) { return is_kebab_case(id) && id != "all"; },
                            "Use lowercase words joined by hyphens, other than `all`."};

void check_tags(Check& check, const std::vector<ChapterLine>& lines) {
  // The tags whose blockquotes are still open, by quote depth and by whether they give authority.
  std::map<std::pair<std::size_t, bool>, Span> open_tags;
  for (const ChapterLine& line : lines) {
    open_tags.erase(open_tags.upper_bound({line.quote_depth, true}), open_tags.end());
    if (constexpr std::string_view kRetired = "COLLECTION:";
        line.quote_depth == 1 && line.is_prose() && line.content.in(check.text()).starts_with(kRetired)) {
      check.report(
          Code::CollectionTagRetired, Span::at(line.content.begin, kRetired.size()),
          "The `COLLECTION:` tag is from an older format. Remove it, and cite the collection as `collections.<name>`.");
    }
    const auto tag = tag_of(check.text(), line);
    if (!tag) continue;
    if (tag->kind == Tag::Kind::Personalization) check_question_tag(check, *tag);
    if (tag->kind == Tag::Kind::Ruleset) check_ruleset_tag(check, *tag);

    const auto [earlier, is_first] = open_tags.try_emplace({line.quote_depth, tag->is_authority()}, tag->word);
    if (is_first) continue;
    check
        .report(tag->is_authority() ? Code::AuthorityTagOverlap : Code::RulesetTagOverlap, tag->word,
                "This blockquote already has {} tag. Put a blank line, with no `>`, before this one.",
                tag->is_authority() ? "an authority" : "a ruleset")
        .note(earlier->second, "the earlier tag");
  }
}

void check_initial_ruleset(Check& check) {
  const auto tags = check.all(kRulesetTag, "");
  std::vector<Place> marked;
  for (const auto& tag : tags) {
    if (*tag) marked.push_back(check.place_of(tag));
  }
  if (tags.empty() || marked.size() == 1) return;

  if (marked.empty()) {
    const Place first = check.place_of(tags.front());
    check.on(first)
        .report(Code::RulesetInitial, first.span,
                "No ruleset is marked as the one that play starts in. Add `(initial)` after one id.")
        .fix("Mark this ruleset as initial", Span::at(first.span.end), " (initial)",
             safe_if(check.names(kRuleset).size() <= 1));
    return;
  }
  Finding& finding = check.on(marked.front())
                         .report(Code::RulesetInitial, marked.front().span,
                                 "{} tags are marked `(initial)`. Keep one mark.", marked.size());
  for (const Place& other : std::span(marked).subspan(1)) finding.note(other, "also marked here");
}

}  // namespace opengdd
