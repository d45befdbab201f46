#include "core/merge/alignment.hpp"

#include <algorithm>
#include <functional>
#include <set>

#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_rewrite.hpp"
#include "core/syntax/json_writer.hpp"

namespace opengdd {
namespace {

/// Gives a child's name from the child and its index, if it has one.
using ChildNamer = std::function<std::optional<std::string>(const JsonValue&, std::size_t)>;

/// Nothing unless each child has a name of its own.
std::optional<NamedChildren> named_children(const JsonValue& parent, const ChildNamer& name_of) {
  NamedChildren named{&parent};
  for (const JsonValue& child : parent.children) {
    auto name = name_of(child, named.names.size());
    if (!name || !named.indices.emplace(*name, named.names.size()).second) return std::nullopt;
    named.names.push_back(*std::move(name));
  }
  return named;
}

std::optional<std::string> text_of_string(const JsonValue& value) {
  return value.is_string() ? std::optional(value.string) : std::nullopt;
}

std::vector<std::string> names_also_in(const NamedChildren& own, const NamedChildren& other) {
  std::vector<std::string> names = own.names;
  std::erase_if(names, [&](const std::string& name) { return !other.has(name); });
  return names;
}

bool differ_in_order(const NamedChildren& a, const NamedChildren& b) {
  return names_also_in(a, b) != names_also_in(b, a);
}

/// Whether one side adds an item where the other adds or removes one, as in a conflict of diff3.
bool change_the_same_place(const Alignment& lists) {
  using Runs = std::vector<std::vector<std::string>>;
  const auto runs_between_kept = [&](const NamedChildren& list) {
    Runs runs(1);
    for (const std::string& name : list.names) {
      if (lists.base.has(name) && lists.ours.has(name) && lists.theirs.has(name)) {
        runs.emplace_back();
      } else {
        runs.back().push_back(name);
      }
    }
    return runs;
  };
  const Runs base = runs_between_kept(lists.base);
  const Runs ours = runs_between_kept(lists.ours);
  const Runs theirs = runs_between_kept(lists.theirs);
  const auto is_new = [&](const std::string& name) { return !lists.base.has(name); };
  for (std::size_t i = 0; i < base.size(); ++i) {
    const bool both_changed = ours[i] != base[i] && theirs[i] != base[i] && ours[i] != theirs[i];
    if (both_changed && (std::ranges::any_of(ours[i], is_new) || std::ranges::any_of(theirs[i], is_new))) return true;
  }
  return false;
}

class ListAligner {
 public:
  /// What a list allows beyond changes in different places.
  enum class Freedom : std::uint8_t { None, Additions, AnyOrder };

  ListAligner(const JsonValue& base, const JsonValue& ours, const JsonValue& theirs, const JsonValue* spec)
      : base_(base), ours_(ours), theirs_(theirs), spec_(spec) {}

  std::optional<Alignment> run() const {
    if (auto lists = by([](const JsonValue& item, std::size_t /*index*/) { return text_of_string(item); })) {
      const bool are_links = hold_links(*lists, spec_);
      // The rows of a grid are rewritten in place.
      if (!are_links && can_go_by_position()) return by_position();
      return in_order(*std::move(lists), are_links ? Freedom::AnyOrder : Freedom::None);
    }
    for (const std::string& member : naming_members()) {
      auto lists = by([&](const JsonValue& item, std::size_t /*index*/) { return text_of_string(item[member]); });
      const JsonValue* spec = spec_ == nullptr ? nullptr : &(*spec_)["of"][member];
      if (!lists) continue;
      const bool are_things = member == "id" || hold_links(*lists, spec);
      if (are_things || !can_go_by_position())
        return in_order(*std::move(lists), are_things ? Freedom::Additions : Freedom::None);
    }
    if (can_go_by_position()) return by_position();
    if (auto lists = by_rising_number()) return in_order(*std::move(lists), Freedom::None);
    // Equal numbers are no sign of the same item.
    auto lists = by([](const JsonValue& item, std::size_t /*index*/) {
      return item.children.empty() ? std::nullopt : std::optional(write_canonical_json(item));
    });
    return lists ? in_order(*std::move(lists), Freedom::None) : std::nullopt;
  }

  std::optional<Alignment> by(const ChildNamer& name_of) const {
    auto base = named_children(base_, name_of);
    auto ours = named_children(ours_, name_of);
    auto theirs = named_children(theirs_, name_of);
    if (!base || !ours || !theirs) return std::nullopt;
    return Alignment{*std::move(base), *std::move(ours), *std::move(theirs)};
  }

