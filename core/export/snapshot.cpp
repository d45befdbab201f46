#include "core/export/snapshot.hpp"

#include "core/balance/criteria.hpp"
#include "core/balance/following.hpp"
#include "core/index/paths.hpp"
#include "core/model/contracts.hpp"
#include "core/model/numbers.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
#include "core/text/range.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Whether the error leaves the snapshot's keys or numbers in doubt. Rules are judged over the snapshot instead.
bool spoils_snapshot(const File& file, const Finding& finding) {
  if (finding.severity != Severity::Error) return false;
  if (file.path == kTuningFile) {
    return finding.code != Code::TuningRuleFailed && finding.code != Code::TuningRuleInvalid &&
           finding.code != Code::TuningPinConflict;
  }
  const std::string_view folder = before(file.path, '/');
  // What a system leaves in a folder is no record.
  if (folder == kCollectionsFolder)
    return finding.code != Code::CollectionStrayFile || contains(ascii_lower(file.path) + '/', ".json/");
  return file.path == kPersonalizationFile || folder == kContractsFolder;
}

std::optional<double> finite_number_in(std::string_view text) {
  if (!is_number(text) || !std::isfinite(parse_number(text))) return std::nullopt;
  return parse_number(text);
}

class SnapshotResolver {
 public:
  explicit SnapshotResolver(const Design& design) : design_(design) {}

  Snapshot run(const BuildChoices& choices) {
    check_sources();
    if (is_sound()) apply_answers(choices);
    if (is_sound()) {
      for (const auto& [name, text] : choices.numbers) choose(name, text);
    }
    if (!is_sound()) return std::move(snapshot_);
    const Build& build = snapshot_.build.emplace(design_, Scenario{.answers = choices.answers, .chosen = chosen_});
    for (const std::string_view key : keys_of(design_)) add_value(key, build.read(key));
    for (const std::string& field : open_fields_of(design_)) add_value(field, build.read(field));
    snapshot_.values.merge(contract_numbers_of(design_));
    if (auto refusal = refusal_for_results(build)) snapshot_.errors.push_back(*std::move(refusal));
    check_rules(build);
    return std::move(snapshot_);
  }

 private:
  bool is_sound() const { return snapshot_.errors.empty(); }

  template <typename... Args>
  void fail(fmt::format_string<Args...> message, Args&&... args) {
    snapshot_.errors.push_back({fmt::format(message, std::forward<Args>(args)...)});
  }

  void check_sources() {
    for (const auto& [path, file] : design_.package().files()) {
      for (const Finding* finding : findings_of(*file)) {
        if (spoils_snapshot(*file, *finding)) fail("{}:{}: {}", path, finding->place.line(), finding->message);
      }
    }
    if (is_sound() && !are_keys_known(design_)) fail("The package has no tuning.json that can be read.");
  }

  /// Step 2.
  void apply_answers(const BuildChoices& choices) {
    answers_ = resolve_answers(design_, choices.answers);
    for (const Failure& failure : answers_.failures) fail("{}", failure.reason);
  }

  /// Steps 3 to 5.
  void choose(const std::string& name, std::string_view text) {
    const auto quantity = quantity_of(design_, name);
    const auto number = finite_number_in(text);
    if (!quantity) {
      fail("There is no number `{}` to set.{}", name,
           did_you_mean(nearest_name(full_ids(design_, kKindOf<names::Key>), name)));
    } else if (const auto settable = check_settable(design_, name);
               !settable && (quantity->is_open || !quantity->range)) {
      fail("{}", settable.error().reason);
    } else if (!quantity->can_move()) {
      fail("`{}` is decided: it is not open and has no range, so a build cannot change it.", name);
    } else if (const auto answered = answers_.keys.find(name); answered != answers_.keys.end()) {
      fail("`{}` is set by the answer to `{}`. Answer that question instead.", name, answered->second.question);
    } else if (!number || (quantity->must_be_whole && !is_whole(*number))) {
      fail("`{}` must be {}, not `{}`.", name, quantity->must_be_whole ? "a whole number" : "a number, as in 0.5",
           text);
    } else if (!quantity->freedom().contains(*number)) {
      fail("{}", outside_range_message(*number, name, quantity->freedom()));
    } else {
      chosen_[name] = *number;
    }
  }

  /// A computed number that is missing is explained by its rule or its formula.
  void add_value(std::string_view name, const Reading& reading) {
    const bool is_guess = reading.origin == Reading::Origin::Guess;
    if (reading.number) {
      snapshot_.values.emplace(name, *reading.number);
    } else if (is_guess) {
      fail("`{0}` is open and has no guess. Choose it with --set {0}=NUMBER.", name);
    } else if (!reading.is_computed()) {
      fail("`{}` does not hold a number.", name);
    }
    if (reading.number && is_guess) {
      snapshot_.notes.push_back(fmt::format("`{}` is open, so it takes its guess, {}.", name,
                                            format_readable(*reading.number, Digits::Full)));
    }
  }

  /// A rule that only lacks a number is left out where the cause of that is told.
  void check_rules(const Build& build) {
    std::vector<Explanation> consequences;
    for (const RuleEntry& entry : rules_of(design_)) {
      Judgement judgement = build.judge(entry.name);
      if (judgement.holds()) continue;
      const bool is_consequence =
          judgement.state != Judgement::State::Invalid && judgement.lack && !judgement.lack->name.empty();
      (is_consequence ? consequences : snapshot_.errors).push_back(std::move(judgement.complaint));
    }
    if (is_sound()) snapshot_.errors = std::move(consequences);
  }

  Design design_;
  Snapshot snapshot_;
  Answers answers_;
  NumbersByName chosen_;
};

}  // namespace

Snapshot resolve_snapshot(const Design& design, const BuildChoices& choices) {
  return SnapshotResolver(design).run(choices);
}

Datum answer_to(const Question& question, const TypedPairs& given) {
  const auto typed =
      std::find_if(given.rbegin(), given.rend(), [&](const auto& answer) { return answer.first == question.id; });
  if (typed == given.rend()) return Datum(question.default_answer);
  return question.type == Question::Type::Number ? Datum(parse_number(typed->second)) : Datum(typed->second);
}

}  // namespace opengdd
