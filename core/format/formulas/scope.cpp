#include "core/format/formulas/scope.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "core/format/addresses.hpp"
#include "core/format/advice/nested_keys.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

using MentionKind = FormulaMention::Kind;

Span first_part(std::string_view text, Span name) { return Span::at(name.begin, before(name.in(text), '.').size()); }

/// What follows `head` and its dot.
Span rest_after(Span name, Span head) { return {std::min(head.end + 1, name.end), name.end}; }

bool has_members(const FormulaType& type) {
  return type.kind == FormulaType::Kind::Record || type.kind == FormulaType::Kind::Mixed;
}

}  // namespace

std::uint32_t FormulaScope::enter(Span declared, Span scope, FormulaType type) {
  const auto local = static_cast<std::uint32_t>(line_.locals.size());
  line_.locals.push_back({std::string(text_of(declared)), declared, scope, std::move(type)});
  if (!declared.empty()) {
    line_.mentions.push_back({MentionKind::Local, declared, line_.locals.back().name, local, line_.locals.back().type});
    if (contains(text_of(declared), "."))
      note_fault(line_, declared,
                 fmt::format("cannot name something `{}`. Use one word", shortened(text_of(declared))));
  }
  return open_.emplace_back(local);
}

NodeMeaning FormulaScope::resolve_name(Span name) {
  if (text_of(name).ends_with('.')) --name.end;
  std::vector<Attempt> attempts = attempts_at(name);
  NodeMeaning meaning;
  Attempt* chosen = nullptr;
  for (Attempt& attempt : attempts) {
    if (attempt.fault) continue;
    meaning.paths.push_back(attempt.path);
    if (chosen == nullptr || !attempt.is_tentative) chosen = &attempt;
    if (!attempt.is_tentative) break;
  }
  if (chosen != nullptr) {
    meaning.type = chosen->type;
    accept(*chosen);
    return meaning;
  }
  // Blame the reading that went furthest, unless a key is nearer.
  Attempt unknown{.fault = unknown_name(name)};
  const auto furthest =
      std::ranges::max_element(attempts, {}, [](const Attempt& each) { return each.fault->span.begin; });
  const bool is_near_key = is_dotted(unknown.fault->suggestion) && !line_.syntax.error;
  if (furthest != attempts.end() && !is_near_key) {
    accept(*furthest);
    return meaning;
  }
  if (is_legal_key(text_of(name))) unknown.mentions = {{MentionKind::Key, name, std::string(text_of(name))}};
  accept(unknown);
  return meaning;
}

FormulaType FormulaScope::resolve_members(const FormulaType& holder, Span members) {
  if (text_of(members).ends_with('.')) --members.end;
  Attempt attempt{.type = holder};
  follow(attempt, members);
  accept(attempt);
  attempt.type.rolls = holder.rolls;
  return attempt.fault ? FormulaType() : attempt.type;
}

bool FormulaScope::is_quantity(Span word) {
  const std::vector<Attempt> attempts = attempts_at(word);
  const auto found =
      std::ranges::find_if(attempts, [](const Attempt& each) { return !each.fault && !each.is_tentative; });
  return found != attempts.end() && (found->path.start == FormulaPath::Start::Global || !found->path.members.empty());
}

/// In the order in which they count.
std::vector<FormulaScope::Attempt> FormulaScope::attempts_at(Span name) {
  const Span head = first_part(line_.text(), name);
  const Span rest = rest_after(name, head);
  std::vector<Attempt> attempts;
  for (auto local = open_.rbegin(); local != open_.rend(); ++local) {
    if (line_.locals[*local].name != text_of(head)) continue;
    attempts.push_back(from_local(*local, head, rest));
    break;
  }
  for (auto local = open_.rbegin(); local != open_.rend(); ++local) {
    if (!line_.locals[*local].name.empty()) continue;
    Attempt attempt = from_local(*local, {}, name);
    if (attempt.fault && attempt.path.members.empty()) continue;
    for (FormulaMention& mention : attempt.mentions) mention.local = mention.span == head ? *local : kNoLocal;
    attempts.push_back(std::move(attempt));
  }
  if (text_of(head) == "this" && !line_.collection.empty()) attempts.push_back(from_local(0, head, rest));
  if (text_of(name).starts_with(kCollection.prefix)) attempts.push_back(from_collection(rest));
  // A figure that is a record has members.
  constexpr std::size_t kMostPartsOfAFigure = 16;
  Span global = name;
  for (std::size_t tried = 0; !global.empty() && tried < kMostPartsOfAFigure; ++tried) {
    if (auto attempt = from_global(name, global)) attempts.push_back(std::move(*attempt));
    global = Span::at(name.begin, before_last(text_of(global), '.').size());
  }
  return attempts;
}

