#pragma once

#include <algorithm>
#include <span>
#include <string>

#include "core/index/declaration.hpp"
#include "core/index/file.hpp"
#include "core/syntax/json_tables.hpp"

namespace opengdd {

/// One of a symbol's declarations.
template <typename Fact>
class Declared {
 public:
  explicit Declared(const Declaration& declaration) : declaration_(&declaration) {}

  const Fact& operator*() const { return static_cast<const FactOf<Fact>&>(*declaration_->fact).value; }
  const Fact* operator->() const { return &**this; }
  const std::string& path() const { return declaration_->task->piece->file->path; }
  bool is_in(const JsonPart& part) const { return declaration_->task->piece->json.get() == &part; }

 private:
  friend class Check;
  friend class View;

  const Declaration* declaration_;
};

/// Declarations of one symbol, by file name and then by place. It copies nothing, so only a loop over it costs their
/// number.
template <typename Fact>
class Declarations {
 public:
  class Iterator {
   public:
    using value_type = Declared<Fact>;
    using difference_type = std::ptrdiff_t;

    Iterator() = default;
    explicit Iterator(Declaration* const* place) : place_(place) {}
    Declared<Fact> operator*() const { return Declared<Fact>(**place_); }
    Iterator& operator++() {
      ++place_;
      return *this;
    }
    Iterator operator++(int) { return Iterator(place_++); }
    bool operator==(const Iterator&) const = default;

   private:
    Declaration* const* place_ = nullptr;
  };

  explicit Declarations(std::span<Declaration* const> declarations) : declarations_(declarations) {}

  Iterator begin() const { return Iterator(declarations_.data()); }
  Iterator end() const { return Iterator(declarations_.data() + size()); }
  bool empty() const { return declarations_.empty(); }
  std::size_t size() const { return declarations_.size(); }
  Declared<Fact> operator[](std::size_t index) const { return Declared<Fact>(*declarations_[index]); }
  Declared<Fact> front() const { return (*this)[0]; }
  Declared<Fact> back() const { return (*this)[size() - 1]; }

  Declarations first(std::size_t most) const { return Declarations(declarations_.first(std::min(most, size()))); }
  Declarations without_first(std::size_t count) const { return Declarations(declarations_.subspan(count)); }

  /// Those at the front that satisfy `accepts`. None after them may.
  template <typename Predicate>
  Declarations leading(Predicate accepts) const {
    const auto end = std::ranges::partition_point(
        declarations_, [&](const Declaration* each) { return accepts(Declared<Fact>(*each)); });
    return Declarations({declarations_.begin(), end});
  }

  Declarations in_file(std::string_view path) const {
    const std::size_t earlier = leading([&](const Declared<Fact>& each) { return each.path() < path; }).size();
    return without_first(earlier).leading([&](const Declared<Fact>& each) { return each.path() == path; });
  }

 private:
  std::span<Declaration* const> declarations_;
};

}  // namespace opengdd
