#pragma once

#include <memory>
#include <vector>

#include "core/diff/difference.hpp"
#include "core/index/package.hpp"

namespace opengdd {

/// An earlier design as it would be with a later one's names, so that a rename is no further difference.
class RenamedDesign {
 public:
  /// Both must outlive it.
  RenamedDesign(const Package& before, const Package& after);

  const Package& package() const { return copy_ ? *copy_ : before_; }

  struct Rename {
    Difference::Subject subject = Difference::Subject::Number;
    Name from;
    Name to;
  };
  const std::vector<Rename>& renames() const { return renames_; }

 private:
  void apply(Rename rename);

  const Package& before_;
  const Package& after_;
  /// Made for the first rename.
  std::unique_ptr<Package> copy_;
  std::vector<Rename> renames_;
};

}  // namespace opengdd
