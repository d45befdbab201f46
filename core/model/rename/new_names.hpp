#pragma once

#include <optional>
#include <string>

#include "core/model/design.hpp"
#include "core/model/name.hpp"

namespace opengdd {

/// Whether it is declared. A field of a collection without a schema exists when a record holds it.
bool exists(const Design& design, const Name& name);
/// The part of a name that a rename replaces. That of a section is its title.
std::string own_part(const Design& design, const Name& name);
Name with_own_part(const Name& name, std::string_view part);
/// The path of a name that is a file or a folder.
std::optional<std::string> path_of(const Name& name);

/// Fails unless `part` is legal for the name, and would leave no two things with one address.
Result<> check_free_name(const Design& design, const Name& name, std::string_view part);

}  // namespace opengdd
