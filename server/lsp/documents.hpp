#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "core/model/edits/change.hpp"
#include "core/model/rename/new_names.hpp"
#include "protocol/message.hpp"
#include "protocol/params.hpp"
#include "server/lsp/client.hpp"
#include "server/workspace/workspace.hpp"

namespace opengdd {

/// A file of a package, as a request names it.
struct Target {
  PackageFolder& folder;
  const File& file;

  const Package& package() const { return folder.package(); }
};

/// The value, or else the request's error.
template <typename Value>
Value or_error(Result<Value> result, lsp::ErrorCode code = lsp::ErrorCode::RequestFailed) {
  if (!result) throw lsp::ResponseError(code, result.error().reason);
  if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

/// A file that an edit is for has changed on disk since it was read.
struct OutOfDate : lsp::ResponseError {
  OutOfDate(std::string package_root, const std::string& file)
      : ResponseError(lsp::ErrorCode::ContentModified, file + " has just changed on disk. Try again."),
        root(std::move(package_root)),
        path(file) {}

  std::string root;
  std::string path;
};

/// Translates between the client's terms and the index's: URIs and paths, positions and offsets.
/// Each path goes back under the client's own spelling of its URI.
class Documents {
 public:
  Documents(Workspace& workspace, const Client& client) : workspace_(workspace), client_(client) {}

  void add_folder(const std::string& uri);
  void remove_folder(const std::string& uri);
  void open(lsp::DidOpenParams params);
  void change(const lsp::DidChangeParams& params);
  void close(const std::string& uri);
  /// These documents hold unsaved changes, and no other does. They need not be open yet.
  void set_drafts(const std::set<std::string>& uris);

  /// The real path; nothing for a URI that is no file.
  std::optional<std::string> path_of(const std::string& uri) const;
  std::string uri_of(const std::string& path) const;
  /// The spelling that a client's URI goes back in. It differs only for a client that cannot read all that it writes.
  std::string as_returned(std::string uri) const;
  std::optional<std::int64_t> version_of(const std::string& uri) const;
  /// Whether a path has changed its URI since the last call.
  bool take_respelling();

  /// Nothing for a file outside every package.
  std::optional<Target> find(const std::string& uri) const;

  std::size_t offset_of(const TextBuffer& buffer, lsp::Position position) const;
  Span span_of(const TextBuffer& buffer, lsp::Range range) const;
  lsp::Position position_of(const TextBuffer& buffer, std::size_t offset) const;
  lsp::Range range_of(const TextBuffer& buffer, Span span) const;
  lsp::Location location_of(const PackageFolder& folder, const FileSpan& place) const;
  /// Why the editor cannot safely make this change.
  Result<> check_editable(const PackageFolder& folder, const Change& change) const;
  /// The workspace then looks out for its moves and removals. Throws OutOfDate, or a ResponseError if it cannot be
  /// made.
  lsp::WorkspaceEdit workspace_edit(const PackageFolder& folder, const Change& change) const;

 private:
  ColumnUnit unit() const { return client_.supports.utf8_positions ? ColumnUnit::Bytes : ColumnUnit::Utf16; }
  std::optional<std::string> written_path(std::string_view uri) const;
  std::string real_path_of(const std::string& written) const;
  void learn_spelling(const std::string& path, const std::string& uri);

  Workspace& workspace_;
  const Client& client_;
  std::map<std::string, OpenDocument> open_;
  /// Nothing for a client that does not tell.
  std::optional<std::set<std::string>> drafts_;
  /// By real path, for workspace folders, files that have been open, and the folders above those.
  std::map<std::string, std::string, std::less<>> spellings_;
  std::map<std::string, std::string> folder_paths_;
  bool has_respelling_ = false;
};

}  // namespace opengdd
