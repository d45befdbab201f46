#pragma once

namespace opengdd {

/// Asks that the heap grow in huge pages and never shrink, which spares a large first load most of its page faults.
/// For a process that ends soon. Does nothing where the system cannot do it.
void prefer_huge_pages();

}  // namespace opengdd
