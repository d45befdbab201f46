#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace opengdd {

/// What becomes of letters that are not Latin. Cyrillic is spelled out, and the others give one word of hex digits that
/// depends on them alone. Packages hold such ids, so neither may ever change.
enum class OtherScripts : std::uint8_t { Spell, Drop };

/// The kebab-case id that a name gives: `cutters-stew` for "Cutter's Stew", `cafe-noir` for "Café Noir", and `mech` for
/// "Меч". Empty when it has no letter and no digit.
std::string id_from_words(std::string_view words, OtherScripts others = OtherScripts::Spell);
/// The same, but empty when the id would leave out what may set the name apart, as in "Sword+".
std::string faithful_id_from(std::string_view words, OtherScripts others = OtherScripts::Spell);

/// The same for two spellings of one name: without regard to letter case, the gaps between words, or how accents are
/// stored.
std::string folded_name(std::string_view name);

/// Whether Windows takes a file or a folder of this name for a device: `con`, `Aux.json`, `com1.tar.gz`. A package
/// that holds one cannot be checked out there.
bool is_reserved_on_windows(std::string_view file_name);

}  // namespace opengdd
