#pragma once

#include <map>
#include <optional>
#include <set>
#include <span>

#include "core/balance/criteria.hpp"

// Trying a criterion in the build of each preset. A preset lists only the answers that differ from the defaults, in
// the order of their questions' ids.

namespace opengdd {

struct PresetList {
  /// The fewest answers first, from one on.
  std::vector<TypedPairs> presets;
  /// False when there are too many to list.
  bool is_complete = true;
};

/// The ways to answer the choice questions that set any of these keys.
PresetList presets_setting(const View& view, const std::set<std::string>& keys);
/// Those that could change what a criterion reads.
PresetList presets_affecting(const Criterion& criterion, const Build& build);
/// Those under which intervals find it false, however many presets there are, while the builder leaves every other
/// number as it is. They also list the default answers that matter. Nothing where intervals cannot model it.
std::optional<std::vector<TypedPairs>> search_presets(const Design& design, const Criterion& criterion,
                                                      const Record& record, const Build& build, std::size_t& steps);

/// Whether one of `parts` is the preset, or has only some of its answers.
bool extends_any(const TypedPairs& preset, std::span<const TypedPairs> parts);
/// "difficulty=hard, winter=long", as `--answer` takes them.
std::string describe_preset(const TypedPairs& answers);

struct PresetFailure {
  /// None for the defaults.
  TypedPairs answers;
  std::string_view record;
  Judgement judgement;
};

/// Builds of one design under presets, each made once.
class PresetBuilds {
 public:
  explicit PresetBuilds(Build by_default) : by_default_(std::move(by_default)) {}

  const Build& under(const TypedPairs& answers);
  /// At least presets_affecting it.
  PresetList presets_for(const Criterion& criterion);
  /// With the defaults, and then with each preset. One is left out if the record already fails with a part of it.
  std::vector<PresetFailure> failures_of(const Criterion& criterion, std::span<const Record> records,
                                         std::span<const TypedPairs> presets);
  /// The same for all records. An incomplete list is added to by search_presets.
  std::vector<PresetFailure> failures_of(const Design& design, const Criterion& criterion, PresetList list);
  std::vector<PresetFailure> failures_of(const Design& design, const Criterion& criterion) {
    return failures_of(design, criterion, presets_for(criterion));
  }

 private:
  Build by_default_;
  std::map<TypedPairs, Build> builds_;
  std::optional<PresetList> all_presets_;
};

/// Adds each of their presets once, as describe_preset words it. The defaults are left out.
void add_preset_names(std::span<const PresetFailure> failures, std::vector<std::string>& names);

}  // namespace opengdd
