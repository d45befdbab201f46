#include "server/lsp/publisher.hpp"

#include "core/index/paths.hpp"
#include "core/language/editor_findings.hpp"
#include "core/language/verdict.hpp"
#include "core/text/strings.hpp"
#include "server/lsp/requests.hpp"
#include "server/workspace/paths.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostDiagnostics = 1000;
constexpr std::size_t kMostRelated = 100;
constexpr std::string_view kDiagnosticSource = "opengdd";

lsp::Diagnostic::Severity lsp_severity(Severity severity) {
  switch (severity) {
    case Severity::Error: return lsp::Diagnostic::Severity::Error;
    case Severity::Warning: return lsp::Diagnostic::Severity::Warning;
    case Severity::Safety:
    case Severity::Advice: return lsp::Diagnostic::Severity::Information;
    default: return lsp::Diagnostic::Severity::Hint;
  }
}

/// Keeps the gravest, in the order of the text, and returns how many it dropped.
std::size_t keep_most_important(std::vector<const Finding*>& findings) {
  if (findings.size() <= kMostDiagnostics) return 0;
  const std::size_t dropped = findings.size() - kMostDiagnostics;
  std::stable_sort(findings.begin(), findings.end(),
                   [](const Finding* a, const Finding* b) { return a->severity < b->severity; });
  findings.resize(kMostDiagnostics);
  return dropped;
}

}  // namespace

void Publisher::publish(const PackageFolder& folder, const std::set<std::string>& changed) {
  PackageState& state = packages_[folder.root()];
  std::set<std::string> paths = changed;
  for (const std::string& path : changed) {
    const File* file = folder.package().file(path);
    const bool was_faulty = state.faulty_folders.erase(path) > 0;
    const bool is_faulty = file != nullptr && file->entry.is_folder() && !file->findings.empty();
    if (is_faulty) state.faulty_folders.insert(path);
    if (was_faulty || is_faulty) paths.emplace(kManifestFile);
  }
  for (const auto& [path, published] : state.files) {
    if (std::ranges::any_of(published.related_paths, [&](const std::string& other) { return changed.contains(other); }))
      paths.insert(path);
  }
  // Files that still have diagnostics go first, so that the package never looks clean in passing.
  std::vector<std::string> cleared;
  for (const std::string& path : paths) {
    Published fresh = render(folder, state, path);
    if (fresh.diagnostics.empty()) {
      cleared.push_back(path);
    } else {
      replace(state, path, std::move(fresh));
    }
  }
  for (const std::string& path : cleared) replace(state, path, {});
  send_status(folder.root(), state, &folder);
  send_data_changed(folder.root());
}

void Publisher::publish_changes() {
  for (const auto& [root, folder] : workspace_.packages()) {
    const auto changed = folder->package().take_changed_files();
    if (changed.empty()) continue;
    publish(*folder, changed);
    change_log_.note(root, changed);
  }
  send_repeats();
}

void Publisher::publish_all() {
  for (auto package = packages_.begin(); package != packages_.end();) {
    auto& [root, state] = *package;
    const bool is_gone = !workspace_.packages().contains(root);
    if (is_gone) {
      while (!state.files.empty()) replace(state, std::string(state.files.begin()->first), {});
      send_status(root, state, nullptr);
      send_data_changed(root);
    }
    package = is_gone ? packages_.erase(package) : std::next(package);
  }
  for (const auto& [root, folder] : workspace_.packages()) {
    std::set<std::string> paths = folder->package().take_changed_files();
    for (const auto& [path, published] : packages_[root].files) paths.insert(path);
    for (const auto& [path, file] : folder->package().files()) {
      if (!file->findings.empty()) paths.insert(path);
    }
    paths.insert(packages_[root].faulty_folders.begin(), packages_[root].faulty_folders.end());
    publish(*folder, paths);
  }
  change_log_.forget_all();
  send_repeats();
}

void Publisher::answers_changed(const PackageFolder& folder) {
  change_log_.forget_all();
  publish(folder, {});
}

void Publisher::document_changed(const std::string& uri) {
  if (versioned_.erase(uri) > 0) repeats_[uri] = Repeat::EvenIfNone;
}

void Publisher::send_repeats() {
  for (const auto& [uri, repeat] : std::exchange(repeats_, {})) {
    const auto path = documents_.path_of(uri);
    const PackageFolder* folder = path ? workspace_.package_of(*path) : nullptr;
    std::vector<lsp::Diagnostic> diagnostics;
    if (folder != nullptr) {
      const auto& files = packages_[folder->root()].files;
      const auto published = files.find(std::string(path_below(folder->root(), *path).value_or("")));
      if (published != files.end() && published->second.uri == uri) diagnostics = published->second.diagnostics;
    }
    if (diagnostics.empty() && repeat == Repeat::IfAny) continue;
    client_.notify("textDocument/publishDiagnostics", {{"uri", uri}, {"diagnostics", diagnostics}});
  }
}

bool Publisher::is_shown(const Finding& finding) const {
  if (finding.severity == Severity::Safety) return settings_.safety_notices;
  return !is_advice(finding.severity) || !settings_.disabled_advice.contains(info_of(finding.code).id);
}

