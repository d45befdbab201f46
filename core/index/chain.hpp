#pragma once

#include <span>

namespace opengdd {

template <typename Item>
class Chain;

/// The base of an item that can be in one Chain. It leaves the chain when destroyed, and a copy is in none.
template <typename Item>
class ChainLink {
 public:
  ChainLink() = default;
  ChainLink(const ChainLink& /*other*/) noexcept {}
  ChainLink& operator=(const ChainLink&) = delete;
  ~ChainLink() { unlink(); }

  void unlink() {
    if (incoming_ == nullptr) return;
    *incoming_ = next_;
    if (next_ != nullptr) next_->incoming_ = incoming_;
    incoming_ = nullptr;
    next_ = nullptr;
  }

 private:
  friend class Chain<Item>;

  Item* next_ = nullptr;
  Item** incoming_ = nullptr;
};

/// An unordered list of items that live elsewhere. Adding and removing take constant time and no allocation,
/// which keeps an edit cheap even when it touches a name that thousands of checks read.
template <typename Item>
class Chain {
 public:
  class Iterator {
   public:
    explicit Iterator(Item* item) : item_(item) {}
    Item& operator*() const { return *item_; }
    void operator++() { item_ = item_->next_; }
    bool operator==(const Iterator&) const = default;

   private:
    Item* item_;
  };

  Chain() = default;
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;
  ~Chain() {
    while (first_ != nullptr) first_->unlink();
  }

  bool empty() const { return first_ == nullptr; }
  bool has_several() const { return first_ != nullptr && first_->next_ != nullptr; }
  /// The first item, or nothing.
  std::span<Item* const> head() const { return {&first_, empty() ? 0U : 1U}; }
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(nullptr); }

  void add(Item& item) {
    item.next_ = first_;
    item.incoming_ = &first_;
    if (first_ != nullptr) first_->incoming_ = &item.next_;
    first_ = &item;
  }

 private:
  Item* first_ = nullptr;
};

}  // namespace opengdd
