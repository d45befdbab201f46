#include <string>

#include "server/lsp/handlers.hpp"
#include "server/lsp/requests.hpp"

namespace opengdd {

// How the server hears of documents, files and folders.
namespace {

void reread(const Services& services, const std::string& uri) {
  if (const auto path = services.documents.path_of(uri)) services.workspace.disk_changed(*path);
}

void add_documents(const Services& services, lsp::Json& capabilities) {
  constexpr int kIncremental = 2;
  capabilities["textDocumentSync"] = {
      {"openClose", true}, {"change", kIncremental}, {"save", {{"includeText", false}}}};
  lsp::Dispatcher& dispatcher = services.dispatcher;
  dispatcher.on_notification<lsp::DidOpenParams>("textDocument/didOpen", [&](lsp::DidOpenParams params) {
    params.uri = services.documents.as_returned(params.uri);
    services.publisher.document_opened(params.uri);
    services.documents.open(std::move(params));
  });
  dispatcher.on_notification<lsp::DidChangeParams>("textDocument/didChange", [&](lsp::DidChangeParams params) {
    params.uri = services.documents.as_returned(params.uri);
    services.publisher.document_changed(params.uri);
    services.documents.change(params);
  });
  dispatcher.on_notification<lsp::DocumentParams>("textDocument/didClose", [&](const auto& params) {
    services.documents.close(services.documents.as_returned(params.uri));
  });
  dispatcher.on_notification<lsp::DocumentParams>("textDocument/didSave",
                                                  [&](const auto& params) { reread(services, params.uri); });
  capabilities["experimental"]["opengddDrafts"] = true;
  dispatcher.on_notification<api::Drafts>(
      api::kDrafts.method, [&](const api::Drafts& params) { services.documents.set_drafts(params.uris); });
}

void add_files(const Services& services, lsp::Json& capabilities) {
  capabilities["workspace"]["workspaceFolders"] = {{"supported", true}, {"changeNotifications", true}};
  lsp::Dispatcher& dispatcher = services.dispatcher;
  dispatcher.on_notification<lsp::WatchedFilesParams>("workspace/didChangeWatchedFiles", [&](const auto& params) {
    for (const auto& [uri] : params.changes) reread(services, uri);
  });
  dispatcher.on_notification<lsp::RenameFilesParams>("workspace/didRenameFiles", [&](const auto& params) {
    for (const auto& file : params.files) {
      if (const auto path = services.documents.path_of(file.old_uri)) services.workspace.moved_away(*path);
      reread(services, file.new_uri);
    }
  });
  dispatcher.on_notification<lsp::FolderChangeParams>("workspace/didChangeWorkspaceFolders", [&](const auto& params) {
    for (const auto& [uri] : params.removed) services.documents.remove_folder(uri);
    for (const auto& [uri] : params.added) services.documents.add_folder(uri);
  });
  capabilities["experimental"]["opengddPackages"] = true;
  dispatcher.on_request<lsp::Json>(api::kPackages.method, [&](const lsp::Json& /*params*/) {
    std::vector<std::string> uris;
    for (const auto& [root, folder] : services.workspace.packages()) uris.push_back(services.documents.uri_of(root));
    return uris;
  });
}

}  // namespace

void add_synchronization(const Services& services, lsp::Json& capabilities) {
  add_documents(services, capabilities);
  add_files(services, capabilities);
}

}  // namespace opengdd
