#include "server/lsp/documents.hpp"

#include <utility>

#include "core/text/strings.hpp"
#include "protocol/uri.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {

std::optional<std::string> Documents::written_path(std::string_view uri) const {
  const FileSystem& files = workspace_.files();
  return files.is_virtual() ? lsp::virtual_path_of_uri(uri) : lsp::path_of_uri(uri, files.has_drives());
}

std::string Documents::real_path_of(const std::string& written) const {
  return in_listed_case(workspace_.files(), real_path(workspace_.files(), written));
}

void Documents::add_folder(const std::string& uri) {
  const auto written = written_path(uri);
  if (!written) return;
  const std::string& path = folder_paths_[uri] = real_path_of(*written);
  learn_spelling(path, uri);
  workspace_.add_root(path);
}

void Documents::remove_folder(const std::string& uri) {
  const auto known = folder_paths_.extract(uri);
  const auto written = written_path(uri);
  if (known || written) workspace_.remove_root(known ? known.mapped() : real_path_of(*written));
}

void Documents::open(lsp::DidOpenParams params) {
  close(params.uri);
  auto path = path_of(params.uri);
  if (!path) return;
  path = in_listed_case(workspace_.files(), *path);
  // Without a workspace folder, the files around this one have no spelling but what can be learned from it.
  std::string folder_uri(before_last(params.uri, '/'));
  for (std::string folder = parent_path(*path); !folder.empty() && uri_of(folder) == lsp::uri_of_path(folder);
       folder = parent_path(folder)) {
    const auto written = written_path(folder_uri);
    const bool is_in_workspace = std::ranges::any_of(
        folder_paths_, [&](const auto& root) { return path_below(root.second, folder).has_value(); });
    if (is_in_workspace || spellings_.contains(folder) || !written || real_path_of(*written) != folder) break;
    learn_spelling(folder, folder_uri);
    folder_uri = std::string(before_last(folder_uri, '/'));
  }
  learn_spelling(*path, params.uri);
  OpenDocument& document =
      open_.try_emplace(params.uri, std::move(*path), std::move(params.text), params.version).first->second;
  if (drafts_) document.is_draft = drafts_->contains(params.uri);
  workspace_.open(document);
}

void Documents::change(const lsp::DidChangeParams& params) {
  const auto found = open_.find(params.uri);
  if (found == open_.end()) return;
  OpenDocument& document = found->second;
  document.version = params.version;
  for (const auto& change : params.changes) {
    if (change.range) {
      workspace_.edit(document, span_of(document.buffer, *change.range), change.text);
    } else {
      const TextEdit edit = difference(document.buffer.text(), change.text);
      workspace_.edit(document, edit.span, edit.text);
    }
  }
}

void Documents::close(const std::string& uri) {
  const auto closed = open_.extract(uri);
  if (!closed) return;
  workspace_.close(closed.mapped());
  for (const auto& [other_uri, other] : open_) {
    if (other.path == closed.mapped().path) learn_spelling(other.path, other_uri);
  }
}

void Documents::set_drafts(const std::set<std::string>& uris) {
  auto& drafts = drafts_.emplace();
  for (const std::string& uri : uris) drafts.insert(as_returned(uri));
  for (auto& [uri, document] : open_) workspace_.set_draft(document, drafts.contains(uri));
}

std::optional<std::string> Documents::path_of(const std::string& uri) const {
  if (const auto document = open_.find(uri); document != open_.end()) return document->second.path;
  const auto written = written_path(uri);
  if (!written) return std::nullopt;
  // A file that is itself a link keeps its own name, which decides what it is in its package.
  return join_path(real_path(workspace_.files(), parent_path(*written)), after_last(*written, '/'));
}

std::string Documents::uri_of(const std::string& path) const {
  for (std::string_view known = path; !known.empty(); known = before_last(known, '/')) {
    const auto spelling = spellings_.find(known);
    if (spelling == spellings_.end()) continue;
    return as_returned(known == path
                           ? spelling->second
                           : lsp::child_uri(spelling->second, std::string_view(path).substr(known.size() + 1)));
  }
  return as_returned(lsp::uri_of_path(path));
}

std::string Documents::as_returned(std::string uri) const {
  if (!is_among("opengddPlainUris", client_.supports.experimental)) return uri;
  return lsp::with_plain_letters(uri);
}

std::optional<std::int64_t> Documents::version_of(const std::string& uri) const {
  const auto document = open_.find(uri);
  return document == open_.end() ? std::nullopt : std::optional(document->second.version);
}

