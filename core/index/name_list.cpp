#include "core/index/name_list.hpp"

#include <climits>
#include <numeric>
#include <string>
#include <vector>

#include "core/text/strings.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kLongestCompared = 200;

std::size_t shared_length(std::string_view a, std::string_view b) {
  std::size_t length = 0;
  while (length < a.size() && length < b.size() && to_lower(a[length]) == to_lower(b[length])) ++length;
  return length;
}

/// The table of edit distances between the typed name and a candidate, a row for each of the candidate's letters.
/// Candidates come in sorted order, so each reuses the rows of the prefix that it shares with the one before.
class Distances {
 public:
  explicit Distances(std::string_view typed) : typed_(typed), width_(typed.size() + 1), cells_(width_) {
    std::iota(cells_.begin(), cells_.end(), 0);
  }

  /// How many letters of `name` it takes to be more than `most` edits from every start of the typed name.
  /// Beyond the name's length when that never happens.
  std::size_t hopeless_length(std::string_view name, std::size_t most) {
    for (std::size_t row = shared_length(filled_, name) + 1; row <= name.size(); ++row) {
      filled_ = name.substr(0, row);
      if (fill_row(row) > most) return row;
    }
    filled_ = name;
    return name.size() + 1;
  }

  std::size_t distance() { return cell(filled_.size(), typed_.size()); }

 private:
  std::size_t& cell(std::size_t row, std::size_t column) { return cells_[row * width_ + column]; }

  std::size_t fill_row(std::size_t row) {
    cells_.resize(std::max(cells_.size(), (row + 1) * width_));
    const auto same = [&](std::size_t r, std::size_t c) { return to_lower(filled_[r - 1]) == to_lower(typed_[c - 1]); };
    std::size_t least = cell(row, 0) = row;
    for (std::size_t column = 1; column < width_; ++column) {
      std::size_t edits = std::min(cell(row - 1, column), cell(row, column - 1)) + 1;
      edits = std::min(edits, cell(row - 1, column - 1) + (same(row, column) ? 0 : 1));
      if (row > 1 && column > 1 && same(row, column - 1) && same(row - 1, column)) {
        edits = std::min(edits, cell(row - 2, column - 2) + 1);
      }
      cell(row, column) = edits;
      least = std::min(least, edits);
    }
    return least;
  }

  std::string_view typed_;
  std::string_view filled_;
  std::size_t width_;
  std::vector<std::size_t> cells_;
};

/// The next prefix worth trying when the last letter of `prefix` is hopeless. So is any other letter in its place,
/// unless the typed name has that letter within `most` of there.
std::string next_prefix(std::string_view prefix, std::string_view typed, std::size_t most) {
  const auto rank = [](char c) { return static_cast<unsigned char>(to_lower(c)); };
  const std::size_t last = prefix.size() - 1;
  unsigned char next = UCHAR_MAX;
  for (std::size_t i = last - std::min(last, most); i <= last + most && i < typed.size(); ++i) {
    if (rank(typed[i]) > rank(prefix[last])) next = std::min(next, rank(typed[i]));
  }
  return std::string(prefix.substr(0, last)) + static_cast<char>(next);
}

/// Walks the sorted names like a trie, skipping all that share a hopeless prefix.
std::string_view first_within(const NameList& names, std::string_view typed, std::size_t most) {
  Distances distances(typed);
  for (auto name = names.begin(); name != names.end();) {
    const std::size_t hopeless = distances.hopeless_length(*name, most);
    if (hopeless <= name->size()) {
      const std::string next = next_prefix(name->substr(0, hopeless), typed, most);
      // A file's name can hold the highest byte, which no prefix comes after.
      name = shared_length(*name, next) < hopeless ? first_with_prefix(names, next) : std::next(name);
    } else if (distances.distance() <= most && *name != typed) {
      return *name;
    } else {
      ++name;
    }
  }
  return {};
}

}  // namespace

bool NameOrder::operator()(std::string_view a, std::string_view b) const {
  const std::size_t shared = shared_length(a, b);
  if (shared == a.size() || shared == b.size()) return a.size() == b.size() ? a < b : a.size() < b.size();
  return static_cast<unsigned char>(to_lower(a[shared])) < static_cast<unsigned char>(to_lower(b[shared]));
}

std::string_view nearest_name(const NameList& names, std::string_view typed) {
  if (typed.size() > kLongestCompared) return {};
  const std::size_t most = std::min<std::size_t>(typed.size() < 4 ? 0 : 1 + typed.size() / 12, 2);
  for (std::size_t edits = 0; edits <= most; ++edits) {
    if (const std::string_view name = first_within(names, typed, edits); !name.empty()) return name;
  }
  return {};
}

std::string did_you_mean(std::string_view name) {
  return name.empty() ? "" : " Did you mean `" + std::string(name) + "`?";
}

NameList::const_iterator first_with_prefix(const NameList& names, std::string_view prefix) {
  auto name = names.lower_bound(prefix);
  while (name != names.begin() && equals_ignoring_case(*std::prev(name), prefix)) --name;
  return name;
}

}  // namespace opengdd
