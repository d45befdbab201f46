#include "core/ide/completion/candidates.hpp"

#include "core/ide/inline_values.hpp"
#include "core/ide/name_search.hpp"
#include "core/model/numbers.hpp"
#include "core/model/questions.hpp"
#include "core/model/rules.hpp"
#include "core/text/range.hpp"

namespace opengdd {
namespace {

constexpr std::size_t kMostCompletions = 100;
/// A longer list of names is searched for loose matches only when no name starts as typed.
constexpr std::size_t kMostNamesSearched = 3000;

/// The part of a full id that is not written.
std::string hidden_start(const NameSet& set) { return set.owner ? owned_name(*set.owner, "") : ""; }

bool starts_alike(std::string_view text, std::string_view start) {
  return equals_ignoring_case(text.substr(0, start.size()), start);
}

}  // namespace

void Candidates::add(Completion completion) {
  const auto rank = completion.kind == Completion::Kind::Snippet ? 0 : match_rank(completion.label, typed_);
  if (!rank) return;
  ranked_.push_back({.rank = *rank, .other = others_.size()});
  others_.push_back(std::move(completion));
}

std::vector<Candidates::Ranked> Candidates::rank_names(const NameSet& set, std::string_view start,
                                                       std::size_t most) const {
  const std::string hidden = hidden_start(set);
  const NameList& ids = full_ids(design_, set.kind);
  std::vector<Ranked> found;
  std::string label(set.prefix);
  for (auto id = first_with_prefix(ids, start); id != ids.end() && starts_alike(*id, start) && found.size() < most;
       ++id) {
    if (id->size() == hidden.size() || !id->starts_with(hidden)) continue;
    const auto rank = match_rank(label.replace(set.prefix.size(), kNotFound, id->substr(hidden.size())), typed_);
    if (rank && (!set.accepts || set.accepts(*id))) found.push_back({*rank, &set, *id});
  }
  return found;
}

std::vector<Candidates::Ranked> Candidates::rank_by_start(const NameSet& set) const {
  const std::size_t shared = std::min(typed_.size(), set.prefix.size());
  if (!starts_alike(set.prefix, typed_.substr(0, shared))) return {};
  return rank_names(set, hidden_start(set).append(typed_.substr(shared)), kMostCompletions + 1);
}

Completion Candidates::describe(const Ranked& ranked) const {
  const NameSet& set = *ranked.set;
  const Name name = set.kind.name(ranked.full_id);
  Completion completion{std::string(set.prefix).append(ranked.full_id.substr(hidden_start(set).size()))};
  completion.kind = set.kind == kKindOf<names::Color> ? Completion::Kind::Color : Completion::Kind::Name;
  completion.detail = brief_value(design_, name);
  if (const auto range = set.kind == kKindOf<names::Key> ? range_of(design_, ranked.full_id) : std::nullopt) {
    completion.detail += fmt::format(" ({})", describe_range(*range));
  }
  if (completion.detail.empty()) completion.detail = set.kind.noun();
  if (const auto* rule = std::get_if<names::Rule>(&name))
    completion.help = shortened(find_rule(design_, rule->id)->line, 400);
  if (const auto* question = std::get_if<names::Question>(&name)) completion.help = prompt_of(design_, *question);
  if (const auto* option = std::get_if<names::Option>(&name)) completion.help = label_of(design_, *option);
  return completion;
}

Completions Candidates::finish(std::string_view lead, std::string_view tail) && {
  std::vector<std::vector<Ranked>> by_set;
  std::size_t starting = 0;
  for (const NameSet& set : sets_) starting += by_set.emplace_back(rank_by_start(set)).size();
  bool is_partial = false;
  for (std::size_t i = 0; i < sets_.size(); ++i) {
    const bool is_long = full_ids(design_, sets_[i].kind).size() > kMostNamesSearched;
    const bool is_searched = starting == 0 || (starting <= kMostCompletions && !is_long);
    if (is_searched) by_set[i] = rank_names(sets_[i], hidden_start(sets_[i]), SIZE_MAX);
    is_partial = is_partial || !is_searched;
    ranked_.insert(ranked_.end(), by_set[i].begin(), by_set[i].end());
  }
  Completions result{replaced_, {}, keep_best(ranked_, kMostCompletions) || is_partial};
  for (const Ranked& ranked : ranked_) {
    Completion& item =
        result.items.emplace_back(ranked.set == nullptr ? std::move(others_[ranked.other]) : describe(ranked));
    item.text = fmt::format("{}{}{}", lead, item.text.empty() ? item.label : item.text, tail);
  }
  return result;
}

}  // namespace opengdd
