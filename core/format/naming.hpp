#pragma once

#include <string>
#include <string_view>

namespace opengdd {

/// What the format says about one kind of name. Each is defined beside its mechanism.
struct Naming {
  /// Of the specification.
  std::string_view section;
  /// The file or folder that declares a name. Null when any chapter can.
  std::string (*home)(std::string_view name) = nullptr;
  /// Whether a text can be the name's own part. Null when such a name cannot be renamed.
  bool (*accepts)(std::string_view part) = nullptr;
  /// A sentence that says what `accepts` wants, or else why there is no renaming.
  std::string_view advice;
  /// The name is that of its home, which a rename moves.
  bool names_its_home = false;
};

template <const std::string_view& Path>
std::string fixed_home(std::string_view /*name*/) {
  return std::string(Path);
}

constexpr std::string_view kKebabCaseAdvice = "Use lowercase words joined by hyphens, as in `spike-pit`.";
constexpr std::string_view kSegmentAdvice = "Use one word of letters, digits, `_` and `-`.";

extern const Naming kFileNaming, kKeyNaming, kRuleNaming, kCollectionNaming, kRecordNaming, kFieldNaming,
    kFieldValueNaming, kColumnNaming, kFigureNaming, kFunctionNaming, kCheckNaming, kClockNaming, kModeNaming,
    kRuntimeValueNaming, kQuestionNaming, kOptionNaming, kRulesetNaming, kTestNaming, kSectionNaming,
    kDirectionEntryNaming, kPaletteNaming, kColorNaming, kAdoptionNaming, kContractValueNaming;

}  // namespace opengdd
