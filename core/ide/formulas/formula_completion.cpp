#include <algorithm>
#include <array>
#include <set>

#include "core/ide/completion/candidates.hpp"
#include "core/ide/formulas/describe.hpp"
#include "core/ide/formulas/typing.hpp"
#include "core/ide/name_search.hpp"
#include "core/syntax/identifiers.hpp"
#include "core/text/strings.hpp"
#include "core/text/unicode.hpp"

namespace opengdd {
namespace {

/// "roll(count, sides)" gives "roll(${1:count}, ${2:sides})".
std::string snippet_of_call(std::string_view signature, std::size_t most) {
  std::vector<std::string> parts;
  for (const std::string_view parameter : split(before(after(signature, '('), ')'), ',')) {
    if (parts.size() < most && is_word(peek(trim(parameter), 0)))
      parts.push_back(fmt::format("${{{}:{}}}", parts.size() + 1, trim(parameter)));
  }
  return fmt::format("{}({})", before(signature, '('), join(parts, ", "));
}

/// Without a schema, the first records show which fields there are.
std::vector<FormulaMember> members_seen_in(const Design& design, const std::string& owner) {
  constexpr std::size_t kMostRecordsRead = 50;
  std::vector<FormulaMember> members = members_of(design, owner);
  const auto collection = find_collection(design, owner);
  if (!collection || collection->schema != nullptr) return members;
  std::vector<Record> records = records_of(design, *collection);
  records.resize(std::min(records.size(), kMostRecordsRead));
  for (const Record& record : records) {
    for (const Value& field : record.fields.members()) {
      if (is_formula_word(field.name())) members.push_back({field.name()});
    }
  }
  return members;
}

class FormulaCompleter {
 public:
  FormulaCompleter(const Design& design, const TypedFormula& typed, std::size_t cursor)
      : design_(design),
        typed_(typed),
        line_(typed.line),
        word_(word_at_cursor()),
        lead_(word_.empty() ? "" : Span(word_.begin, typed.offset).in(line_.text())),
        candidates_(design, {cursor - lead_.size(), cursor + (word_.end - typed.offset)}, lead_) {}

  Completions complete() && {
    const FormulaToken* last = token_before(word_.begin);
    const FormulaToken* own = token_before(typed_.offset);
    const bool is_inside = own != nullptr && own->span.end >= typed_.offset;
    if (is_inside && (own->kind == FormulaToken::Kind::Comment || own->kind == FormulaToken::Kind::Number)) return {};
    if (is_inside && own->kind == FormulaToken::Kind::Text) {
      if (word_.begin == own->span.begin + 1) add_compared_texts(own->span, "");
    } else if (last == nullptr && typed_.is_in_fence) {
      add_line_starts();
    } else if (is_naming(last)) {
      return {};
    } else if (last != nullptr && ends_operand(*last)) {
      add_joining_words();
    } else {
      add_operands(last);
    }
    Completions completions = std::move(candidates_).finish();
    // What a dot leads to is offered only after it.
    completions.may_grow = true;
    return completions;
  }

 private:
  std::string_view text_of(const FormulaToken& token) const { return token.span.in(line_.text()); }

  /// The last that starts before `offset`.
  const FormulaToken* token_before(std::size_t offset) const {
    const auto& tokens = line_.syntax.tokens;
    auto next =
        std::ranges::partition_point(tokens, [&](const FormulaToken& each) { return each.span.begin < offset; });
    // A comment counts only on its own line.
    while (next != tokens.begin() && next[-1].kind == FormulaToken::Kind::Comment && next[-1].span.end < offset) --next;
    return next == tokens.begin() ? nullptr : &next[-1];
  }

  /// In a name that names nothing, a hyphen after the cursor may be a minus, so the segment ends there.
  std::size_t end_of_segment_in(const FormulaToken& name) const {
    const bool is_doubtful = line_.syntax.error || std::ranges::any_of(line_.faults, [&](const FormulaFault& fault) {
                               return fault.span.touches(name.span);
                             });
    return skip_while(line_.text().substr(0, name.span.end), typed_.offset,
                      [&](char c) { return is_segment_char(c) && !(is_doubtful && c == '-'); });
  }