 private:
  static bool hold_links(const Alignment& lists, const JsonValue* spec) {
    if (spec != nullptr) return (*spec)["type"].is("link");
    const auto is_id = [](const std::string& name) { return is_kebab_case(name); };
    return std::ranges::all_of(lists.ours.names, is_id) && std::ranges::all_of(lists.theirs.names, is_id);
  }

  static std::optional<Alignment> in_order(Alignment lists, Freedom freedom) {
    const bool we_moved = differ_in_order(lists.base, lists.ours);
    const bool they_moved = differ_in_order(lists.base, lists.theirs) && differ_in_order(lists.ours, lists.theirs);
    lists.takes_their_order = they_moved && !we_moved;
    if (we_moved && they_moved && freedom != Freedom::AnyOrder) return std::nullopt;
    const bool is_one_sided = lists.ours.names == lists.base.names || lists.theirs.names == lists.base.names ||
                              lists.ours.names == lists.theirs.names;
    const bool is_guess = freedom == Freedom::None && !is_one_sided &&
                          (we_moved || differ_in_order(lists.ours, lists.theirs) || change_the_same_place(lists));
    return is_guess ? std::nullopt : std::optional(std::move(lists));
  }

  /// The members that may tell items apart, the likeliest first.
  std::vector<std::string> naming_members() const {
    std::vector<std::string> members{"id"};
    const JsonValue& sample = ours_.children.empty() ? theirs_ : ours_;
    if (sample.children.empty()) return members;
    for (const JsonValue& member : sample.children.front().members()) members.push_back(member.key);
    return members;
  }

  /// The lists are equally long, and no item seems to have moved. Among numbers, equal ones mean nothing.
  bool can_go_by_position() const {
    const std::vector<JsonValue>& base = base_.children;
    std::set<std::string> known;
    for (const JsonValue& item : base) known.insert(write_canonical_json(item));
    const auto stays = [&](const JsonValue& old, const JsonValue& item) {
      return item.type == JsonType::Number || is_same_json(old, item) || !known.contains(write_canonical_json(item));
    };
    if (!std::ranges::equal(base, ours_.children, stays) || !std::ranges::equal(base, theirs_.children, stays))
      return false;
    // Among several changes, one may hide a move. So both sides may change one item only if that is all that they did.
    std::size_t changed = 0;
    bool is_any_shared = false;
    for (std::size_t i = 0; i < base.size(); ++i) {
      const bool by_us = !is_same_json(base[i], ours_.children[i]);
      const bool by_them = !is_same_json(base[i], theirs_.children[i]);
      changed += by_us || by_them ? 1 : 0;
      is_any_shared = is_any_shared || (by_us && by_them && !is_same_json(ours_.children[i], theirs_.children[i]));
    }
    return !is_any_shared || changed == 1;
  }

  /// For entries such as `{"level": 3, "hp": 20}`, whose first member counts up by one.
  std::optional<Alignment> by_rising_number() const {
    const auto is_other_step = [](const JsonValue& item, const JsonValue& next) {
      return next.children.front().number != item.children.front().number + 1;
    };
    auto lists = by([](const JsonValue& item, std::size_t /*index*/) {
      const bool is_numbered = item.members().size() > 1 && item.children.front().is_number();
      return is_numbered ? std::optional(item.children.front().key + '=' + write_json(item.children.front()))
                         : std::nullopt;
    });
    const auto counts_up = [&](const JsonValue& list) {
      return list.children.size() > 1 &&
             std::ranges::adjacent_find(list.children, is_other_step) == list.children.end();
    };
    return lists && counts_up(base_) && counts_up(ours_) && counts_up(theirs_) ? lists : std::nullopt;
  }

  std::optional<Alignment> by_position() const {
    return by([](const JsonValue& /*item*/, std::size_t index) { return std::to_string(index + 1); });
  }

  const JsonValue& base_;
  const JsonValue& ours_;
  const JsonValue& theirs_;
  const JsonValue* spec_;
};

}  // namespace

Alignment align_members(const JsonValue& base, const JsonValue& ours, const JsonValue& theirs) {
  const ChildNamer by_key = [](const JsonValue& member, std::size_t /*index*/) { return member.key; };
  return ListAligner(base, ours, theirs, nullptr).by(by_key).value_or(Alignment());
}

std::optional<Alignment> align_items(const JsonValue& base, const JsonValue& ours, const JsonValue& theirs,
                                     const JsonValue* spec) {
  return ListAligner(base, ours, theirs, spec).run();
}

}  // namespace opengdd
