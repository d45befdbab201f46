#pragma once

#include "core/index/view.hpp"

namespace opengdd {

bool can_be_renamed(const AnyKind& kind);

/// Whether it is declared. A field of a collection without a schema exists when a record holds it.
bool exists(const Symbol& symbol);

/// Why `part` cannot be the own part of a name of this kind, as a sentence, or nothing.
std::string name_fault(const AnyKind& kind, std::string_view part);

/// Whether giving `symbol` this whole name would make two things share an address.
bool is_taken(const View& view, const Symbol& symbol, std::string_view name);

}  // namespace opengdd
