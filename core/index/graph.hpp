#pragma once

#include <tsl/robin_set.h>

#include <array>
#include <deque>
#include <map>
#include <set>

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
  /// The waiting task of the earliest stage, or null.
  Task* take_task();
  /// Replaces the task's results, emptying `fresh`, and queues the readers of whatever differs.
  void commit(Task& task, Results& fresh);
  /// Takes back all that the task produced. It must stay in memory until the queue has been emptied.
  void retire(Task& task);
  /// Queues the readers of a symbol that stands for something outside the graph, such as a file's text.
  void announce(const AnyKind& kind, std::string_view name);
  void drop_unused_symbols();

  /// The paths of the files whose findings have changed. The caller empties it.
  std::set<std::string>& changed_files() { return changed_files_; }

 private:
  using Key = std::pair<const AnyKind*, std::string_view>;
  /// Hashes and compares a symbol by its key, so that it can be looked up without being made.
  struct ByKey {
    using is_transparent = void;

    static Key key_of(const std::unique_ptr<Symbol>& symbol) { return {symbol->kind, symbol->name}; }
    std::size_t operator()(const Key& key) const;
    std::size_t operator()(const std::unique_ptr<Symbol>& symbol) const { return (*this)(key_of(symbol)); }
    bool operator()(const std::unique_ptr<Symbol>& symbol, const Key& key) const { return key_of(symbol) == key; }
    bool operator()(const std::unique_ptr<Symbol>& a, const std::unique_ptr<Symbol>& b) const {
      return (*this)(a, key_of(b));
    }
  };

  void wake(const Symbol& symbol, Aspect aspect);
  void release(Symbol& symbol);
  void presence_changed(Symbol& symbol);
  void compare_declarations(const std::vector<Declaration>& before, const std::vector<Declaration>& after);
  void attach(Task& task, Results& results);
  void detach(Results& results);

  /// Flat, with the hashes stored: cache misses here are the largest part of a first load.
  tsl::robin_set<std::unique_ptr<Symbol>, ByKey, ByKey, std::allocator<std::unique_ptr<Symbol>>, true> symbols_;
  std::map<const AnyKind*, NameList> names_;
  std::array<std::deque<Task*>, kStageCount> queues_;
  std::vector<Symbol*> released_;
  std::set<std::string> changed_files_;
};

}  // namespace opengdd
