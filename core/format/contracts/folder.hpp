#pragma once

#include "core/index/check.hpp"

namespace opengdd {

constexpr std::string_view kPackExtension = ".pack.json";

/// §10.1: what a path is to the contracts layer.
enum class ContractPart { None, Folder, MiscasedFolder, Adoption, MisnamedAdoption, Pack, Stray };

ContractPart contract_part_of(std::string_view path, const Entry& entry);

/// `identity` is `<contract>-<version>`.
std::string pack_path(std::string_view identity);
/// The `<contract>-<version>` in a pack's file name.
std::string_view identity_of_pack(std::string_view path);

/// §10.1 rule 8, on any `.json` file of the folder that is no pack.
void declare_adoption_claim(Check& check);
void check_contracts_folder(Check& check);
/// For a miscased folder, a misnamed adoption or a stray entry.
void report_misplaced_contract_part(Check& check);

}  // namespace opengdd
