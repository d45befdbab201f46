#pragma once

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

  ChainLink* next_ = nullptr;
  ChainLink** incoming_ = nullptr;
};

/// An unordered list of items that live elsewhere. Adding and removing take constant time and no allocation,
/// which keeps an edit cheap even when it touches a name that thousands of checks read.
template <typename Item>
class Chain {
 public:
  class Iterator {
   public:
    explicit Iterator(ChainLink<Item>* link) : link_(link) {}
    Item& operator*() const { return static_cast<Item&>(*link_); }
    void operator++() { link_ = link_->next_; }
    bool operator==(const Iterator&) const = default;

   private:
    ChainLink<Item>* link_;
  };

  Chain() = default;
  Chain(const Chain&) = delete;
  Chain& operator=(const Chain&) = delete;
  ~Chain() {
    while (first_ != nullptr) first_->unlink();
  }

  bool empty() const { return first_ == nullptr; }
  Iterator begin() const { return Iterator(first_); }
  Iterator end() const { return Iterator(nullptr); }

  void add(ChainLink<Item>& link) {
    link.next_ = first_;
    link.incoming_ = &first_;
    if (first_ != nullptr) first_->incoming_ = &link.next_;
    first_ = &link;
  }

 private:
  ChainLink<Item>* first_ = nullptr;
};

}  // namespace opengdd
