#include "core/merge/json_merge.hpp"

#include <algorithm>

#include "core/merge/alignment.hpp"
#include "core/syntax/json_edit.hpp"
#include "core/syntax/json_rewrite.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

/// A value as a JsonEditor takes it, with each number and string spelled as in `text`.
NewJsonChild as_written(std::string_view text, const JsonValue& value) {
  const std::string_view written = value.span.in(text);
  if (written.find_first_of("\r\n") == kNotFound) return {value.key, std::string(written)};
  std::vector<NewJsonChild> children;
  children.reserve(value.children.size());
  for (const JsonValue& child : value.children) children.push_back(as_written(text, child));
  return {value.key, value.is_object() ? json_object_text(children) : json_array_text(children)};
}

/// One value in each version. The base's may be missing.
struct Versions {
  const JsonValue& base;
  const JsonValue& ours;
  const JsonValue& theirs;
  /// What the schema says of it. Null where there is no schema.
  const JsonValue* spec;
  std::string address;
};

/// What becomes of the children of one of our objects or lists.
struct ChildPlan {
  enum class Fate : std::uint8_t { Kept, Removed, Disputed };

  struct Addition {
    const JsonValue* child = nullptr;
    std::string name;
    bool is_disputed = false;
  };

  /// For each of our children. One that is disputed stays or goes with the side that is chosen.
  std::vector<Fate> fates;
  /// Their children that go before each of ours, and after the last.
  std::vector<std::vector<Addition>> additions;
};

class JsonMerger {
 public:
  JsonMerger(const MergeInput& input, const JsonValue& our_root) : input_(input), editor_(input.ours, our_root) {}

  JsonMerge take() && { return std::move(merge_); }

  /// `parent` is ours, and null for the root.
  void merge(const JsonValue* parent, const Versions& value) {
    const std::string_view theirs = value.theirs.span.in(input_.theirs);
    if (theirs == value.ours.span.in(input_.ours) || theirs == base_text_of(value.base)) return;
    if (const auto alignment = align(value); alignment && merge_children(value, *alignment)) return;
    const bool we_changed = !is_same_json(value.base, value.ours);
    if (is_same_json(value.theirs, value.ours) ? we_changed || !changes_kind_of_number(value)
                                               : is_same_json(value.theirs, value.base))
      return;
    const NewJsonChild child = as_written(input_.theirs, value.theirs);
    TextEdit edit{value.ours.span, child.value};
    if (contains(child.value, "\n"))
      edit = parent == nullptr ? TextEdit{value.ours.span, std::string(theirs)}
                               : editor_.replace(*parent, value.ours, {child});
    add(std::move(edit), we_changed, value.address);
  }

 private:
  using Fate = ChildPlan::Fate;

  std::string_view base_text_of(const JsonValue& base) const { return base.span.in(input_.base.value_or("")); }

  /// Writing 5.0 for 5 says that a key is no count.
  bool changes_kind_of_number(const Versions& value) const {
    const bool had_point = contains(base_text_of(value.base), ".");
    return value.ours.is_number() && had_point != contains(value.theirs.span.in(input_.theirs), ".");
  }

  void add(TextEdit edit, bool is_disputed, std::string address) {
    if (is_disputed) {
      merge_.conflicts.push_back({std::move(address), std::move(edit)});
    } else {
      merge_.clean.push_back(std::move(edit));
    }
  }

  std::optional<Alignment> align(const Versions& value) const {
    if (value.ours.type != value.theirs.type) return std::nullopt;
    const JsonValue& base = value.base.type == value.ours.type ? value.base : missing_json();
    if (value.ours.is_object()) return align_members(base, value.ours, value.theirs);
    return value.ours.is_array() && input_.base ? align_items(base, value.ours, value.theirs, value.spec)
                                                : std::nullopt;
  }

  /// Nothing when an item that they moved has changes of ours.
  std::optional<ChildPlan> plan_for(const Alignment& children) const {
    const auto& [base, ours, theirs, takes_their_order] = children;
    ChildPlan plan{{}, std::vector<std::vector<ChildPlan::Addition>>(ours.names.size() + 1)};
    for (const std::string& name : ours.names) {
      const bool is_kept = theirs.has(name) || (input_.base && !base.has(name));
      const Fate if_gone = is_same_json(base[name], ours[name]) ? Fate::Removed : Fate::Disputed;
      plan.fates.push_back(is_kept ? Fate::Kept : if_gone);
    }
    std::size_t slot = 0;
    for (const std::string& name : theirs.names) {
      const auto found = ours.indices.find(name);
      if (found != ours.indices.end() && (!takes_their_order || found->second >= slot)) {
        slot = found->second + 1;
        continue;
      }
      if (found != ours.indices.end()) {
        if (!is_same_json(ours[name], base[name]) && !is_same_json(ours[name], theirs[name])) return std::nullopt;
        plan.fates[found->second] = Fate::Removed;
      } else if (is_same_json(base[name], theirs[name])) {
        continue;
      }
      // What we added in the same place comes first.
      while (slot < ours.names.size() && !base.has(ours.names[slot]) && !theirs.has(ours.names[slot])) ++slot;
      plan.additions[slot].push_back({&theirs[name], name, !input_.base || (base.has(name) && !ours.has(name))});
    }
    return plan;
  }

