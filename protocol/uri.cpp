#include "protocol/uri.hpp"

#include <cctype>
#include <charconv>

namespace lsp {
namespace {

/// The escape of a byte below `least` stays.
std::string percent_decoded(std::string_view text, unsigned least = 0) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned byte = 0;
    const char* const digits = text.data() + i + 1;
    const bool is_escape = text[i] == '%' && i + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2 && byte >= least;
    decoded += is_escape ? static_cast<char>(byte) : text[i];
    if (is_escape) i += 2;
  }
  return decoded;
}

std::string percent_encoded(std::string_view path) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : path) {
    const unsigned byte = static_cast<unsigned char>(c);
    if ((byte < 0x80 && std::isalnum(c) != 0) || std::string_view("-._~/").find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += {'%', kDigits[byte >> 4U], kDigits[byte & 0xFU]};
    }
  }
  return encoded;
}

/// Resolves `.` and `..` as RFC 3986 does, and drops empty segments. `path` starts with a slash.
std::string without_dot_segments(std::string_view path) {
  std::string result;
  while (!path.empty()) {
    const std::string_view segment = path.substr(0, path.find('/', 1));
    path.remove_prefix(segment.size());
    if (segment == "/..") {
      result.resize(result.empty() ? 0 : result.rfind('/'));
    } else if (segment != "/" && segment != "/.") {
      result += segment;
    }
  }
  return result.empty() ? "/" : result;
}

/// What follows a URI's scheme, decoded.
struct Address {
  std::string host;
  std::string path;
};

std::optional<Address> address_after_scheme(std::string_view rest) {
  std::string host;
  if (rest.starts_with("//")) {
    host = percent_decoded(rest.substr(2, rest.find('/', 2) - 2));
    rest.remove_prefix(std::min(rest.size(), rest.find('/', 2)));
  }
  std::string path = percent_decoded(rest);
  if (!path.starts_with('/') || path.find('\0') != std::string::npos) return std::nullopt;
  return Address{std::move(host), std::move(path)};
}

}  // namespace

std::optional<std::string> path_of_uri(std::string_view uri, bool has_drives) {
  if (!uri.starts_with("file:")) return std::nullopt;
  auto address = address_after_scheme(uri.substr(std::string_view("file:").size()));
  if (!address) return std::nullopt;
  auto [host, path] = std::move(*address);
  // Some clients spell a network share with an empty host.
  const bool is_share = has_drives && host.empty() && path.starts_with("//");
  path = without_dot_segments(path);
  if (is_share) return '/' + path;
  if (!host.empty() && host != "localhost") return has_drives ? std::optional("//" + host + path) : std::nullopt;
  if (has_drives && path.size() > 2 && path[2] == ':') {
    path.erase(0, 1);
    path[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(path[0])));
  }
  return path;
}

std::optional<std::string> virtual_path_of_uri(std::string_view uri) {
  const std::string_view scheme = uri.substr(0, uri.find(':') + 1);
  const auto address = scheme.empty() ? std::nullopt : address_after_scheme(uri.substr(scheme.size()));
  if (!address) return std::nullopt;
  const std::string path = without_dot_segments(address->path);
  return std::string(scheme) + address->host + (path == "/" ? "" : path);
}

std::string uri_of_path(std::string_view absolute_path) {
  if (absolute_path.starts_with("//")) return "file:" + percent_encoded(absolute_path);
  return (absolute_path.starts_with('/') ? "file://" : "file:///") + percent_encoded(absolute_path);
}

std::string child_uri(std::string_view folder_uri, std::string_view relative_path) {
  return std::string(folder_uri).append(folder_uri.ends_with('/') ? "" : "/").append(percent_encoded(relative_path));
}

std::string with_plain_letters(std::string_view uri) { return percent_decoded(uri, 0x80); }

}  // namespace lsp
