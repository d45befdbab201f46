#include "core/format/contracts/folder.hpp"

#include "core/index/paths.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

/// Under the empty name, by each file that counts as an adoption.
constexpr Kind<> kAdoptionClaim{};

bool is_pack_name(std::string_view path) {
  if (!path.ends_with(kPackExtension)) return false;
  const std::string_view identity = identity_of_pack(path);
  return is_kebab_case(before_last(identity, '-')) && consists_of(after_last(identity, '-'), is_digit);
}

bool is_dot_entry(std::string_view path) { return after_last(path, '/').starts_with('.'); }

}  // namespace

ContractPart contract_part_of(std::string_view path, const Entry& entry) {
  if (entry.is_folder() && equals_ignoring_case(path, kContractsFolder)) {
    return path == kContractsFolder ? ContractPart::Folder : ContractPart::MiscasedFolder;
  }
  if (before_last(path, '/') != kContractsFolder || is_dot_entry(path)) return ContractPart::None;
  if (!entry.is_file() || !path.ends_with(".json")) return ContractPart::Stray;
  if (is_pack_name(path)) return ContractPart::Pack;
  return is_kebab_case(stem_of(path)) ? ContractPart::Adoption : ContractPart::MisnamedAdoption;
}

std::string pack_path(std::string_view identity) {
  return fmt::format("{}/{}{}", kContractsFolder, identity, kPackExtension);
}

std::string_view identity_of_pack(std::string_view path) { return before_last(stem_of(path), '.'); }

void declare_adoption_claim(Check& check) {
  const JsonDocument& json = check.json();
  if (json.error || check.path().ends_with(kPackExtension)) return;
  if (json.root["contract"].exists() || json.root["format"].exists()) check.declare(kAdoptionClaim, "");
}

void check_contracts_folder(Check& check) {
  std::vector<std::string_view> entries = check.listing(kContractsFolder);
  std::erase_if(entries, is_dot_entry);
  if (entries.empty() || check.has(kAdoptionClaim, "")) return;
  check
      .report(Code::ContractFolderReserved, {},
              "contracts/ is reserved for adopted contracts, and nothing in it reads as one ({} found). Mend the "
              "adoption, rename the folder or, for an older package, run `opengdd migrate`.",
              count_of(entries.size(), "item"))
      .filed_under(std::string(kContractsFolder) + '/');
}

void report_misplaced_contract_part(Check& check) {
  const std::string path(check.path());
  const ContractPart part = contract_part_of(path, check.own_entry());
  if (part == ContractPart::MiscasedFolder) {
    check.report(Code::ContractFolderCase, {}, "{}/ is not read. Spell the folder `contracts`, in lowercase.", path)
        .filed_under(path + '/');
  } else if (part == ContractPart::MisnamedAdoption) {
    check
        .report(Code::ContractInstanceFilename, {},
                "{} is not read. Name an adoption in lowercase words joined by hyphens, as in `gate-health.json`, and "
                "a pack `<contract>-<version>.pack.json`.",
                path)
        .filed_under(path);
  } else {
    check
        .report(Code::ContractFolderEntry, {},
                "{} does not belong here. contracts/ holds only `.json` adoptions and packs.", path)
        .filed_under(path);
  }
}

}  // namespace opengdd