  /// The dotted name or the quoted words that a completion replaces.
  Span word_at_cursor() const {
    using enum FormulaToken::Kind;
    const std::size_t offset = typed_.offset;
    const FormulaToken* token = token_before(offset);
    if (token == nullptr || token->span.end < offset) return Span::at(offset);
    if (token->kind == Name || token->kind == Keyword) return {token->span.begin, end_of_segment_in(*token)};
    if (token->kind != Text) return Span::at(offset);
    const bool is_closed = token->span.size() > 1 && text_of(*token).back() == text_of(*token).front();
    const std::size_t begin = token->span.begin + 1;
    if (!is_closed) return {begin, offset};
    return offset == token->span.end ? Span::at(offset) : Span(begin, token->span.end - 1);
  }

  /// A line's own name and its parameters are the designer's to choose.
  bool is_naming(const FormulaToken* last) const {
    if (!typed_.is_in_fence || last == nullptr) return false;
    const auto ends_head = [&](const FormulaToken& token) { return is_one_of(text_of(token), {"=", ":"}); };
    const FormulaToken* first = line_.syntax.tokens.data();
    return !is_one_of(text_of(*first), {"table", "plot"}) && std::none_of(first, last + 1, ends_head);
  }

  bool ends_operand(const FormulaToken& token) const {
    using enum FormulaToken::Kind;
    if (token.kind == Operator) return is_one_of(text_of(token), {")", "]"});
    // The parser takes these for keywords only once something follows them.
    const bool awaits_operand = text_of(token) == "not" || (&token == line_.syntax.tokens.data() && typed_.is_in_fence);
    return token.kind != Keyword && !awaits_operand;
  }

  void add_word(std::string_view word) {
    candidates_.add({std::string(word), Completion::Kind::Keyword, "", std::string(help_for_keyword(word))});
  }

  void add_line_starts() {
    const bool is_alone = line_.syntax.tokens.size() <= 1;
    const auto offer = [&](std::string label, std::string_view word, std::string snippet) {
      if (is_alone && word.starts_with(lead_))
        candidates_.add(
            {std::move(label), Completion::Kind::Snippet, "", std::string(help_for_keyword(word)), std::move(snippet)});
    };
    offer("check", "check", "check ${1:name}: ${2:test}");
    offer("table", "table", "table ${1:n in 1 to 10}: ${2:n}");
    offer("table (grid)", "table", "table ${1:a in 1 to 5}, ${2:b in 1 to 5}: ${3:a * b}");
    offer("plot", "plot", "plot ${1:n in 1 to 10}: ${2:n}");
    candidates_.add(NameSet{.kind = kKindOf<names::Key>,
                            .accepts = [&](std::string_view key) { return find_formula(design_, key) == nullptr; }});
  }

  void add_joining_words() {
    for (const std::string_view word : {"where", "by", "and", "or", "in", "to"}) add_word(word);
  }

  void add_operands(const FormulaToken* last) {
    const bool follows_bracket = last != nullptr && text_of(*last) == ".";
    if (follows_bracket || contains(lead_, ".")) add_members_after_dot(last);
    if (follows_bracket) return;
    if (last != nullptr && word_.empty() && is_one_of(text_of(*last), {"==", "!="}))
      add_compared_texts(last->span, "'");
    if (!contains(lead_, ".")) {
      add_locals();
      add_functions();
      add_word("not");
    }
    candidates_.add(NameSet{kKindOf<names::Key>});
    candidates_.add(NameSet{.kind = kKindOf<names::Figure>, .accepts = [&](std::string_view id) {
                              return !is_declared(design_, names::Key{std::string(id)});
                            }});
    constexpr NameKind kCollections = kKindOf<names::Collection>;
    candidates_.add(NameSet{kCollections, kCollections.prefix()});
    if (std::ranges::count(lead_, '.') == 2) candidates_.add(NameSet{kKindOf<names::Record>, kCollections.prefix()});
  }

