#include "core/export/snapshot.hpp"

#include "core/balance/followers.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/model/contracts.hpp"
#include "core/model/rules.hpp"
#include "core/text/numbers.hpp"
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
    if (is_sound()) fill_in_the_rest();
    if (is_sound()) {
      for (const RuleEntry& entry : rules_of(design_)) check_rule_holds(entry.name, *entry.rule);
    }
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
        if (!spoils_snapshot(*file, *finding)) continue;
        fail("{}:{}: {}", path, file->buffer.line_of(finding->place.in_file().begin) + 1, finding->message);
      }
    }
    if (is_sound() && !are_keys_known(design_)) fail("The package has no tuning.json that can be read.");
  }

  /// Step 2.
  void apply_answers(const BuildChoices& choices) {
    answers_ = resolve_answers(design_, choices.answers);
    for (const Failure& failure : answers_.failures) fail("{}", failure.reason);
    for (const auto& [key, answered] : answers_.keys) snapshot_.values.emplace(key, answered.number);
  }

  /// Steps 3 to 6.
  void choose(const std::string& name, std::string_view text) {
    const auto quantity = quantity_of(design_, name);
    const auto number = finite_number_in(text);
    if (!quantity) {
      fail("There is no number `{}` to set.{}", name,
           did_you_mean(nearest_name(full_ids(design_, kKindOf<names::Key>), name)));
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
      snapshot_.values[name] = *number;
    }
  }

  void fill_in_the_rest() {
    std::vector<std::string_view> names = keys_of(design_);
    const std::vector<std::string> fields = open_fields_of(design_);
    names.insert(names.end(), fields.begin(), fields.end());
    for (const std::string_view name : names) fill_in(name);
    for (const auto& entry : computed_) compute_with_inputs(entry.first);
    snapshot_.values.merge(contract_numbers_of(design_));
  }

  void fill_in(std::string_view name) {
    if (snapshot_.values.contains(name)) return;
    const auto quantity = quantity_of(design_, name);
    if (!quantity) return fail("`{}` does not hold a number.", name);
    if (const auto formula = quantity->is_open ? formulas_.of(*quantity) : std::nullopt) {
      computed_[name] = {*quantity, *formula};
      return;
    }
    if (!quantity->written) return fail("`{0}` is open and has no guess. Choose it with --set {0}=NUMBER.", name);
    add_value(*quantity, *quantity->written);
    if (quantity->is_open) {
      snapshot_.notes.push_back(
          fmt::format("`{}` is open, so it takes its guess, {}.", name, format_number(*quantity->written)));
    }
  }

  /// Depth first, without recursion, since a chain of formulas can be long.
  void compute_with_inputs(std::string_view name) {
    for (std::vector<std::string_view> path{name}; !path.empty() && is_sound();) {
      const Follower& follower = computed_[path.back()];
      const std::size_t length = path.size();
      const bool is_new = started_.insert(path.back()).second;
      for (const std::size_t index : is_new ? follower.formula.inputs() : std::vector<std::size_t>()) {
        const std::string_view input = follower.formula.rule->names[index];
        if (computed_.contains(input) && !started_.contains(input)) path.push_back(input);
      }
      if (path.size() > length) continue;
      if (!snapshot_.values.contains(path.back())) compute(follower.quantity, follower.formula);
      path.pop_back();
    }
  }

  void compute(const Quantity& quantity, const Formula& formula) {
    const auto inputs = numbers_for(*formula.rule, formula.expr->span);
    if (!inputs) return;
    const SideResult result = evaluate(*formula.expr, *inputs);
    const std::string_view noun = quantity.is_record_field ? "pin" : "formula";
    if (result.fault)
      return fail("The {} of `{}` cannot be computed: {}.", noun, quantity.name,
                  explain_fault(*formula.rule, *result.fault));
    if (!quantity.freedom().contains(result.number)) {
      return fail("Rule \"{}\" cannot hold: {}", formula.rule_name,
                  outside_range_message(result.number, quantity.name, quantity.freedom()));
    }
    add_value(quantity, result.number);
  }

  void add_value(const Quantity& quantity, double number) {
    if (quantity.must_be_whole && !is_whole(number)) {
      return fail("`{}` holds whole numbers, but would be {}.", quantity.name, format_number(number));
    }
    snapshot_.values.emplace(quantity.name, number);
  }

  /// A record field that is not open is not in the snapshot, and is read from its record.
  std::optional<std::vector<double>> numbers_for(const Rule& rule, Span part) {
    std::vector<double> numbers(rule.names.size());
    for (const RuleMention& mention : rule.mentions) {
      if (!part.covers(mention.span)) continue;
      const std::string& name = rule.names[mention.name];
      const auto resolved = snapshot_.values.find(name);
      const auto quantity = quantity_of(design_, name);
      const bool is_fixed = quantity && !quantity->can_move();
      if (!quantity || (resolved == snapshot_.values.end() && !is_fixed)) {
        fail("The rule `{}` reads `{}`, which has no number.", shortened(rule.line), name);
        return std::nullopt;
      }
      numbers[mention.name] = is_fixed ? quantity->freedom().low : resolved->second;
    }
    return numbers;
  }

  void check_rule_holds(std::string_view name, const Rule& rule) {
    if (rule.error) return fail("Rule \"{}\" cannot be read: {}.", name, rule.error->message);
    const auto numbers = numbers_for(rule, {0, rule.line.size()});
    if (!numbers) return;
    if (const auto complaint = complaint_about(fmt::format("\"{}\"", name), rule, *numbers))
      snapshot_.errors.push_back(*complaint);
  }

  Design design_;
  Snapshot snapshot_;
  Answers answers_;
  Formulas formulas_{design_};
  /// The open numbers that a formula or a pin decides.
  std::map<std::string_view, Follower> computed_;
  std::set<std::string_view> started_;
};

}  // namespace

Snapshot resolve_snapshot(const Design& design, const BuildChoices& choices) {
  return SnapshotResolver(design).run(choices);
}

}  // namespace opengdd
