#pragma once

#include <array>
#include <deque>
#include <map>
#include <set>
#include <unordered_map>

#include "core/index/file.hpp"
#include "core/index/name_list.hpp"
#include "core/index/symbol.hpp"

namespace opengdd {

/// The symbols of one package, and which check declared, used or read each. All invalidation happens here.
class Graph {
 public:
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
  struct Key {
    const AnyKind* kind;
    std::string_view name;
    bool operator==(const Key&) const = default;
  };
  struct KeyHash {
    std::size_t operator()(const Key& key) const;
  };

  void wake(const Symbol& symbol, Aspect aspect);
  void release(Symbol& symbol);
  void presence_changed(Symbol& symbol);
  void compare_declarations(const std::vector<Declaration>& before, const std::vector<Declaration>& after);
  void attach(Task& task, Results& results);
  void detach(Results& results);

  /// Each key's name points into its symbol.
  std::unordered_map<Key, std::unique_ptr<Symbol>, KeyHash> symbols_;
  std::map<const AnyKind*, NameList> names_;
  std::array<std::deque<Task*>, kStageCount> queues_;
  std::vector<Symbol*> released_;
  std::set<std::string> changed_files_;
};

}  // namespace opengdd
