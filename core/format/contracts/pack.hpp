#pragma once

#include "core/format/contracts/adoption.hpp"
#include "core/index/check.hpp"

namespace opengdd {

struct PackDigest {
  /// `sha256:` and the digest of the file's bytes.
  std::string exact;
  /// The same with LF for each CRLF, which tells a changed pack from one whose line ends Git has converted.
  std::string with_line_feeds;

  bool operator==(const PackDigest&) const = default;
};

/// By the pack's path.
inline constexpr Kind<PackDigest> kPackDigest{};

/// §10.8 rule 3: the pack that makes the adoption checked, even one that does not parse. Null for a promised one.
const File* pack_of(const View& view, const Adoption& adoption);

void declare_pack(Check& check);
/// §10.7: what is wrong with a pack whichever adoption uses it.
void check_pack(Check& check);
void check_pack_is_adopted(Check& check);

}  // namespace opengdd
