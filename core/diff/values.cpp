#include "core/diff/values.hpp"

#include "core/diff/similarity.hpp"
#include "core/model/columns.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/numbers.hpp"

namespace opengdd {
namespace {

std::string address_within(const std::string& owner, const std::string& part) {
  return owner.empty() ? part : owned_name(owner, part);
}

std::string canonical_text(const Value& value) { return json_without_notes(value, JsonForm::Canonical); }

/// Says which item of an earlier list each item of a later one was.
class ItemMatcher {
 public:
  ItemMatcher(const std::vector<Value>& before, const std::vector<Value>& after)
      : before_(before), after_(after), origins_(after.size()), is_kept_(before.size()) {
    match_ends();
    match_by(canonical_text);
    match_by([](const Value& item) { return item["id"].text(); });
    match_similar_groups();
    match_in_place();
  }

  const std::optional<std::size_t>& origin_of(std::size_t fresh) const { return origins_[fresh]; }
  bool is_kept(std::size_t old) const { return is_kept_[old]; }

  bool is_reordered() const {
    std::vector<std::optional<std::size_t>> kept = origins_;
    std::erase(kept, std::nullopt);
    return !std::ranges::is_sorted(kept);
  }

 private:
  void match(std::size_t old, std::size_t fresh) {
    origins_[fresh] = old;
    is_kept_[old] = true;
  }

  /// Of equal items, such as the rows of a grid, this takes the one that stayed where it was.
  void match_ends() {
    const auto match_if_equal = [&](std::size_t old, std::size_t fresh) {
      if (!is_kept_[old] && !origins_[fresh] && canonical_text(before_[old]) == canonical_text(after_[fresh]))
        match(old, fresh);
      return origins_[fresh] == old;
    };
    const std::size_t shorter = std::min(before_.size(), after_.size());
    for (std::size_t i = 0; i < shorter && match_if_equal(i, i);) ++i;
    for (std::size_t i = 1; i <= shorter && match_if_equal(before_.size() - i, after_.size() - i);) ++i;
  }

  /// An empty key matches nothing.
  void match_by(std::string (*key_of)(const Value&)) {
    std::map<std::string, std::deque<std::size_t>> waiting;
    for (std::size_t old = 0; old < before_.size(); ++old) {
      if (!is_kept_[old]) waiting[key_of(before_[old])].push_back(old);
    }
    waiting.erase("");
    for (std::size_t fresh = 0; fresh < after_.size(); ++fresh) {
      const auto same = origins_[fresh] ? waiting.end() : waiting.find(key_of(after_[fresh]));
      if (same == waiting.end() || same->second.empty()) continue;
      match(same->second.front(), fresh);
      same->second.pop_front();
    }
  }

  static TokenBag tokens_of(const Value& item) {
    std::vector<std::string> leaves;
    add_leaves(item, "", leaves);
    return TokenBag(std::move(leaves));
  }

  void match_similar_groups() {
    constexpr std::size_t kMostCandidates = 100;
    constexpr double kLeastSimilarity = 0.5;
    std::map<std::size_t, TokenBag> candidates;
    for (std::size_t old = 0; old < before_.size() && candidates.size() < kMostCandidates; ++old) {
      if (!is_kept_[old] && before_[old].is_group()) candidates[old] = tokens_of(before_[old]);
    }
    for (std::size_t fresh = 0; fresh < after_.size() && !candidates.empty(); ++fresh) {
      if (origins_[fresh]) continue;
      const TokenBag tokens = tokens_of(after_[fresh]);
      const auto similarity = [&](const auto& candidate) { return tokens.similarity(candidate.second); };
      const auto best = std::ranges::max_element(candidates, {}, similarity);
      if (similarity(*best) < kLeastSimilarity) continue;
      match(best->first, fresh);
      candidates.erase(best);
    }
  }

  /// An item that took the place of another, unless an id tells them apart.
  void match_in_place() {
    std::size_t old = 0;
    for (std::size_t fresh = 0; fresh < after_.size(); ++fresh) {
      if (!origins_[fresh] && old < before_.size() && !is_kept_[old] && !after_[fresh]["id"].exists())
        match(old, fresh);
      if (const auto& origin = origins_[fresh]) old = *origin + 1;
    }
  }

