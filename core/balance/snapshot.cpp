#include "core/balance/snapshot.hpp"

#include "core/balance/lookups.hpp"
#include "core/format/paths.hpp"
#include "core/format/personalization.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/package.hpp"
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
  explicit SnapshotResolver(const Package& package) : package_(package), view_(package) {}

  Snapshot run(const BuildChoices& choices) {
    check_sources();
    if (is_sound()) apply_answers(choices);
    if (is_sound()) {
      for (const auto& [name, text] : choices.numbers) choose(name, text);
    }
    if (is_sound()) fill_in_the_rest();
    if (is_sound()) {
      for (const std::string_view rule : entries_of(package_, {Table::Rules})) check_rule_holds(rule);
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
    for (const auto& [path, file] : package_.files()) {
      for (const Finding* finding : findings_of(*file)) {
        if (!spoils_snapshot(*file, *finding)) continue;
        fail("{}:{}: {}", path, file->buffer.line_of(finding->place.in_file().begin) + 1, finding->message);
      }
    }
    if (is_sound() && !are_keys_known(view_)) fail("The package has no tuning.json that can be read.");
  }

  /// Step 2.
  void apply_answers(const BuildChoices& choices) {
    std::map<std::string_view, std::string_view> answers;
    for (const auto& [id, answer] : choices.answers) {
      answers[id] = answer;
      if (!view_.has(kQuestion, id))
        fail("There is no question `{}`.{}", id, did_you_mean(view_.nearest(kQuestion, id)));
    }
    const File* file = package_.file(kPersonalizationFile);
    if (file == nullptr) return;
    for (const JsonValue& question : file->json().root["questions"].elements()) {
      const auto given = answers.find(question["id"].string);
      const JsonValue& fallback = question["default"];
      if (question["type"].is("choice")) {
        apply_option(question, given == answers.end() ? fallback.string : given->second);
      } else if (question["type"].is("number")) {
        apply_number(question, given == answers.end() ? fallback.span.in(file->text()) : given->second);
      }
    }
  }

  void apply_option(const JsonValue& question, std::string_view answer) {
    const JsonValue& option = option_of(question, answer);
    if (!option.exists())
      return fail("The answer to `{}` must be {}, not `{}`.", question["id"].string,
                  list_of(option_ids(question), "or"), answer);
    for (const JsonValue& set : option["sets"].members()) assign(question, set.key, set.number);
  }

  void apply_number(const JsonValue& question, std::string_view answer) {
    const std::string& id = question["id"].string;
    const std::string& key = question["sets"].string;
    const auto number = finite_number_in(answer);
    if (!number) return fail("The answer to `{}` must be a number, as in 0.5, not `{}`.", id, answer);
    if (const auto range = range_of(view_, key); range && !range->contains(*number)) {
      return fail("The answer {} to `{}` is outside the range of `{}`, {}.", answer, id, key, describe_range(*range));
    }
    if (!key.empty()) assign(question, key, *number);
  }

  void assign(const JsonValue& question, const std::string& key, double number) {
    snapshot_.values[key] = number;
    deciding_questions_[key] = question["id"].string;
  }

  /// Steps 3 to 6.
  void choose(const std::string& name, std::string_view text) {
    const auto quantity = quantity_of(view_, name);
    const auto number = finite_number_in(text);
    if (!quantity) {
      fail("There is no number `{}` to set.{}", name, did_you_mean(view_.nearest(kKey, name)));
    } else if (!quantity->can_move()) {
      fail("`{}` is decided: it is not open and has no range, so a build cannot change it.", name);
    } else if (const auto question = deciding_questions_.find(name); question != deciding_questions_.end()) {
      fail("`{}` is set by the answer to `{}`. Answer that question instead.", name, question->second);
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
    for (const std::string_view key : entries_of(package_, {Table::Values, Table::Open})) fill_in(key);
    for (const std::string& field : open_fields_of(package_)) fill_in(field);
    for (const std::string_view name : view_.names(kContractValue)) {
      if (const auto number = *view_.find(kContractValue, name))
        snapshot_.values[address_of(kContractValue, name)] = *number;
    }
  }

  void fill_in(std::string_view name) {
    if (snapshot_.values.contains(name)) return;
    const auto quantity = quantity_of(view_, name);
    if (!quantity) return fail("`{}` does not hold a number.", name);
    if (const std::string formula = quantity->is_record_field ? pin_formula_of(view_, name) : ""; !formula.empty()) {
      return fill_in_pinned(*quantity, parse_rule(formula + " == 0"));
    }
    if (!quantity->written) return fail("`{0}` is open and has no guess. Choose it with --set {0}=NUMBER.", name);
    add_value(*quantity, *quantity->written);
    if (quantity->is_open) {
      snapshot_.notes.push_back(
          fmt::format("`{}` is open, so it takes its guess, {}.", name, format_number(*quantity->written)));
    }
  }

  void fill_in_pinned(const Quantity& field, const Rule& formula) {
    const auto inputs = numbers_for(formula);
    if (!inputs) return;
    const SideResult result = evaluate(formula.left, *inputs);
    if (result.fault)
      return fail("The pin of `{}` cannot be computed: {}.", field.name, explain_fault(formula, *result.fault));
    add_value(field, result.number);
  }

  void add_value(const Quantity& quantity, double number) {
    if (quantity.must_be_whole && !is_whole(number)) {
      return fail("`{}` holds whole numbers, but would be {}.", quantity.name, format_number(number));
    }
    snapshot_.values.emplace(quantity.name, number);
  }

  /// A record field that is not open is not in the snapshot, and is read from its record.
  std::optional<std::vector<double>> numbers_for(const Rule& rule) {
    std::vector<double> numbers;
    for (const std::string& name : rule.names) {
      const auto resolved = snapshot_.values.find(name);
      const auto quantity = quantity_of(view_, name);
      const bool is_fixed = quantity && !quantity->can_move();
      if (!quantity || (resolved == snapshot_.values.end() && !is_fixed)) {
        fail("The rule `{}` reads `{}`, which has no number.", shortened(rule.line), name);
        return std::nullopt;
      }
      numbers.push_back(is_fixed ? quantity->freedom().low : resolved->second);
    }
    return numbers;
  }

  void check_rule_holds(std::string_view name) {
    const Rule& rule = *view_.find(kRule, name);
    if (rule.error) return fail("Rule \"{}\" cannot be read: {}.", name, rule.error->message);
    const auto numbers = numbers_for(rule);
    if (!numbers) return;
    if (const auto complaint = complaint_about(fmt::format("\"{}\"", name), rule, *numbers))
      snapshot_.errors.push_back(*complaint);
  }

  const Package& package_;
  View view_;
  Snapshot snapshot_;
  /// By key: the last question whose answer set it.
  std::map<std::string_view, std::string_view> deciding_questions_;
};

}  // namespace

Snapshot resolve_snapshot(const Package& package, const BuildChoices& choices) {
  return SnapshotResolver(package).run(choices);
}

}  // namespace opengdd