  void add_members(const FormulaType& type, std::string_view path) {
    if (type.kind == FormulaType::Kind::List) return;
    for (const std::string& owner : type.owners) {
      for (const FormulaMember& member : members_seen_in(design_, owner)) {
        const std::string label = std::string(path) + member.name;
        if (!offered_.insert(label).second) continue;
        candidates_.add(
            {label, Completion::Kind::Field,
             member.spec == nullptr ? (member.is_column ? "column" : "field") : std::string(name_of(member.spec->type)),
             member.spec == nullptr ? "" : description_of(design_, *member.spec)});
      }
    }
  }

  void add_members_after_dot(const FormulaToken* last) {
    if (const std::size_t dot = lead_.rfind('.'); dot != kNotFound) {
      if (const FormulaMention* owner = mention_at(line_, word_.begin + dot))
        add_members(owner->type, lead_.substr(0, dot + 1));
    } else if (const auto member = node_around(line_.syntax, last->span);
               member && line_.syntax[*member].kind == FormulaNode::Kind::Member) {
      add_members(line_.meanings[line_.syntax[*member].children.front()].type, "");
    }
  }

  /// The innermost first.
  void add_locals() {
    const std::size_t offset = std::min<std::size_t>(word_.begin, line_.text().size());
    for (auto local = line_.locals.rbegin(); local != line_.locals.rend(); ++local) {
      if (!local->scope.touches(offset)) continue;
      if (local->name.empty()) {
        add_members(local->type, "");
      } else if (offered_.insert(local->name).second) {
        candidates_.add({local->name, Completion::Kind::Name, words_for(local->type)});
      }
    }
    if (!line_.collection.empty() && offered_.insert("this").second) add_word("this");
  }

  void add_functions() {
    const bool has_brackets = peek(line_.text(), word_.end) == '(';
    const auto offer = [&](const std::string& signature, std::string help, std::size_t most_arguments) {
      std::string name(before(signature, '('));
      std::string text = has_brackets ? name : snippet_of_call(signature, most_arguments);
      candidates_.add({std::move(name), Completion::Kind::Function, signature, std::move(help), std::move(text)});
    };
    for (const std::string_view name : full_ids(design_, kKindOf<names::Function>)) {
      const FormulaLine* function = match_rank(name, lead_) ? find_formula(design_, name) : nullptr;
      if (function != nullptr) offer(signature_of(*function), comment_of(design_, *function), SIZE_MAX);
    }
    for (const BuiltinFunction& function : builtin_functions())
      offer(signature_of(function), std::string(function.description), function.takes.find('?'));
  }

  /// The options of the field, or the ids of the collection, on the other side of the comparison at `place`.
  void add_compared_texts(Span place, std::string_view quote) {
    for (const FormulaNode& node : line_.syntax.nodes) {
      if (node.kind != FormulaNode::Kind::Compare) continue;
      const bool is_left = line_.syntax[node.children.front()].span == place;
      if (!is_left && line_.syntax[node.children.back()].span != place && node.mark != place) continue;
      const FormulaType& other = line_.meanings[is_left ? node.children.back() : node.children.front()].type;
      for (const std::string& owner : other.owners) add_texts_of(other.kind, owner, quote);
    }
  }

  void add_texts_of(FormulaType::Kind kind, const std::string& owner, std::string_view quote) {
    std::vector<std::string_view> texts;
    if (kind == FormulaType::Kind::Record) {
      texts = ids_within(design_, kKindOf<names::Record>, owner);
    } else if (const FieldSpec* spec =
                   spec_of(design_, {std::string(before(owner, '.')), std::string(after(owner, '.'))})) {
      texts.assign(spec->options.begin(), spec->options.end());
    }
    for (const std::string_view text : texts) {
      if (text.find_first_of("'\"\\") == kNotFound)
        candidates_.add({fmt::format("{0}{1}{0}", quote, text), Completion::Kind::Choice});
    }
  }

  const Design& design_;
  const TypedFormula& typed_;
  const FormulaLine& line_;
  Span word_;
  /// The part of the word before the cursor.
  std::string_view lead_;
  Candidates candidates_;
  /// An inner name hides an outer one.
  std::set<std::string> offered_;
};

}  // namespace

Completions complete_formula(const Design& design, const TypedFormula& typed, std::size_t cursor) {
  return FormulaCompleter(design, typed, cursor).complete();
}

}  // namespace opengdd
