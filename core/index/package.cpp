#include "core/index/package.hpp"

#include <utility>

#include "core/index/check.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

template <typename Visit>
void for_each_task(File& file, Visit visit) {
  for (Task& task : file.head.tasks) visit(task);
  for (const auto& piece : file.pieces) {
    for (Task& task : piece->tasks) visit(task);
  }
}

/// What is derived points into such facts, and running the task replaces them even if they come out equal.
bool holds_data_facts(const Task& task) {
  return task.piece->file->type->layout != Layout::Chapter && task.results && !task.results->declarations().empty();
}

std::size_t steps_allowed(Effort effort, std::size_t waiting_checks) {
  // More than these would not be finished anyway, so the keystroke is spared the attempt.
  constexpr std::size_t kMostChecksInEdit = 256;
  constexpr std::size_t kStepsInEdit = 1'000'000;
  constexpr std::size_t kStepsInSlice = 20'000;
  switch (effort) {
    case Effort::ErrorsOnly: return 0;
    case Effort::OneEdit: return waiting_checks > kMostChecksInEdit ? 0 : kStepsInEdit;
    case Effort::OneSlice: return kStepsInSlice;
    case Effort::Everything: break;
  }
  return SIZE_MAX;
}

}  // namespace

Package::Package(Classifier classifier, CheckOptions options) : classifier_(classifier), options_(options) {
  set_file("", {.type = Entry::Type::Folder});
}

const File* Package::file(std::string_view path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : found->second.get();
}

void Package::set_file(const std::string& path, Entry entry, std::string text) {
  if (const File* old = file(path); old != nullptr && old->entry == entry) {
    if (old->text() == text) return;
    const TextEdit edit = difference(old->text(), text);
    return edit_file(path, edit.span, edit.text);
  }
  remove_file(path);
  File& added = *files_.emplace(path, std::make_unique<File>()).first->second;
  added.path = path;
  added.type = &classifier_(path, entry);
  added.entry = std::move(entry);
  added.buffer = TextBuffer(std::move(text));
  added.head.file = &added;
  start(added.head, added.type->file_passes);
  adopt(added, cut_into_pieces(added));
  announce_entry(path);
  graph_.changed_files().insert(graph_.changed_files().end(), path);
  refuse_if_too_long(added);
}

void Package::edit_file(std::string_view path, Span span, std::string_view replacement) {
  File& edited = *files_.find(path)->second;
  adopt(edited, edit_pieces(edited, span, replacement));
  if (edited.type->layout == Layout::Json || edited.type->layout == Layout::Tables) announce_data();
  graph_.announce(kFileText, path);
  graph_.changed_files().insert(edited.path);
  refuse_if_too_long(edited);
}

void Package::remove_file(std::string_view path) {
  const auto found = files_.find(path);
  if (found == files_.end()) return;
  File& removed = *removed_files_.emplace_back(std::move(found->second));
  files_.erase(found);
  for_each_task(removed, [&](Task& task) { graph_.retire(task); });
  announce_entry(removed.path);
  graph_.changed_files().insert(removed.path);
}

void Package::set_options(CheckOptions options) {
  if (std::exchange(options_, options) == options) return;
  for (const auto& [path, file] : files_) for_each_task(*file, [&](Task& task) { graph_.enqueue(task); });
}

/// Returns the steps that it took.
std::size_t Package::run(Task& task, Results& results) {
  constexpr std::size_t kStepsOfAnyCheck = 100;
  Check check(*this, graph_, *task.piece, results);
  try {
    task.pass->run(check);
    if (const auto sift = task.piece->file->type->sift; sift != nullptr && !results.findings.empty()) sift(check);
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    // Its reads stay, so that it runs again when they change.
    results.findings.clear();
    check.report(Code::InternalError, {}, "This could not be checked, because of a fault in opengdd-lsp: {}",
                 error.what());
  }
  for (Finding& finding : results.findings) {
    finding.message = Explanation{std::move(finding.message), std::exchange(finding.details, {})}.text();
    finding.can_be_postponed = task.pass->stage == Stage::Advise;
  }
  graph_.commit(task, results);
  if (check.is_suspended()) graph_.postpone(task);
  return kStepsOfAnyCheck + check.steps();
}

std::size_t Package::update(Effort effort) {
  std::size_t runs = 0;
  Results results;
  while (Task* task = graph_.take_task(Stage::Survey)) {
    has_unchecked_data_ = has_unchecked_data_ || holds_data_facts(*task);
    run(*task, results);
    ++runs;
  }
  if (graph_.take_data_change()) announce_data();
  if (std::exchange(has_unchecked_data_, false)) derived_.clear();
  const std::size_t allowed = steps_allowed(effort, graph_.waiting_advice());
  for (std::size_t steps = 0; steps < allowed; ++runs) {
    Task* task = graph_.take_task(Stage::Advise);
    if (task == nullptr && effort != Effort::OneEdit) task = graph_.take_postponed_advice();
    if (task == nullptr) break;
    steps += run(*task, results);
  }
  graph_.postpone_advice();
  removed_pieces_.clear();
  removed_files_.clear();
  graph_.drop_unused_symbols();
  return runs;
}

std::set<std::string> Package::take_changed_files() { return std::exchange(graph_.changed_files(), {}); }

bool Package::take_data_changes() { return std::exchange(has_data_changes_, false); }

void Package::start(Piece& piece, const std::vector<Pass>& passes) {
  if (piece.tasks.empty()) {
    piece.tasks.reserve(passes.size());
    for (const Pass& pass : passes) piece.tasks.push_back({.pass = &pass, .piece = &piece});
  }
  for (Task& task : piece.tasks) graph_.enqueue(task);
}

void Package::adopt(const File& file, PieceChanges changes) {
  for (Piece* piece : changes.changed) start(*piece, file.type->piece_passes);
  for (auto& piece : changes.removed) {
    for (Task& task : piece->tasks) graph_.retire(task);
    removed_pieces_.push_back(std::move(piece));
  }
}

void Package::refuse_if_too_long(const File& file) {
  if (file.pieces.size() <= kMostPieces) return;
  Entry entry = file.entry;
  entry.failure = Failure{fmt::format("it has more than {} {}", kMostPieces,
                                      file.type->layout == Layout::Chapter ? "paragraphs" : "entries")};
  set_file(file.path, std::move(entry));
}

void Package::announce_data() {
  has_data_changes_ = true;
  has_unchecked_data_ = true;
  derived_.clear();
  graph_.announce(kAllData, "");
}

void Package::announce_entry(std::string_view path) {
  announce_data();
  graph_.announce(kFileEntry, path);
  graph_.announce(kFileText, path);
  graph_.announce(kFolderListing, before_last(path, '/'));
}

}  // namespace opengdd
