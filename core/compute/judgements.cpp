#include "core/compute/judgements.hpp"

#include "core/index/paths.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// Whether §4 evaluates the rule over the authored numbers, and answers can make a difference to it.
bool has_authored_case(const View& view, const Rule& rule) {
  bool may_differ = false;
  for (const std::string& name : rule.names) {
    const auto quantity = quantity_of(view, name);
    if (!quantity || !quantity->decided_in(Environment::Authored)) return false;
    may_differ = may_differ || quantity->is_open || !assignments_of(view, name).empty();
  }
  return may_differ;
}

CheckTally tally_over(const Build& build, std::span<const Record> records, const FormulaLine& check) {
  CheckTally tally{check.collection, &check};
  if (!check.is_sound()) {
    tally.fault = {check.fault};
    return tally;
  }
  for (const Record& record : records) {
    Judgement judgement = build.judge(check, &record);
    if (judgement.holds()) {
      ++tally.held;
    } else if (judgement.fails()) {
      tally.failures.push_back({record.id, std::move(judgement)});
    } else if (judgement.state != Judgement::State::Invalid) {
      if (tally.skipped.empty()) tally.first_skip_reason = judgement.reason();
      tally.skipped.push_back(record.id);
    } else if (!tally.fault) {
      tally.fault = {judgement.reason()};
    }
  }
  return tally;
}

}  // namespace

Judgement telling_judgement(const Build& build, std::string_view rule_name) {
  Judgement judgement = build.judge(rule_name);
  if (!has_authored_case(build.view(), *find_rule(build.view(), rule_name))) return judgement;
  Judgement authored = build.with({.rewritten = build.scenario().rewritten, .is_unanswered = true}).judge(rule_name);
  if (!authored.fails()) return judgement;
  authored.is_before_answers = !judgement.fails() || authored.numbers != judgement.numbers;
  return authored;
}

std::string CheckTally::address_of(std::string_view record) const {
  if (collection.empty()) return check->name;
  return fmt::format("collections.{}{}{}", collection, record.empty() ? "" : ".", record);
}

std::string CheckTally::fault_words() const {
  return fmt::format("Check \"{}\" cannot be made: {}.", shortened(check->name), fault->reason);
}

std::string CheckTally::skipping_words() const {
  return fmt::format("It skips {}: {}. For {}, {}.", count_of(skipped.size(), "record"), list_of(skipped, "and"),
                     skipped.size() == 1 ? "that one" : "the first", first_skip_reason);
}

CheckTally tally_of(const Build& build, const FormulaLine& check) {
  return tally_over(build, records_for(build.view(), check), check);
}

std::vector<CheckTally> tallies_of(const Build& build, const Cancellation& cancellation) {
  std::vector<CheckTally> tallies;
  for (const WrittenFormula& formula : fence_lines_of(build.view())) {
    if (formula.line->role == FormulaRole::Check)
      tallies.push_back(tally_of(build.polling(cancellation), *formula.line));
  }
  for (const Collection& collection : collections_of(build.view())) {
    const auto checks = checks_of(build.view(), collection.id);
    if (checks.empty()) continue;
    const std::vector<Record> records = records_of(build.view(), collection);
    for (const FormulaLine& check : checks) {
      cancellation.poll();
      tallies.push_back(tally_over(build.polling(cancellation), records, check));
    }
  }
  return tallies;
}

std::set<std::pair<std::string, std::string>> false_checks_of(const Design& design) {
  std::set<std::pair<std::string, std::string>> found;
  for (const CheckTally& tally : tallies_of(default_build(design))) {
    for (const auto& [id, judgement] : tally.failures)
      found.emplace(
          id.empty() ? place_of_check(design, *tally.check).file().path : record_path(owned_name(tally.collection, id)),
          judgement.complaint.text());
  }
  return found;
}

}  // namespace opengdd
