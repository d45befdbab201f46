#include "core/syntax/json_rewrite.hpp"

#include <set>
#include <unordered_map>
#include <utility>

#include "core/syntax/identifiers.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/text_buffer.hpp"

namespace opengdd {
namespace {

using MembersByKey = std::unordered_map<std::string_view, const JsonValue*>;

MembersByKey members_by_key(const JsonValue& object) {
  MembersByKey members;
  for (const JsonValue& member : object.children) members[member.key] = &member;
  return members;
}

/// A range, or the ids of a link.
bool fits_one_line(const JsonValue& array) {
  return std::ranges::all_of(array.children,
                             [](const JsonValue& each) { return each.is_number() || is_kebab_case(each.string); });
}

/// For each child of `wanted`, the child of `old` that becomes it, or null.
std::vector<const JsonValue*> origins_in(const JsonValue& old, const JsonValue& wanted) {
  const std::vector<JsonValue>& from = old.children;
  const std::vector<JsonValue>& to = wanted.children;
  std::vector<const JsonValue*> origins(to.size());
  if (old.is_object()) {
    MembersByKey members = members_by_key(old);
    std::ranges::transform(to, origins.begin(), [&](const JsonValue& member) { return members[member.key]; });
    return origins;
  }
  const std::size_t shared = std::min(from.size(), to.size());
  std::size_t tail = 0;
  for (; tail < shared && is_same_json(from[from.size() - 1 - tail], to[to.size() - 1 - tail]); ++tail)
    origins[to.size() - 1 - tail] = &from[from.size() - 1 - tail];
  for (std::size_t index = 0; index < shared - tail; ++index) origins[index] = &from[index];
  return origins;
}

class JsonRewriter {
 public:
  explicit JsonRewriter(const JsonEditor& editor) : editor_(editor) {}

  std::vector<TextEdit> take_edits() { return in_text_order(std::move(edits_)); }

  void rewrite_children(const JsonValue& old, const JsonValue& wanted) {
    const std::vector<const JsonValue*> origins = origins_in(old, wanted);
    std::set<const JsonValue*> kept(origins.begin(), origins.end());
    kept.erase(nullptr);
    if (kept.empty()) return replace_children(old, as_new_children(wanted));

    const JsonValue& first = **kept.begin();
    if (&first != &old.children.front())
      edits_.push_back({{old.children.front().whole_span().begin, first.whole_span().begin}, ""});
    for (const JsonValue& child : old.children) {
      if (&child > &first && !kept.contains(&child)) edits_.push_back(editor_.remove(old, child));
    }
    const JsonValue* previous = nullptr;
    std::vector<NewJsonChild> added;
    for (std::size_t index = 0; index < origins.size(); ++index) {
      if (origins[index] == nullptr) {
        added.push_back(as_new_child(wanted.children[index]));
        continue;
      }
      if (!added.empty())
        edits_.push_back(previous == nullptr ? editor_.insert_before(old, first, added)
                                             : editor_.insert(old, previous, added));
      added.clear();
      previous = origins[index];
      rewrite(old, *previous, wanted.children[index]);
    }
    if (!added.empty()) edits_.push_back(editor_.insert(old, previous, added));
  }

 private:
  void rewrite(const JsonValue& parent, const JsonValue& old, const JsonValue& wanted) {
    if (is_same_json(old, wanted)) return;
    const bool is_filled_on_one_line = old.children.empty() && wanted.is_array() && fits_one_line(wanted);
    if (old.type == wanted.type && !wanted.children.empty() && !is_filled_on_one_line)
      return rewrite_children(old, wanted);
    NewJsonChild child = as_new_child(wanted);
    edits_.push_back(contains(child.value, "\n") ? editor_.replace(parent, old, {child})
                                                 : TextEdit{old.span, std::move(child.value)});
  }

  void replace_children(const JsonValue& old, const std::vector<NewJsonChild>& children) {
    if (children.empty()) {
      if (!old.children.empty()) edits_.push_back({{old.span.begin + 1, old.span.end - 1}, ""});
    } else if (old.children.empty()) {
      edits_.push_back(editor_.insert(old, nullptr, children));
    } else {
      edits_.emplace_back(editor_.replace(old, old.children.front(), children)).span.end = old.children.back().span.end;
    }
  }

  const JsonEditor& editor_;
  std::vector<TextEdit> edits_;
};

}  // namespace

bool is_same_json(const JsonValue& a, const JsonValue& b) {
  if (a.type != b.type || a.children.size() != b.children.size()) return false;
  if (a.is_array()) return std::ranges::equal(a.children, b.children, is_same_json);
  if (!a.is_object()) return a.boolean == b.boolean && a.number == b.number && a.string == b.string;
  MembersByKey others = members_by_key(b);
  return std::ranges::all_of(a.children, [&](const JsonValue& member) {
    const JsonValue* other = others[member.key];
    return other != nullptr && is_same_json(member, *other);
  });
}

std::vector<NewJsonChild> as_new_children(const JsonValue& parent) {
  std::vector<NewJsonChild> children;
  std::ranges::transform(parent.children, std::back_inserter(children), as_new_child);
  return children;
}

NewJsonChild as_new_child(const JsonValue& value) {
  if (value.is_object()) return {value.key, json_object_text(as_new_children(value))};
  if (!value.is_array()) return {value.key, write_json(value)};
  if (!fits_one_line(value)) return {value.key, json_array_text(as_new_children(value))};
  std::string items;
  for (const JsonValue& item : value.children) items.append(items.empty() ? "" : ", ").append(write_json(item));
  return {value.key, '[' + items + ']'};
}

std::vector<TextEdit> rewrite_json(const JsonEditor& editor, const JsonValue& old, const JsonValue& wanted) {
  JsonRewriter rewriter(editor);
  rewriter.rewrite_children(old, wanted);
  return rewriter.take_edits();
}

}  // namespace opengdd
