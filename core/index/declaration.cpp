#include "core/index/declaration.hpp"

#include <algorithm>

#include "core/index/file.hpp"

namespace opengdd {
namespace {

bool comes_before(const Declaration* a, const Declaration* b) {
  const Piece& first = *a->task->piece;
  const Piece& second = *b->task->piece;
  if (first.file != second.file) return first.file->path < second.file->path;
  // The head shares offset 0 with the first piece, and is the smaller.
  if (&first != &second) return std::pair(first.offset(), first.size) < std::pair(second.offset(), second.size);
  return a->task != b->task ? a->task < b->task : a < b;
}

}  // namespace

Place Declaration::place() const { return {task->piece, span}; }

std::span<Declaration* const> DeclarationList::in_order() const {
  if (!chain_.has_several()) return chain_.head();
  if (!sorted_) {
    sorted_ = std::make_unique<std::vector<Declaration*>>();
    for (Declaration& declaration : chain_) sorted_->push_back(&declaration);
    std::sort(sorted_->begin(), sorted_->end(), comes_before);
  }
  return *sorted_;
}

void DeclarationList::add(Declaration& declaration) {
  chain_.add(declaration);
  if (sorted_) sorted_->insert(std::ranges::upper_bound(*sorted_, &declaration, comes_before), &declaration);
}

void DeclarationList::remove(Declaration& declaration) {
  declaration.unlink();
  if (!sorted_) return;
  const auto found = std::ranges::lower_bound(*sorted_, &declaration, comes_before);
  // Empty pieces can share one place, and then the search may land on a neighbour.
  if (found == sorted_->end() || *found != &declaration) return forget_order();
  sorted_->erase(found);
}

}  // namespace opengdd
