#pragma once

// The messages that this server adds to LSP, but for the tables' (table_requests.hpp). See docs/requests.md.
// editors/vscode/src/protocol.ts is generated from these descriptions.

#include "core/document/page.hpp"
#include "protocol/params.hpp"

namespace opengdd {

constexpr auto describe(wire::Of<Page> /*type*/) {
  return wire::object("RenderedPage", wire::field("html", &Page::html),
                      wire::field("notes", &Page::notes, "What its sender should know, as sentences."));
}

namespace api {

using lsp::DocumentParams, wire::field, wire::object, wire::optional_field;

/// A request about the package that holds a file. The answer is null outside every package.
template <typename Params, typename Answer>
using PackageRequest = wire::Request<Params, std::optional<Answer>>;

struct PackageStatus {
  std::string uri;
  std::optional<std::string_view> verdict;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  static constexpr auto kWire =
      object("PackageStatus", field("uri", &PackageStatus::uri, "The package's folder."),
             field("verdict", &PackageStatus::verdict, "Null once the folder is no longer a package.")
                 .one_of("PASS|PASS WITH WARNINGS|FAIL"),
             field("errors", &PackageStatus::errors), field("warnings", &PackageStatus::warnings));
};

struct Drafts {
  std::set<std::string> uris;
  static constexpr auto kWire = object("Drafts", field("uris", &Drafts::uris, "All that hold unsaved changes."));
};

inline constexpr wire::Notification<PackageStatus> kStatus{"opengdd/status"};
inline constexpr wire::Notification<lsp::Resource> kDataChanged{"opengdd/dataChanged"};
inline constexpr wire::Notification<Drafts> kDrafts{"opengdd/drafts"};
inline constexpr wire::Request<lsp::Json, std::vector<std::string>> kPackages{"opengdd/packages"};
inline constexpr PackageRequest<DocumentParams, std::map<std::string, std::string>> kCitations{"opengdd/citations"};
inline constexpr PackageRequest<DocumentParams, Page> kPage{"opengdd/page"};

inline constexpr std::tuple kMessages{kStatus, kDataChanged, kDrafts, kPackages, kCitations, kPage};

}  // namespace api
}  // namespace opengdd