  /// False, with nothing done, when the value must be taken as a whole.
  bool merge_children(const Versions& value, const Alignment& children) {
    const auto plan = plan_for(children);
    if (!plan) return false;
    const auto last_kept = std::find(plan->fates.rbegin(), plan->fates.rend(), Fate::Kept);
    if (last_kept == plan->fates.rend()) return replace_all_children(value, *plan);
    const auto anchor = static_cast<std::size_t>(plan->fates.rend() - last_kept - 1);
    const auto address_of = [&](const std::string& name) {
      return value.address.empty() ? name : value.address + '.' + name;
    };
    for (std::size_t i = 0; i < plan->additions.size(); ++i) {
      for (const ChildPlan::Addition& addition : plan->additions[i])
        add(insertion(value.ours, *plan, i, anchor, addition), addition.is_disputed, address_of(addition.name));
    }
    for (std::size_t i = 0; i < plan->fates.size(); ++i) {
      const std::string& name = children.ours.names[i];
      if (plan->fates[i] != Fate::Kept) {
        add(removal(value.ours, *plan, i, anchor), plan->fates[i] == Fate::Disputed, address_of(name));
      } else if (children.theirs.has(name)) {
        const JsonValue* spec =
            value.spec != nullptr && value.ours.is_object() ? &fields_in(*value.spec)[name] : value.spec;
        merge(&value.ours, {children.base[name], children.ours[name], children.theirs[name], spec, address_of(name)});
      }
    }
    return true;
  }

  static const JsonValue& fields_in(const JsonValue& spec) { return spec[spec["record"].exists() ? "record" : "of"]; }

  /// With no child that is sure to stay, the commas would depend on the choices, so none may be disputed.
  bool replace_all_children(const Versions& value, const ChildPlan& plan) {
    if (is_among(Fate::Disputed, plan.fates) || is_same_json(value.base, value.ours) || !input_.base) return false;
    std::vector<NewJsonChild> added;
    for (const std::vector<ChildPlan::Addition>& additions : plan.additions) {
      if (std::ranges::any_of(additions, &ChildPlan::Addition::is_disputed)) return false;
      for (const ChildPlan::Addition& each : additions) added.push_back(as_written(input_.theirs, *each.child));
    }
    const std::vector<JsonValue>& old = value.ours.children;
    if (old.empty()) {
      if (!added.empty()) merge_.clean.push_back(editor_.insert(value.ours, nullptr, added));
    } else if (added.empty()) {
      merge_.clean.push_back({{value.ours.span.begin + 1, value.ours.span.end - 1}, ""});
    } else {
      merge_.clean.emplace_back(editor_.replace(value.ours, old.front(), added)).span.end = old.back().span.end;
    }
    return true;
  }

  /// Whether no choice affects the gap before this child. An edit may then use it, and leave a later blank line alone.
  static bool is_settled_gap(const ChildPlan& plan, std::size_t index) {
    return index > 0 && plan.fates[index - 1] == Fate::Kept &&
           std::ranges::none_of(plan.additions[index], &ChildPlan::Addition::is_disputed);
  }

  // `anchor` is our last child that is sure to stay. A child before it owns the comma that follows it, and one after it
  // the comma that precedes it, so each edit is valid with or without the others.

  TextEdit insertion(const JsonValue& parent, const ChildPlan& plan, std::size_t slot, std::size_t anchor,
                     const ChildPlan::Addition& addition) const {
    const std::vector<NewJsonChild> child{as_written(input_.theirs, *addition.child)};
    return slot > anchor || is_settled_gap(plan, slot) ? editor_.insert(parent, &parent.children[slot - 1], child)
                                                       : editor_.insert_before(parent, parent.children[slot], child);
  }

  TextEdit removal(const JsonValue& parent, const ChildPlan& plan, std::size_t index, std::size_t anchor) const {
    const JsonValue& child = parent.children[index];
    if (index > anchor) return editor_.remove(parent, child);
    const Span with_next_gap(child.whole_span().begin, parent.children[index + 1].whole_span().begin);
    const bool can_take_earlier_gap = plan.fates[index] == Fate::Removed && is_settled_gap(plan, index);
    // The smaller gap goes, so that a blank line between two groups stays.
    const TextEdit with_earlier_gap = editor_.remove(parent, child);
    return can_take_earlier_gap && with_earlier_gap.span.size() < with_next_gap.size() ? with_earlier_gap
                                                                                       : TextEdit{with_next_gap, ""};
  }

  const MergeInput& input_;
  JsonEditor editor_;
  JsonMerge merge_;
};

Result<JsonValue> parse_version(std::string_view text, std::string_view whose) {
  JsonDocument document = parse_json(text);
  if (document.error) return Failure{std::string(whose) + " version is not valid JSON"};
  if (!document.repeated_keys.empty()) return Failure{std::string(whose) + " version has a key twice"};
  return std::move(document.root);
}

}  // namespace

Result<JsonMerge> merge_json(const MergeInput& input) {
  const std::string_view base_text = input.base.value_or("");
  const auto base = skip_while(base_text, 0, is_space) == base_text.size() ? Result<JsonValue>(JsonValue())
                                                                           : parse_version(base_text, "the common");
  const auto ours = parse_version(input.ours, "our");
  const auto theirs = parse_version(input.theirs, "their");
  for (const Result<JsonValue>* version : {&ours, &theirs, &base}) {
    if (!*version) return version->error();
  }
  const JsonValue schema = parse_json(input.schema.value_or("")).root;
  JsonMerger merger(input, *ours);
  merger.merge(nullptr, {*base, *ours, *theirs, input.schema ? &schema : nullptr, ""});
  return std::move(merger).take();
}

}  // namespace opengdd
