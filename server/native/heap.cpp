#include "server/native/heap.hpp"

#include <cstdlib>

// The sanitizers bring their own allocator.
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)

#include <malloc.h>
#include <sys/mman.h>

namespace opengdd {

void prefer_huge_pages() {
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  constexpr std::size_t kAddressSpace = std::size_t{1} << 30U;
  // Every block then comes from the one heap, and a freed block stays in it.
  if (mallopt(M_MMAP_MAX, 0) != 1 || mallopt(M_TRIM_THRESHOLD, -1) != 1) return;
  // The block is never touched, so it takes no memory. The advice outlasts it.
  void* block = std::aligned_alloc(kHugePage, kAddressSpace);
  if (block != nullptr) madvise(block, kAddressSpace, MADV_HUGEPAGE);
  std::free(block);
}

}  // namespace opengdd

#else

void opengdd::prefer_huge_pages() {}

#endif
