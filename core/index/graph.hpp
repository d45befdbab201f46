#pragma once

#include <tsl/robin_set.h>

#include <array>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "core/index/file.hpp"
#include "core/index/name_list.hpp"
#include "core/index/symbol.hpp"

namespace opengdd {

/// The symbols of one package, and which check declared, used or read each. All invalidation happens here.
class Graph {
 public:
  Graph();

  const Symbol* find(const AnyKind& kind, std::string_view name) const;
  Symbol& intern(const AnyKind& kind, std::string_view name);
  const NameList& names(const AnyKind& kind) const;
  std::size_t symbol_count() const { return symbols_.size(); }

  void enqueue(Task& task);
  /// The waiting task of the earliest stage up to `last`, or null.
  Task* take_task(Stage last);
  /// Postponed or not.
  std::size_t waiting_advice() const { return queues_.back().size() + postponed_.size(); }
  /// Sets the waiting tasks of Stage::Advise aside, and takes back what they said, since it may no longer be true.
  void postpone_advice();
  /// For a task of Stage::Advise that has just run, and has more to do.
  void postpone(Task& task);
  bool has_postponed_advice() const { return !postponed_.empty(); }
  Task* take_postponed_advice();
  /// Replaces the task's results, emptying `fresh`, and queues the readers of whatever differs.
  void commit(Task& task, Results& fresh);
  /// Takes back all that the task produced. It must stay in memory until advice has next been postponed.
  void retire(Task& task);
  /// Queues the readers of a symbol that stands for something outside the graph, such as a file's text.
  void announce(const AnyKind& kind, std::string_view name);
  void drop_unused_symbols();

  /// Whether a fact of a kind that `is_data` has changed since the last call.
  bool take_data_change() { return std::exchange(has_data_change_, false); }

  /// The paths of the files whose findings have changed. The caller empties it.
  std::set<std::string>& changed_files() { return changed_files_; }

 private:
  using Key = std::pair<const AnyKind*, std::string_view>;
  using Owned = std::unique_ptr<Symbol>;

  // Both take a key too, so that a symbol can be looked up without being made.
  struct HashByKey {
    std::size_t operator()(const Key& key) const;
    std::size_t operator()(const Owned& symbol) const { return (*this)(Key(symbol->kind, symbol->name)); }
  };
  struct EqualByKey {
    using is_transparent = void;

    bool operator()(const Owned& symbol, const Key& key) const { return Key(symbol->kind, symbol->name) == key; }
    bool operator()(const Owned& a, const Owned& b) const { return (*this)(a, Key(b->kind, b->name)); }
  };

  /// Names are sorted in only when their kind's list is needed, which for most kinds is never in a `validate`.
  struct Names {
    NameList sorted;
    std::vector<std::string_view> waiting;

    NameList& all();
  };

  void wake(Symbol& symbol, Aspect aspect);
  void wake(const AnyKind& kind, std::string_view name, Aspect aspect);
  void release(Symbol& symbol);
  void fact_changed(Symbol& symbol);
  void presence_changed(Symbol& symbol);
  void compare_declarations(std::span<Declaration> gone, std::span<Declaration> come);
  void attach(Task& task, KeptResults& results);
  void detach(KeptResults& results);

  /// Flat, with the hashes stored: cache misses here are the largest part of a first load.
  tsl::robin_set<Owned, HashByKey, EqualByKey, std::allocator<Owned>, true> symbols_;
  mutable std::map<const AnyKind*, Names> names_;
  std::array<std::deque<Task*>, kStageCount> queues_;
  std::deque<Task*> postponed_;
  bool has_retired_waiting_task_ = false;
  bool has_data_change_ = false;
  std::vector<Symbol*> released_;
  std::set<std::string> changed_files_;
};

}  // namespace opengdd
