#include "core/format/contracts/row_citations.hpp"

#include "core/format/contracts/citations.hpp"
#include "core/format/kinds.hpp"
#include "core/format/prose/outline.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {

void RowCitations::check(const JsonValue& citation) {
  if (const std::string section = section_cited_by(citation.string); !section.empty()) {
    check_section(citation, section);
  } else if (!is_dotted(citation.string)) {
    check_.report(Code::ContractCitationGrammar, citation.mark(),
                  "A citation must be a tuning key, a `contracts.` address, or a section such as "
                  "`02-mechanics.md#combat`.");
  } else if (is_contract_address(citation.string)) {
    check_contract_address(citation);
  } else {
    check_key_citation(check_, citation);
  }
}

void RowCitations::check_contract_address(const JsonValue& citation) {
  const std::string_view name = after(citation.string, '.');
  const std::string path = adoption_path(before(name, '.'));
  if (check_.has(kBrokenFile, path)) return;
  if (!check_.has(kAdoption, before(name, '.'))) {
    check_.report(Code::ContractCitationDangling, citation.mark(),
                  "`{}` names nothing, because there is no adoption {}.", shortened(citation.string), shortened(path));
  } else if (contains(name, ".") && !check_.has(kSuppliedValue, name)) {
    report_unsupplied(check_, citation, check_.has(kContractValue, name));
  }
}

void RowCitations::check_section(const JsonValue& citation, const std::string& section) {
  const std::string chapter(before(section, '#'));
  const std::string anchor(after(section, '#'));
  const auto headings = check_.all(kSection, section);
  if (headings.empty() && (!is_chapter_path(chapter) || check_.entry(chapter) == nullptr)) {
    check_.report(Code::ContractCitationDangling, citation.mark(), "The package has no chapter {}.",
                  shortened(chapter));
  } else if (headings.empty()) {
    check_
        .report(Code::ContractCitationDangling, citation.mark(), "No heading of {} has the anchor `{}`.", chapter,
                shortened(anchor))
        .suggest(check_.nearest(kSection, section));
  } else if (headings.size() > 1) {
    check_
        .report(Code::ContractCitationAmbiguous, citation.mark(),
                "{} headings of {} have the anchor `{}`. Reword all but one.", headings.size(), chapter,
                shortened(anchor))
        .note(check_.place_of(headings[0]), "the first")
        .note(check_.place_of(headings[1]), "the second");
  } else {
    const auto [unfixed, is_new] = unfixed_anchors_.try_emplace(chapter);
    if (is_new) unfixed->second = anchors_with_authority_tags(check_, chapter);
    if (!unfixed->second.contains(anchor)) return;
    check_
        .report(Code::ContractCitationAuthority, citation.mark(),
                "A contract can cite only Fixed text, but this section or one under it has a `DELEGATED:` or "
                "`PERSONALIZATION:` tag.")
        .note(check_.place_of(headings[0]), "the section");
  }
}

}  // namespace opengdd
