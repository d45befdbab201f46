#include "core/index/results.hpp"

#include <new>

namespace opengdd {
namespace {

template <typename Item>
std::size_t bytes_for(const std::vector<Item>& items) {
  return items.size() * sizeof(Item);
}

/// `room` is empty, at the place where the items are to go. Returns their count.
template <typename Item>
std::uint32_t move_into(std::span<Item> room, std::vector<Item>& items) {
  const auto count = static_cast<std::uint32_t>(items.size());
  std::uninitialized_move(items.begin(), items.end(), room.data());
  items.clear();
  return count;
}

}  // namespace

KeptResults::Pointer KeptResults::take(Results& fresh) {
  const std::size_t bytes =
      bytes_for(fresh.reads) + bytes_for(fresh.declarations) + bytes_for(fresh.references) + bytes_for(fresh.findings);
  if (bytes == 0) return nullptr;
  Pointer kept(new (::operator new(sizeof(KeptResults) + bytes)) KeptResults);
  kept->reads_ = move_into(kept->reads(), fresh.reads);
  kept->declarations_ = move_into(kept->declarations(), fresh.declarations);
  kept->references_ = move_into(kept->references(), fresh.references);
  kept->findings_ = move_into(kept->findings(), fresh.findings);
  return kept;
}

void KeptResults::Free::operator()(KeptResults* results) const {
  std::ranges::destroy(results->findings());
  std::ranges::destroy(results->references());
  std::ranges::destroy(results->declarations());
  std::ranges::destroy(results->reads());
  ::operator delete(results);
}

}  // namespace opengdd
