#include "core/ide/completion/candidates.hpp"

#include "core/format/tuning/numbers.hpp"
#include "core/ide/brief_values.hpp"
#include "core/ide/name_search.hpp"
#include "core/text/strings.hpp"

namespace opengdd {

void Candidates::add(Completion completion) {
  const auto rank = completion.kind == Completion::Kind::Snippet ? 0 : match_rank(completion.label, typed_);
  if (!rank) return;
  ranked_.push_back({.rank = *rank, .other = others_.size()});
  others_.push_back(std::move(completion));
}

void Candidates::add_names(const AnyKind& kind, std::string_view prefix, const Filter& is_wanted) {
  std::string label(prefix);
  for (const std::string_view name : view_.names(kind)) {
    const auto rank = match_rank(prefix.empty() ? name : label.replace(prefix.size(), kNotFound, name), typed_);
    if (rank && !name.empty() && (!is_wanted || is_wanted(name))) ranked_.push_back({*rank, &kind, prefix, name});
  }
}

void Candidates::add_parts(const AnyKind& kind, std::string_view owner) {
  const std::size_t shown_from = owner.size() + 1;
  for (const std::string_view part : parts_of(view_, kind, owner)) {
    // A part is the end of its whole name.
    const std::string_view name(part.data() - shown_from, shown_from + part.size());
    if (const auto rank = match_rank(part, typed_)) ranked_.push_back({*rank, &kind, "", name, shown_from});
  }
}

Completion Candidates::describe(const Ranked& name) const {
  Completion completion{std::string(name.prefix).append(name.name.substr(name.shown_from))};
  completion.kind = name.kind == &kColor ? Completion::Kind::Color : Completion::Kind::Name;
  completion.detail = brief_value(view_, *name.kind, name.name);
  if (const auto range = name.kind == &kKey ? range_of(view_, name.name) : std::nullopt)
    completion.detail += fmt::format(" ({})", describe_range(*range));
  if (completion.detail.empty()) completion.detail = name.kind->noun;
  if (name.kind == &kRule) completion.help = shortened(view_.find(kRule, name.name)->line, 400);
  if (name.kind == &kQuestion) completion.help = *view_.find(kQuestion, name.name);
  if (name.kind == &kOption) completion.help = *view_.find(kOption, name.name);
  return completion;
}

Completions Candidates::finish(std::string_view lead, std::string_view tail) && {
  constexpr std::size_t kMostCompletions = 100;
  Completions result{replaced_, {}, keep_best(ranked_, kMostCompletions)};
  for (const Ranked& ranked : ranked_) {
    Completion& item =
        result.items.emplace_back(ranked.kind == nullptr ? std::move(others_[ranked.other]) : describe(ranked));
    item.text = fmt::format("{}{}{}", lead, item.text.empty() ? item.label : item.text, tail);
  }
  return result;
}

}  // namespace opengdd