FormulaScope::Attempt FormulaScope::from_local(std::uint32_t local, Span name, Span members) const {
  Attempt attempt{{FormulaPath::Start::Local, local}, line_.locals[local].type};
  if (!name.empty()) attempt.mentions = {{MentionKind::Local, name, std::string(text_of(name)), local, attempt.type}};
  follow(attempt, members);
  return attempt;
}

FormulaScope::Attempt FormulaScope::from_collection(Span name) const {
  const Span head = first_part(line_.text(), name);
  const Span record = first_part(line_.text(), rest_after(name, head));
  const std::string collection(text_of(head));
  Attempt attempt{{FormulaPath::Start::Collection, kNoLocal, collection},
                  {FormulaType::Kind::List, false, {collection}},
                  {{MentionKind::Collection, head, collection}}};
  attempt.mentions.back().type = attempt.type;
  if (!view_.has(kCollection, collection)) {
    attempt.fault = {head,
                     fmt::format("reads `collections.{}`, but there is no such collection", shortened(collection)),
                     std::string(view_.nearest(kCollection, collection))};
  }
  if (attempt.fault || record.empty()) return attempt;

  const std::string id = owned_name(collection, text_of(record));
  attempt.path = {FormulaPath::Start::Record, kNoLocal, id};
  attempt.type.kind = FormulaType::Kind::Record;
  attempt.mentions.push_back({MentionKind::Record, record, id, kNoLocal, attempt.type});
  if (view_.has(kRecord, id)) {
    follow(attempt, rest_after(name, record));
  } else {
    attempt.fault = {record, fmt::format("reads `collections.{}`, but there is no such record", shortened(id)),
                     std::string(nearest_record(view_, collection, text_of(record)))};
    attempt.fault->is_echo = view_.has(kBrokenFile, record_path(id));
  }
  return attempt;
}

std::optional<FormulaScope::Attempt> FormulaScope::from_global(Span name, Span head) const {
  const std::string id(text_of(head));
  const bool is_key = contains(id, ".") && view_.has(kKey, id);
  if (is_key ? head != name : !view_.has(kFigure, id)) return std::nullopt;
  Attempt attempt{{FormulaPath::Start::Global, kNoLocal, id},
                  {FormulaType::Kind::Number},
                  {{is_key ? MentionKind::Key : MentionKind::Figure, head, id}}};
  if (!is_key) {
    const FormulaSignature* signature = signatures_(id);
    attempt.type = signature == nullptr ? FormulaType() : signature->result;
  }
  attempt.mentions.back().type = attempt.type;
  follow(attempt, rest_after(name, head));
  return attempt;
}

void FormulaScope::follow(Attempt& attempt, Span members) const {
  while (!members.empty() && !attempt.fault) {
    const Span member = first_part(line_.text(), members);
    if (attempt.path.members.size() == kMostFormulaLevels) {
      attempt.fault = {member, fmt::format("has a name of more than {} parts", kMostFormulaLevels)};
      return;
    }
    const FormulaType holder = attempt.type;
    step(attempt, member);
    attempt.type.is_roll = attempt.type.is_roll || holder.is_roll;
    if (!attempt.fault) attempt.path.members.emplace_back(text_of(member));
    members = rest_after(members, member);
  }
}

