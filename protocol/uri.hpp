#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace lsp {

/// The absolute path of a `file:` URI, with forward slashes; nothing for any other URI.
/// With `has_drives`, `file:///c%3A/x` and `file:///C:/x` both give `C:/x`, and a host gives `//host/x`.
std::optional<std::string> path_of_uri(std::string_view uri, bool has_drives);

/// For a URI of any scheme, which takes the place of a drive: `vfs://github/a%20b` gives `vfs:github/a b`.
std::optional<std::string> virtual_path_of_uri(std::string_view uri);

std::string uri_of_path(std::string_view absolute_path);

/// The URI of something inside a folder. The folder's part keeps its spelling.
std::string child_uri(std::string_view folder_uri, std::string_view relative_path);

/// With the escapes of all that is not ASCII read, as in an IRI.
std::string with_plain_letters(std::string_view uri);

}  // namespace lsp
