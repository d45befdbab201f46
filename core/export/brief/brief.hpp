#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/balance/safe_values.hpp"
#include "core/export/snapshot.hpp"
#include "core/model/chapters.hpp"
#include "core/model/contracts.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/model/tests.hpp"

namespace opengdd {

/// A file of the package, and a line of it from 1.
struct SourceLine {
  std::string_view file;
  std::size_t line = 1;

  static SourceLine of(const FileSpan& place) {
    return {place.file->path, place.file->buffer.line_of(place.span.begin) + 1};
  }
  static SourceLine of(const Place& place) { return of(FileSpan::of(place)); }
};

/// A number that the builder chooses: a ranged or an open one, which no answer, pin or formula decides.
struct BriefNumber {
  std::string key;
  SourceLine place;
  bool is_open = false;
  bool must_be_whole = false;
  std::optional<Range> range;
  /// The designer's value, or guess.
  std::optional<double> written;
  SafeValues safe;
  /// What a record field's schema says of it.
  std::string_view description;
  std::vector<RuleEntry> rules;
  /// The sentences and tests that speak of it.
  std::vector<CitingSentence> targets;
  /// A build that moves this number must set these too, since `export` computes only the open followers.
  std::vector<std::string> ranged_followers;
  /// The names of those that read it.
  std::vector<std::string_view> checks;
};

struct BriefQuestion {
  Question question;
  Datum answer;
};

/// A delegated or personalized passage.
struct BriefPassage {
  Passage passage;
  /// The ruleset that it is confined to, if any.
  std::string_view ruleset;
  /// To its question.
  Datum answer;
};

struct BriefContract {
  struct Choice {
    std::string_view question;
    std::string_view asks;
    /// Empty when the question is not asked, or has no answer.
    std::string_view answer;
    /// What the builder implements.
    std::string meaning;
  };
  struct RowSet {
    std::string_view id;
    /// What the rows stand for or, when there are none, what holds instead.
    std::string_view meaning;
    Datum rows;
  };

  Contract contract;
  SourceLine place;
  std::vector<std::string_view> mechanism;
  std::vector<Choice> choices;
  std::vector<RowSet> row_sets;
  /// The adoption names a pack, and the package does not have it.
  bool lacks_its_pack = false;
};

/// A check, which the builder's numbers must keep true too.
struct BriefCheck {
  /// Empty for one of a fence.
  std::string_view collection;
  std::string_view name;
  std::string line;
  /// For how many records it cannot be made.
  std::size_t skipped = 0;
  SourceLine place;
};

/// Something that the designer should settle before anyone builds.
struct BriefWarning {
  std::string message;
  SourceLine place;
};

/// What is the builder's to do and to decide, for one set of answers. Valid until the package changes.
struct Brief {
  std::string_view id;
  std::string_view title;
  std::string_view version;
  std::vector<BriefNumber> numbers;
  std::vector<BriefQuestion> questions;
  std::vector<BriefPassage> passages;
  std::vector<BriefContract> contracts;
  std::vector<BriefCheck> checks;
  std::vector<Test> tests;
  std::vector<BriefWarning> warnings;
};

/// Fails where the design or the answers leave the numbers in doubt. What is only not ready is among its warnings.
Result<Brief> brief_of(const Design& design, const TypedPairs& answers);

std::string write_brief_json(const Brief& brief);
/// A package's text keeps its inline code, and can make no heading, link or element.
std::string write_brief_markdown(const Brief& brief);

}  // namespace opengdd