  const std::vector<Value>& before_;
  const std::vector<Value>& after_;
  std::vector<std::optional<std::size_t>> origins_;
  std::vector<bool> is_kept_;
};

std::string order_text(const std::vector<Value>& items) {
  std::vector<std::string> labels(items.size());
  std::ranges::transform(items, labels.begin(), [](const Value& item) {
    return json_without_notes(item["id"].is_text() ? item["id"] : item);
  });
  return '[' + join(labels, ",") + ']';
}

}  // namespace

std::vector<Value> members_without_notes(const Value& group) {
  std::vector<Value> members = group.members_and_notes();
  std::erase_if(members, [](const Value& member) {
    const bool holds_lines = member.is_group() && is_one_of(member.name(), {kColumnsField, kChecksField});
    return member.name().starts_with('_') && !holds_lines;
  });
  return members;
}

std::string json_without_notes(const Value& value, JsonForm form) {
  if (value.is_number() && form == JsonForm::Readable) return format_readable(value.number(), Digits::Full);
  if (!value.is_group() && !value.is_list()) return value.as_json();
  std::vector<std::string> parts;
  for (const Value& member : members_without_notes(value))
    parts.push_back(quote_json(member.name()) + ':' + json_without_notes(member, form));
  if (form == JsonForm::Canonical) std::ranges::sort(parts);
  for (const Value& item : value.items()) parts.push_back(json_without_notes(item, form));
  return value.is_group() ? '{' + join(parts, ",") + '}' : '[' + join(parts, ",") + ']';
}

void add_leaves(const Value& value, const std::string& prefix, std::vector<std::string>& leaves) {
  if (value.exists() && !value.is_group() && !value.is_list()) leaves.push_back(prefix + '=' + value.as_json());
  for (const Value& member : members_without_notes(value)) add_leaves(member, prefix + '.' + member.name(), leaves);
  for (const Value& item : value.items()) add_leaves(item, prefix, leaves);
}

void ValueComparison::compare(const std::string& address, const Value& before, const Value& after) {
  if (before.is_group() && after.is_group()) return compare_members(address, before, after);
  if (before.is_list() && after.is_list()) return compare_items(address, before, after, false);
  const auto sides_in = [&](JsonForm form) {
    return std::pair(before.exists() ? json_without_notes(before, form) : "",
                     after.exists() ? json_without_notes(after, form) : "");
  };
  auto [old, fresh] = sides_in(JsonForm::Readable);
  if (old == fresh) std::tie(old, fresh) = sides_in(JsonForm::Exact);
  if (old == fresh) return;
  const auto if_present = before.exists() ? Difference::Kind::Changed : Difference::Kind::Added;
  differences_.push_back({subject_, after.exists() ? if_present : Difference::Kind::Removed,
                          Excerpt::at((after.exists() ? after : before).place(), address), std::move(old),
                          std::move(fresh)});
}

void ValueComparison::compare_members(const std::string& address, const Value& before, const Value& after) {
  std::map<std::string_view, Value> old;
  for (const Value& member : members_without_notes(before)) old[member.name()] = member;
  for (const Value& member : members_without_notes(after)) {
    const auto earlier = old.extract(member.name());
    compare_member(address, earlier.empty() ? Value() : earlier.mapped(), member);
  }
  for (const auto& [name, member] : old) compare_member(address, member, Value());
}

void ValueComparison::compare_member(const std::string& owner, const Value& before, const Value& after) {
  const std::string& name = (after.exists() ? after : before).name();
  const auto are_both = [&](bool (Value::*is_of_type)() const) {
    return is_among(name, containers_) && (!before.exists() || (before.*is_of_type)()) &&
           (!after.exists() || (after.*is_of_type)());
  };
  if (are_both(&Value::is_group)) return compare_members(owner, before, after);
  if (are_both(&Value::is_list)) return compare_items(owner, before, after, true);
  compare(address_within(owner, name), before, after);
}

void ValueComparison::compare_items(const std::string& address, const Value& before, const Value& after,
                                    bool names_by_id) {
  const std::vector<Value> old = before.items();
  const std::vector<Value> fresh = after.items();
  const auto item_address = [&](const Value& item, std::size_t index) {
    return names_by_id && item["id"].is_text() ? address_within(address, item["id"].text())
                                               : fmt::format("{}[{}]", address, index + 1);
  };
  const ItemMatcher matcher(old, fresh);
  for (std::size_t i = 0; i < fresh.size(); ++i) {
    const auto& origin = matcher.origin_of(i);
    compare(item_address(fresh[i], i), origin ? old[*origin] : Value(), fresh[i]);
  }
  for (std::size_t i = 0; i < old.size(); ++i) {
    if (!matcher.is_kept(i)) compare(item_address(old[i], i), old[i], Value());
  }
  if (matcher.is_reordered()) {
    differences_.push_back({subject_, Difference::Kind::Changed,
                            Excerpt::at(after.place(), names_by_id ? address_within(address, after.name()) : address),
                            order_text(old), order_text(fresh)});
  }
}

}  // namespace opengdd