void FormulaScope::step(Attempt& attempt, Span member) const {
  const FormulaType holder = std::exchange(attempt.type, {});
  if (holder.kind == FormulaType::Kind::Unknown) return guess_member(attempt, member);
  if (!has_members(holder)) {
    const Span way = attempt.mentions.empty() ? member : attempt.mentions.back().span;
    const bool is_list = holder.kind == FormulaType::Kind::List;
    attempt.fault = {
        way,
        fmt::format("looks for `{}` in {}, which has no fields{}", shortened(text_of(member)), words_for(holder.kind),
                    is_list ? ". Add it up with `sum`, or choose an item with `one` or `first`" : "")};
    return;
  }
  const std::size_t earlier = attempt.mentions.size();
  for (const std::string& owner : holder.owners) {
    const auto found = find_member(view_, owner, text_of(member));
    if (!found) continue;
    const bool is_field = found->spec != nullptr || !found->is_column;
    attempt.mentions.push_back({is_field ? MentionKind::Field : MentionKind::Column, member,
                                owned_name(owner, found->name), kNoLocal, member_type(owner, *found, signatures_)});
    attempt.type = either_type(attempt.type, attempt.mentions.back().type);
  }
  if (attempt.mentions.size() == earlier) attempt.fault = missing_member(holder, member);
}

/// Where nothing says what a parameter is, a field that only one collection has is taken for that collection's.
void FormulaScope::guess_member(Attempt& attempt, Span member) const {
  attempt.is_tentative = true;
  Attempt guess{.type = {FormulaType::Kind::Record}};
  for (const std::string_view collection : view_.names(kCollection)) guess.type.owners.emplace_back(collection);
  step(guess, member);
  if (guess.mentions.size() == 1) attempt.mentions.push_back(guess.mentions.front());
}

FormulaFault FormulaScope::missing_member(const FormulaType& holder, Span member) const {
  std::vector<std::string> known;
  FormulaFault fault{member};
  for (const std::string& owner : holder.owners) {
    for (FormulaMember& each : members_of(view_, owner)) known.push_back(std::move(each.name));
    fault.is_echo = fault.is_echo || view_.has(kBrokenFile, schema_path(before(owner, '.')));
  }
  fault.message = fmt::format("reads `{}`, which is no field or column of {}", shortened(text_of(member)),
                              holder.owners.empty() ? "that value" : list_of(holder.owners, "or"));
  fault.suggestion = nearest_of(known, text_of(member));
  return fault;
}

FormulaFault FormulaScope::unknown_name(Span name) const {
  const std::string_view text = text_of(name);
  std::vector<std::string> known;
  for (const std::uint32_t index : open_) {
    const FormulaLocal& local = line_.locals[index];
    if (!local.name.empty()) known.push_back(local.name);
    if (!local.name.empty() || !has_members(local.type)) continue;
    for (const std::string& owner : local.type.owners) {
      for (FormulaMember& member : members_of(view_, owner)) known.push_back(std::move(member.name));
    }
  }
  const bool is_dotted_name = contains(text, ".");
  std::string_view why = is_dotted_name ? "is no key or figure" : "is no field, column or figure here";
  if (view_.has(kNestedKey, text)) why = kNestedKeyFault;
  if (view_.has(kFunction, text) || find_builtin(text) != nullptr) why = "is a function. Give it its arguments in ( )";
  if (view_.has(kCollection, text)) known = {address_of(kCollection, text)};

  FormulaFault fault{name, fmt::format("reads `{}`, which {}", shortened(text), why)};
  fault.is_echo = is_dotted_name && !are_keys_known(view_) && view_.has(kBrokenFile, kTuningFile);
  fault.suggestion = view_.has(kCollection, text) ? known.front() : nearest_of(known, text);
  if (fault.suggestion.empty()) fault.suggestion = view_.nearest(kKey, text);
  if (fault.suggestion.empty()) fault.suggestion = view_.nearest(kFigure, text);
  return fault;
}

void FormulaScope::accept(Attempt& attempt) {
  std::ranges::move(attempt.mentions, std::back_inserter(line_.mentions));
  if (attempt.fault) note_fault(line_, attempt.fault->span, attempt.fault->message) = *attempt.fault;
}

}  // namespace opengdd