lsp::Diagnostic Publisher::diagnostic_of(const PackageFolder& folder, const Finding& finding) const {
  lsp::Diagnostic diagnostic;
  const TextBuffer& buffer = finding.place.file().buffer;
  // A finding about a whole file marks its first line, since an empty range is easy to miss.
  const bool is_about_file = finding.place.in_file() == Span();
  diagnostic.range = documents_.range_of(buffer, is_about_file ? buffer.line_span(0) : finding.place.in_file());
  diagnostic.severity = lsp_severity(finding.severity);
  diagnostic.code = info_of(finding.code).id;
  diagnostic.source = kDiagnosticSource;
  diagnostic.message = finding.message;
  diagnostic.is_unnecessary = finding.severity == Severity::Faint && client_.supports.unnecessary_tag;
  if (client_.supports.diagnostic_data) diagnostic.data = finding.data;
  if (!client_.supports.related_information) return diagnostic;
  for (const Note& note : std::span(finding.notes).first(std::min(finding.notes.size(), kMostRelated))) {
    diagnostic.related.push_back({documents_.location_of(folder, FileSpan::of(note.place)), note.message});
  }
  return diagnostic;
}

Publisher::Published Publisher::render(const PackageFolder& folder, const PackageState& state,
                                       const std::string& path) const {
  std::vector<const Finding*> findings;
  const File* file = folder.package().file(path);
  if (file != nullptr && !file->entry.is_folder()) findings = editor_findings(*file);
  if (path == kManifestFile) {
    for (const std::string& faulty : state.faulty_folders) {
      for (const Finding* finding : editor_findings(*folder.package().file(faulty))) findings.push_back(finding);
    }
  }
  std::erase_if(findings, [&](const Finding* finding) { return !is_shown(*finding); });
  Published published;
  if (findings.empty()) return published;
  // A package inside this one speaks for its own files.
  const std::string full_path = join_path(folder.root(), path);
  if (workspace_.package_of(full_path) != &folder) return published;

  published.uri = documents_.uri_of(full_path);
  for (const Finding* finding : findings) {
    if (!belongs_to_package(*finding)) continue;
    published.errors += finding->severity == Severity::Error ? 1 : 0;
    published.warnings += finding->severity == Severity::Warning ? 1 : 0;
  }
  const std::size_t dropped = keep_most_important(findings);
  for (const Finding* finding : findings) {
    published.diagnostics.push_back(diagnostic_of(folder, *finding));
    for (const Note& note : finding->notes) {
      if (&note.place.file() != file) published.related_paths.insert(note.place.file().path);
    }
  }
  if (dropped > 0) {
    published.diagnostics.push_back(
        {.severity = lsp::Diagnostic::Severity::Information,
         .code = info_of(Code::AdviceMoreFindings).id,
         .source = kDiagnosticSource,
         .message =
             fmt::format("This file has {} more findings than the {} shown. `opengdd-lsp validate` lists them all.",
                         dropped, kMostDiagnostics)});
  }
  return published;
}

void Publisher::replace(PackageState& state, const std::string& path, Published fresh) {
  const auto old = state.files.extract(path);
  const bool keeps_uri = old && old.mapped().uri == fresh.uri;
  if (old && !keeps_uri) send(old.mapped().uri, {});
  if (fresh.diagnostics.empty()) return;
  if (!keeps_uri || old.mapped().diagnostics != fresh.diagnostics) send(fresh.uri, fresh.diagnostics);
  state.files.emplace(path, std::move(fresh));
}

void Publisher::send(const std::string& uri, const std::vector<lsp::Diagnostic>& diagnostics) {
  repeats_.erase(uri);
  lsp::Json params;
  params["uri"] = uri;
  params["diagnostics"] = diagnostics;
  if (const auto version = documents_.version_of(uri); version && client_.supports.diagnostic_versions) {
    params["version"] = *version;
    versioned_.insert(uri);
  }
  client_.notify("textDocument/publishDiagnostics", std::move(params));
}

void Publisher::send_status(const std::string& root, PackageState& state, const PackageFolder* folder) const {
  if (!is_among("opengddStatus", client_.supports.experimental)) return;
  std::size_t errors = 0;
  std::size_t warnings = 0;
  for (const auto& [path, published] : state.files) {
    errors += published.errors;
    warnings += published.warnings;
  }
  const bool is_gone = folder == nullptr;
  const TypedPairs answers = is_gone ? TypedPairs() : answers_in_force(folder->shown());
  const std::tuple status(errors, warnings, answers);
  if (std::exchange(state.status, status) == status && !is_gone) return;
  const auto verdict = is_gone ? std::nullopt : std::optional(verdict_of(errors, warnings));
  client_.notify(api::kStatus, {documents_.uri_of(root), verdict, errors, warnings, {answers.begin(), answers.end()}});
}

void Publisher::send_data_changed(const std::string& root) const {
  if (is_among("opengddDataChanged", client_.supports.experimental))
    client_.notify(api::kDataChanged, {documents_.uri_of(root)});
}

}  // namespace opengdd
