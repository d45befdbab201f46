#include "core/index/graph.hpp"

#include <utility>

namespace opengdd {
namespace {

std::span<Declaration> declarations_in(const KeptResults::Pointer& results) {
  return results ? results->declarations() : std::span<Declaration>();
}

std::uint32_t& use_count(const Reference& reference) {
  return reference.symbol->use_counts.at(static_cast<std::size_t>(reference.use));
}

Task* take_first_live(std::deque<Task*>& queue) {
  while (!queue.empty()) {
    Task* task = queue.front();
    queue.pop_front();
    task->is_queued = false;
    if (!task->is_retired) return task;
  }
  return nullptr;
}

}  // namespace

Graph::Graph() { symbols_.max_load_factor(0.8F); }

std::size_t Graph::HashByKey::operator()(const Key& key) const {
  return std::hash<std::string_view>()(key.second) ^ std::hash<const AnyKind*>()(key.first);
}

const Symbol* Graph::find(const AnyKind& kind, std::string_view name) const {
  const auto found = symbols_.find(Key(&kind, name));
  return found == symbols_.end() ? nullptr : found->get();
}

Symbol& Graph::intern(const AnyKind& kind, std::string_view name) {
  if (const auto found = symbols_.find(Key(&kind, name)); found != symbols_.end()) return **found;
  auto symbol = std::make_unique<Symbol>();
  symbol->kind = &kind;
  symbol->name = std::string(name);
  return **symbols_.insert(std::move(symbol)).first;
}

NameList& Graph::Names::all() {
  for (const std::string_view name : std::exchange(waiting, {})) sorted.insert(name);
  return sorted;
}

const NameList& Graph::names(const AnyKind& kind) const { return names_[&kind].all(); }

void Graph::enqueue(Task& task) {
  if (!std::exchange(task.is_queued, true)) queues_.at(static_cast<std::size_t>(task.pass->stage)).push_back(&task);
}

Task* Graph::take_task(Stage last) {
  for (auto& queue : std::span(queues_).first(static_cast<std::size_t>(last) + 1)) {
    if (Task* task = take_first_live(queue)) return task;
  }
  return nullptr;
}

void Graph::postpone_advice() {
  std::deque<Task*>& waiting = queues_.back();
  for (; !waiting.empty(); waiting.pop_front()) {
    Results none;
    if (waiting.front()->results) commit(*waiting.front(), none);
    postponed_.push_back(waiting.front());
  }
  if (std::exchange(has_retired_waiting_task_, false)) {
    std::erase_if(postponed_, [](const Task* task) { return task->is_retired; });
  }
}

void Graph::postpone(Task& task) {
  if (!std::exchange(task.is_queued, true)) postponed_.push_back(&task);
}

Task* Graph::take_postponed_advice() { return take_first_live(postponed_); }

void Graph::commit(Task& task, Results& fresh) {
  const KeptResults::Pointer old = std::exchange(task.results, KeptResults::take(fresh));
  if (old) {
    for (Read& read : old->reads()) read.unlink();
  }
  // The new results go in before the old come out, so a name that both hold never seems to vanish.
  if (task.results) attach(task, *task.results);
  compare_declarations(declarations_in(old), declarations_in(task.results));
  if (old) detach(*old);
}

void Graph::retire(Task& task) {
  for (const Declaration& declaration : declarations_in(task.results)) declaration.symbol->declarations.forget_order();
  Results none;
  commit(task, none);
  task.is_retired = true;
  has_retired_waiting_task_ = has_retired_waiting_task_ || task.is_queued;
}

void Graph::announce(const AnyKind& kind, std::string_view name) { wake(kind, name, Aspect::Facts); }

void Graph::drop_unused_symbols() {
  for (Symbol* symbol : std::exchange(released_, {})) {
    symbol->may_be_unused = false;
    if (symbol->declarations.empty() && symbol->references.empty() && symbol->detail_reads.empty() &&
        symbol->other_reads.empty()) {
      symbols_.erase(symbols_.find(Key(symbol->kind, symbol->name)));
    }
  }
}

/// A read wakes its task once and is then spent, so that many changes to one symbol do not each visit every reader.
void Graph::wake(Symbol& symbol, Aspect aspect) {
  const Chain<Read>& reads = symbol.reads_of(aspect);
  for (auto next = reads.begin(); next != reads.end();) {
    Read& read = *next;
    ++next;
    if (read.aspect != aspect) continue;
    read.unlink();
    enqueue(*read.task);
  }
}

void Graph::wake(const AnyKind& kind, std::string_view name, Aspect aspect) {
  if (const auto found = symbols_.find(Key(&kind, name)); found != symbols_.end()) wake(**found, aspect);
}

void Graph::release(Symbol& symbol) {
  if (!std::exchange(symbol.may_be_unused, true)) released_.push_back(&symbol);
}

void Graph::fact_changed(Symbol& symbol) {
  wake(symbol, Aspect::Facts);
  has_data_change_ = has_data_change_ || symbol.kind->is_data;
}

void Graph::presence_changed(Symbol& symbol) {
  wake(symbol, Aspect::Presence);
  if (!symbol.kind->is_name()) return;
  if (symbol.declarations.empty()) {
    names_[symbol.kind].all().erase(symbol.name);
  } else {
    names_[symbol.kind].waiting.emplace_back(symbol.name);
  }
  wake(*symbol.kind, "", Aspect::NamesOfKind);
}

/// Pairs the two lists from both ends. What is left in the middle has come or gone.
void Graph::compare_declarations(std::span<Declaration> gone, std::span<Declaration> come) {
  const auto pairs_up = [&](Declaration& old, Declaration& fresh) {
    if (old.symbol != fresh.symbol) return false;
    if (old.fact && !old.fact->equals(*fresh.fact)) {
      fact_changed(*old.symbol);
    } else if (old.symbol->kind->is_data) {
      std::swap(old.fact, fresh.fact);
    }
    if (old.span != fresh.span) wake(*old.symbol, Aspect::Places);
    return true;
  };
  while (!gone.empty() && !come.empty() && pairs_up(gone.front(), come.front())) {
    gone = gone.subspan(1);
    come = come.subspan(1);
  }
  while (!gone.empty() && !come.empty() && pairs_up(gone.back(), come.back())) {
    gone = gone.first(gone.size() - 1);
    come = come.first(come.size() - 1);
  }
  for (const auto& unpaired : {gone, come}) {
    for (const Declaration& declaration : unpaired) {
      fact_changed(*declaration.symbol);
      wake(*declaration.symbol, Aspect::Places);
    }
  }
}

void Graph::attach(Task& task, KeptResults& results) {
  for (Read& read : results.reads()) {
    read.task = &task;
    read.symbol->reads_of(read.aspect).add(read);
  }
  for (Declaration& declaration : results.declarations()) {
    declaration.task = &task;
    const bool is_first = declaration.symbol->declarations.empty();
    declaration.symbol->declarations.add(declaration);

    if (is_first) presence_changed(*declaration.symbol);
  }
  for (Reference& reference : results.references()) {
    reference.task = &task;
    reference.symbol->references.add(reference);
    if (++use_count(reference) == 1) wake(*reference.symbol, Aspect::Uses);
  }
  for (Finding& finding : results.findings()) {
    finding.place.piece->file->findings.add(finding);
    changed_files_.insert(finding.place.file().path);
  }
}

void Graph::detach(KeptResults& results) {
  for (const Read& read : results.reads()) release(*read.symbol);
  for (Declaration& declaration : results.declarations()) {
    declaration.symbol->declarations.remove(declaration);
    if (declaration.symbol->declarations.empty()) presence_changed(*declaration.symbol);
    release(*declaration.symbol);
  }
  for (Reference& reference : results.references()) {
    reference.unlink();
    if (--use_count(reference) == 0) wake(*reference.symbol, Aspect::Uses);
    release(*reference.symbol);
  }
  for (const Finding& finding : results.findings()) changed_files_.insert(finding.place.file().path);
}

}  // namespace opengdd
