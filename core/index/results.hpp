#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/index/finding.hpp"
#include "core/index/symbol.hpp"

namespace opengdd {

/// All that one run of a check reads and produces, while it runs.
struct Results {
  std::vector<Read> reads;
  std::vector<Declaration> declarations;
  std::vector<Reference> references;
  std::vector<Finding> findings;
};

/// The same once the check has run. A large package keeps tens of thousands, so each is a single block of memory: this
/// header, and then the items of each kind in turn.
class alignas(void*) KeptResults {
 public:
  struct Free {
    void operator()(KeptResults* results) const;
  };
  using Pointer = std::unique_ptr<KeptResults, Free>;

  /// Empties `fresh`, which keeps its capacity for the next run. Null when it holds nothing.
  static Pointer take(Results& fresh);

  std::span<Read> reads() { return following<Read>(std::span<KeptResults>(this, 1), reads_); }
  std::span<Declaration> declarations() { return following<Declaration>(reads(), declarations_); }
  std::span<Reference> references() { return following<Reference>(declarations(), references_); }
  std::span<Finding> findings() { return following<Finding>(references(), findings_); }

 private:
  template <typename Item, typename Earlier>
  static std::span<Item> following(std::span<Earlier> earlier, std::size_t count) {
    static_assert(alignof(Item) <= alignof(KeptResults) && sizeof(Earlier) % alignof(Item) == 0);
    return {reinterpret_cast<Item*>(earlier.data() + earlier.size()), count};
  }

  std::uint32_t reads_ = 0;
  std::uint32_t declarations_ = 0;
  std::uint32_t references_ = 0;
  std::uint32_t findings_ = 0;
};

}  // namespace opengdd