bool Documents::take_respelling() { return std::exchange(has_respelling_, false); }

void Documents::learn_spelling(const std::string& path, const std::string& uri) {
  if (uri_of(path) == uri) return;
  spellings_[path] = uri;
  has_respelling_ = true;
}

std::optional<Target> Documents::find(const std::string& uri) const {
  const auto path = path_of(uri);
  PackageFolder* folder = path ? workspace_.package_of(*path) : nullptr;
  const File* file =
      folder == nullptr ? nullptr : folder->package().file(path_below(folder->root(), *path).value_or(""));
  return file == nullptr ? std::nullopt : std::optional(Target{*folder, *file});
}

std::size_t Documents::offset_of(const TextBuffer& buffer, lsp::Position position) const {
  return buffer.offset_of({position.line, position.character}, unit());
}

Span Documents::span_of(const TextBuffer& buffer, lsp::Range range) const {
  const std::size_t start = offset_of(buffer, range.start);
  const std::size_t end = range.end == range.start ? start : offset_of(buffer, range.end);
  return {std::min(start, end), std::max(start, end)};
}

lsp::Position Documents::position_of(const TextBuffer& buffer, std::size_t offset) const {
  const LineColumn position = buffer.position_of(offset, unit());
  return {position.line, position.column};
}

lsp::Range Documents::range_of(const TextBuffer& buffer, Span span) const {
  return {position_of(buffer, span.begin), position_of(buffer, span.end)};
}

lsp::Location Documents::location_of(const PackageFolder& folder, const FileSpan& place) const {
  return {uri_of(join_path(folder.root(), place.file->path)), range_of(place.file->buffer, place.span)};
}

Result<> Documents::check_editable(const PackageFolder& folder, const Change& change) const {
  for (const auto& [path, edits] : change.edits) {
    const File& file = *folder.package().file(path);
    // An editor that cannot read a file's letters would lose them in saving the edit.
    const bool is_read_by_editor = folder.has_buffer(path) && !contains(file.text(), "\xEF\xBF\xBD");
    if (file.entry.encoding == Encoding::Unknown && !is_read_by_editor) return not_utf8(path);
  }
  const lsp::ClientCapabilities& supports = client_.supports;
  if ((!change.moves.empty() && !supports.rename_files) || (!change.removals.empty() && !supports.delete_files))
    return Failure{"This would move or delete a file, and this editor does not let the server do that."};
  return {};
}

lsp::WorkspaceEdit Documents::workspace_edit(const PackageFolder& folder, const Change& change) const {
  for (const auto& [path, edits] : change.edits) {
    if (!folder.is_current(path)) throw OutOfDate(folder.root(), path);
  }
  or_error(check_editable(folder, change));
  constexpr const char* kFreeText = "free-text";
  const auto uri = [&](const std::string& path) { return uri_of(join_path(folder.root(), path)); };
  lsp::WorkspaceEdit edit;
  for (const auto& [path, text] : change.new_files) {
    // A client without file operations creates a file when it is sent an edit to it.
    if (client_.supports.create_files) edit.created_uris.push_back(uri(path));
    edit.documents.push_back({uri(path), std::nullopt, {{{}, text}}});
  }
  for (const auto& [path, edits] : change.edits) {
    auto& document = edit.documents.emplace_back();
    document.uri = uri(path);
    document.version = version_of(document.uri);
    const TextBuffer& buffer = folder.package().file(path)->buffer;
    for (const TextEdit& each : edits) {
      const bool is_asked = client_.supports.change_annotations && change.doubtful.contains({path, each.span});
      document.edits.push_back({range_of(buffer, each.span), each.text, is_asked ? kFreeText : ""});
      if (is_asked) edit.confirmations = {{kFreeText, "In free text", "These words may mean something else."}};
    }
  }
  const auto expected_uri = [&](const std::string& path) {
    workspace_.expect_change(join_path(folder.root(), path));
    return uri(path);
  };
  for (const auto& [from, to] : change.moves) edit.renames.push_back({expected_uri(from), expected_uri(to)});
  for (const std::string& path : change.removals) edit.deleted_uris.push_back(expected_uri(path));
  edit.uses_document_changes = client_.supports.document_changes || !edit.created_uris.empty() ||
                               !edit.renames.empty() || !edit.deleted_uris.empty();
  return edit;
}

}  // namespace opengdd
