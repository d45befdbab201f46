#pragma once

#include "server/lsp/change_log.hpp"
#include "server/lsp/documents.hpp"
#include "server/lsp/settings.hpp"

namespace opengdd {

/// Sends the diagnostics of each file whose diagnostics have changed, and of no other. After those of a package come
/// its verdict and word of the change, for a client that has asked for them.
class Publisher {
 public:
  Publisher(const Workspace& workspace, const Documents& documents, const Client& client, const Settings& settings)
      : workspace_(workspace), documents_(documents), client_(client), settings_(settings) {}

  void publish_changes();
  /// After a change of settings, spellings or packages, which can affect any file.
  void publish_all();
  /// No finding changes with the chosen answers, but any row of a table may.
  void answers_changed(const PackageFolder& folder);

  /// An editor may keep nothing for a file without a buffer, so this file's diagnostics are sent again.
  void document_opened(const std::string& uri) { repeats_[uri] = Repeat::IfAny; }
  /// An editor may have dropped what was sent for the version before, so that is sent once more, without a version.
  void document_changed(const std::string& uri);

  /// It hears of every file whose text or findings change.
  ChangeLog& change_log() { return change_log_; }

  bool is_shown(const Finding& finding) const;
  lsp::Diagnostic diagnostic_of(const PackageFolder& folder, const Finding& finding) const;

 private:
  struct Published {
    std::string uri;
    std::vector<lsp::Diagnostic> diagnostics;
    /// The other files that its related locations point into.
    std::set<std::string> related_paths;
    std::size_t errors = 0;
    std::size_t warnings = 0;
  };
  struct PackageState {
    std::map<std::string, Published> files;
    /// The folders with findings, which show on the manifest.
    std::set<std::string> faulty_folders;
    /// The errors, the warnings and the answers that were last sent.
    std::optional<std::tuple<std::size_t, std::size_t, TypedPairs>> status;
  };

  enum class Repeat : std::uint8_t { IfAny, EvenIfNone };

  /// `changed` are the package's paths whose text or findings have changed.
  void publish(const PackageFolder& folder, const std::set<std::string>& changed);
  void send_repeats();
  Published render(const PackageFolder& folder, const PackageState& state, const std::string& path) const;
  void replace(PackageState& state, const std::string& path, Published fresh);
  void send(const std::string& uri, const std::vector<lsp::Diagnostic>& diagnostics);
  /// `folder` is null for a package that is gone.
  void send_status(const std::string& root, PackageState& state, const PackageFolder* folder) const;
  void send_data_changed(const std::string& root) const;

  const Workspace& workspace_;
  const Documents& documents_;
  const Client& client_;
  const Settings& settings_;
  std::map<std::string, PackageState> packages_;
  ChangeLog change_log_;
  /// By URI.
  std::map<std::string, Repeat> repeats_;
  /// The URIs whose latest diagnostics carried a version.
  std::set<std::string> versioned_;
};

}  // namespace opengdd
