#include "core/export/brief/chosen_numbers.hpp"

#include "core/balance/sampled_limits.hpp"
#include "core/export/code/identifiers.hpp"
#include "core/model/collections.hpp"
#include "core/model/markdown_tables.hpp"

namespace opengdd {
namespace {

class TargetFinder {
 public:
  explicit TargetFinder(const Design& design) : finder_(design) {}

  /// A record's field is also meant by a sentence that cites its record or its collection, and has its name.
  std::vector<CitingSentence> targets_of(const Name& name) {
    std::vector<CitingSentence> targets = citations_of(name);
    if (const auto* field = std::get_if<names::FieldValue>(&name)) {
      add_those_naming(field->field, names::Record{field->collection, field->record}, targets);
      add_those_naming(field->field, names::Collection{field->collection}, targets);
    }
    return targets;
  }

 private:
  std::vector<CitingSentence> citations_of(const Name& name) {
    std::vector<CitingSentence> citations = finder_.citations_of(name);
    for (CitingSentence& each : citations) {
      if (each.text.starts_with('|')) each.text = row_in_words(each.table_titles, each.text);
    }
    return citations;
  }

  static std::string as_words(std::string_view text) {
    std::string words = ' ' + ascii_lower(text) + ' ';
    std::ranges::replace_if(words, std::not_fn(is_alnum), ' ');
    return words;
  }

  /// Only those that cite the owner itself, and not something in it.
  const std::vector<CitingSentence>& citations_of_owner(const Name& owner) {
    const auto [known, is_new] = by_owner_.try_emplace(address_of(owner));
    if (is_new) {
      const std::string citation = in_backticks(known->first);
      known->second = citations_of(owner);
      std::erase_if(known->second, [&](const CitingSentence& each) { return !contains(each.text, citation); });
    }
    return known->second;
  }

  void add_those_naming(std::string_view field, const Name& owner, std::vector<CitingSentence>& targets) {
    for (const CitingSentence& sentence : citations_of_owner(owner)) {
      if (contains(as_words(sentence.text), as_words(field)) &&
          std::ranges::count(targets, sentence.text, &CitingSentence::text) == 0)
        targets.push_back(sentence);
    }
  }

  CitationFinder finder_;
  std::map<std::string, std::vector<CitingSentence>> by_owner_;
};

std::string_view description_of_quantity(const View& view, const Name& name) {
  const auto* value = std::get_if<names::FieldValue>(&name);
  const FieldSpec* spec = value == nullptr ? nullptr : spec_of(view, {value->collection, value->field});
  return spec == nullptr ? std::string_view() : description_of(view, *spec);
}

}  // namespace

std::vector<std::string> addresses_to_choose(const Design& design, const Answers& answers) {
  const std::vector<std::string_view> keys = keys_of(design);
  std::vector<std::string> addresses(keys.begin(), keys.end());
  std::ranges::move(open_fields_of(design), std::back_inserter(addresses));
  Formulas& formulas = default_build(design).formulas();
  std::erase_if(addresses, [&](const std::string& address) {
    const auto quantity = quantity_of(design, address);
    return !quantity || !quantity->can_move() || answers.keys.contains(address) || formulas.of(*quantity) ||
           formula_for(design, address) != nullptr;
  });
  return addresses;
}

std::vector<BriefNumber> numbers_to_choose(RuleBook& book, const Answers& answers) {
  const Design& design = book.design();
  std::map<std::string_view, RuleEntry> rules;
  for (const RuleEntry& rule : rules_of(design)) rules.emplace(rule.name, rule);

  TargetFinder finder(design);
  SampledLimits limits(book, SampledLimits::Mover::Builder);
  std::vector<BriefNumber> numbers;
  for (const std::string& address : addresses_to_choose(design, answers)) {
    const auto quantity = book.quantity(address);
    const auto place = place_of_quantity(design, address);
    if (!quantity || !place) continue;
    const Name name = quantity_name(address);
    // A build cannot move a follower that is decided.
    const auto followers = followers_of(book, {quantity->name}, [](const Follower& each) {
      return each.quantity.can_move() && !each.quantity.by_default;
    });
    BriefNumber number{address,
                       SourceLine::of(*place),
                       quantity->is_open,
                       quantity->must_be_whole,
                       quantity->range,
                       quantity->written,
                       limits.safe_values_of(*quantity, followers, Environment::Defaults),
                       description_of_quantity(design, name),
                       {},
                       finder.targets_of(name)};
    for (const std::string_view rule : rules_reading(design, address, followers)) {
      if (rules.contains(rule)) number.rules.push_back(rules.at(rule));
    }
    for (const Follower& follower : followers) {
      if (!follower.quantity.is_open) number.ranged_followers.emplace_back(follower.quantity.name);
    }
    for (const Criterion& criterion : limits.criteria_reading(address)) {
      if (criterion.kind == Criterion::Kind::Check) number.checks.push_back(criterion.name);
    }
    numbers.push_back(std::move(number));
  }
  return numbers;
}

}  // namespace opengdd
