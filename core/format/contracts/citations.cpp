#include "core/format/contracts/citations.hpp"

#include "core/format/addresses.hpp"
#include "core/format/shape.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/unicode_properties.hpp"

namespace opengdd {
namespace {

bool is_supplied(const Adoption& adoption, std::string_view value) {
  return adoption.is_active(value) && accepts_form(adoption.declarations[value], form_of(adoption.values[value]));
}

/// The value of this same adoption that a citation names, or nothing.
std::string_view cited_sibling(const Adoption& adoption, const JsonValue& citation) {
  const std::string_view rest = after(citation.string, '.');
  return is_contract_address(citation.string) && before(rest, '.') == adoption.id ? after(rest, '.') : "";
}

std::optional<double> number_at_chain_end(const View& view, const JsonValue& supplied) {
  if (supplied.is_number()) return supplied.number;
  const TuningNumber* key = is_contract_address(supplied.string) ? nullptr : find_key(view, supplied.string);
  return key == nullptr || key->is_open ? std::nullopt : key->number;
}

}  // namespace

bool is_contract_address(std::string_view citation) { return citation.starts_with(kAdoption.prefix); }

const TuningNumber* check_key_citation(Check& check, const JsonValue& citation) {
  if (!are_keys_known(check)) return nullptr;
  const TuningNumber* key = find_key(check, citation.string);
  if (key == nullptr) {
    check
        .report(Code::ContractCitationDangling, citation.mark(), "`{}` is not in tuning.json.",
                shortened(citation.string))
        .suggest(check.nearest(kKey, citation.string))
        .because(MissingKey{.key = citation.string, .may_be_open = false});
  } else if (key->is_open) {
    check
        .report(Code::ContractCitationOpen, citation.mark(),
                "`{}` is an open number, and a contract can cite only decided ones. Move it to `values`.",
                citation.string)
        .note(check.place_of(kKey, citation.string), "it is open here");
    return nullptr;
  }
  return key;
}

void report_unsupplied(Check& check, const JsonValue& citation, bool is_declared) {
  check
      .report(Code::ContractCitationDangling, citation.mark(), "`{}` {}.", shortened(citation.string),
              is_declared ? "has no number: that value is not supplied, or not in use with these answers"
                          : "names no value of that contract")
      .suggest(is_declared ? "" : nearest_address(check, kContractValue, citation.string));
}

std::string section_cited_by(std::string_view citation) {
  const std::string_view file = before(citation, '#');
  const std::string_view anchor = after(citation, '#');
  if (!file.ends_with(".md") || anchor.empty() || contains(anchor, "#") || contains(citation, ":")) return "";
  return normalized_path(file).value_or(std::string(file)) + '#' + lower_case_of(anchor);
}

ResolvedValues resolve_values(const View& view, const Adoption& adoption) {
  ResolvedValues resolved;
  for (std::string_view name : adoption.values.names()) {
    // Follows the chain to its end, or to a value that has been visited. So each value is visited once.
    std::vector<std::string_view> chain;
    for (; is_supplied(adoption, name) && resolved.try_emplace(name).second;
         name = cited_sibling(adoption, adoption.values[name])) {
      chain.push_back(name);
    }
    if (chain.empty()) continue;
    const auto number =
        resolved.contains(name) ? resolved[name].number : number_at_chain_end(view, adoption.values[chain.back()]);
    bool is_circular = false;
    for (const std::string_view link : chain) {
      is_circular = is_circular || link == name;
      resolved[link] = {number, is_circular};
    }
  }
  return resolved;
}

std::optional<double> number_of(const ResolvedValues& resolved, std::string_view value) {
  const auto found = resolved.find(value);
  return found == resolved.end() ? std::nullopt : found->second.number;
}

void check_value_citation(Check& check, const Adoption& adoption, const JsonValue& citation,
                          const ResolvedValue& resolved) {
  const std::string& address = citation.string;
  const std::string_view sibling = cited_sibling(adoption, citation);
  if (!is_dotted(address) || (is_contract_address(address) && split(address, '.').size() != 3)) {
    offer_unquoted_number(
        check.report(Code::ContractCitationGrammar, citation.mark(), "A value in quotes must be a tuning key, or `{}`.",
                     adoption.address_of_value("<value>")),
        citation);
  } else if (!is_contract_address(address)) {
    const TuningNumber* key = check_key_citation(check, citation);
    if (key == nullptr || key->number) return;
    check.report(Code::ContractCitationNonNumeric, citation.mark(), "`{}` does not hold a number.", address)
        .note(check.place_of(kKey, address), "it is set here");
  } else if (sibling.empty()) {
    check.report(Code::ContractCitationCrossAdoption, citation.mark(),
                 "A value cannot cite another contract's. Put the number in tuning.json, and cite that key from both.");
  } else if (!is_supplied(adoption, sibling)) {
    report_unsupplied(check, citation, adoption.declarations.has(sibling));
  } else if (resolved.is_circular) {
    check.report(Code::ContractCitationCycle, citation.mark(),
                 "This citation leads back to `{}` itself. One value of the circle needs a number.",
                 shortened(citation.key));
  }
}

void refer_to_citation(Check& check, const JsonValue& citation) {
  const std::string section = section_cited_by(citation.string);
  if (section.empty()) return refer_to_address(check, citation, Use::Field);
  const Span anchor(citation.string.find('#') + 1, citation.string.size());
  JsonStringSource source(check.text(), citation.span);
  check.refer(kWantedFile, before(section, '#'), Use::Field, source.span_of({0, anchor.begin - 1U}), {});
  check.refer(kSection, section, Use::Field, source.span_of(anchor), citation.text_span());
}

}  // namespace opengdd
