#include "server/operations/name_lookup.hpp"

#include "core/model/columns.hpp"
#include "core/model/rename/new_names.hpp"
#include "server/operations/quoting.hpp"

namespace opengdd {
namespace {

template <typename... Alternatives>
std::vector<NameKind> kinds_among(std::type_identity<std::variant<Alternatives...>> /*names*/) {
  return {kKindOf<Alternatives>...};
}

/// "mode" for a time mode.
std::string kind_word(NameKind kind) {
  if (kind == kKindOf<names::FieldValue> || kind == kKindOf<names::ContractValue>) return "value";
  return std::string(kind == kKindOf<names::RuntimeValue> ? "runtime" : after_last(kind.noun(), ' '));
}

std::string_view without_collections(std::string_view text) {
  const std::string_view prefix = kKindOf<names::Collection>.prefix();
  return text.substr(text.starts_with(prefix) ? prefix.size() : 0);
}

class NameLookup {
 public:
  explicit NameLookup(const Design& design) : design_(design), quoter_(design) {}

  Result<Name> run(std::string_view typed) {
    for (const NameKind kind : all_name_kinds()) {
      if (typed.starts_with(kind_word(kind) + ':')) kinds_.push_back(kind);
    }
    const std::string_view text = kinds_.empty() ? typed : after(typed, ':');
    if (kinds_.empty()) kinds_ = all_name_kinds();
    std::vector<Name> found = readings_of(text, true);
    // Prose may also cite a key with its table's name in front.
    const auto cited = found.empty() ? name_cited_by(design_, text) : std::nullopt;
    if (cited && text.ends_with(full_id_of(*cited)) && is_known(*cited)) return *cited;
    if (found.empty()) found = readings_of(without_collections(text), false);
    if (found.empty()) return unknown(text);
    // A column or a figure that is stored is one thing with its field or key.
    const bool is_stored =
        kind_of(found.front()) == kKindOf<names::Field> || kind_of(found.front()) == kKindOf<names::Key>;
    if (found.size() == 1 || (found.size() == 2 && is_stored && is_formula_kind(found.back()))) return found.front();
    std::vector<std::string> choices;
    choices.reserve(found.size());
    for (const Name& name : found) choices.push_back(kind_word(kind_of(name)) + ':' + address_of(name));
    return Failure{fmt::format("`{}` names more than one thing. Write {}.", shortened(text), list_of(choices, "or"))};
  }

 private:
  static bool is_formula_kind(const Name& name) {
    return std::holds_alternative<names::Column>(name) || std::holds_alternative<names::Figure>(name);
  }

  bool is_known(const Name& name) {
    if (const auto* file = std::get_if<names::File>(&name))
      return design_.entry(file->id) != nullptr && !file->id.empty();
    const auto* held = std::get_if<names::FieldValue>(&name);
    if (held == nullptr || is_declared(design_, name)) return exists(design_, name) && !quoter_.hides(name);
    return is_declared(design_, names::Record{held->collection, held->record}) &&
           (exists(design_, names::Field{held->collection, held->field}) ||
            exists(design_, names::Column{held->collection, held->field}));
  }

  std::vector<Name> readings_of(std::string_view text, bool has_prefix) {
    std::vector<Name> found;
    for (const NameKind kind : kinds_) {
      const std::string_view prefix = has_prefix ? kind.prefix() : "";
      if (!text.starts_with(prefix)) continue;
      const std::string_view id = text.substr(prefix.size());
      if (Name name = kind.name(id); full_id_of(name) == id && is_known(name)) found.push_back(std::move(name));
    }
    return found;
  }

  /// The names that are a slip away, or else those that end in the text.
  std::vector<std::string> likely_meant(std::string_view text) {
    std::vector<std::string> meant;
    const auto add = [&](NameKind kind, std::string_view id) {
      const Name name = kind.name(id);
      if (!id.empty() && meant.size() < kMostMeant && is_known(name) && !is_among(address_of(name), meant))
        meant.push_back(address_of(name));
    };
    for (const NameKind kind : kinds_) {
      const std::string_view id = text.substr(text.starts_with(kind.prefix()) ? kind.prefix().size() : 0);
      const std::string_view near = nearest_name(full_ids(design_, kind), id);
      // A record that exists was meant, however like its neighbour's name is.
      const bool is_of_another_record = kind == kKindOf<names::FieldValue> &&
                                        before_last(near, '.') != before_last(id, '.') &&
                                        is_declared(design_, kKindOf<names::Record>.name(before_last(id, '.')));
      if (!is_of_another_record) add(kind, near);
    }
    const std::string ending = '.' + std::string(text);
    for (const NameKind kind : meant.empty() ? kinds_ : std::vector<NameKind>()) {
      for (const std::string_view id : full_ids(design_, kind)) {
        if (kind != kKindOf<names::FieldValue> && id.ends_with(ending)) add(kind, id);
      }
    }
    return meant;
  }

  Failure unknown(std::string_view text) {
    std::vector<std::string> meant = likely_meant(text);
    std::vector<std::string> others;
    for (const PresetNumber& preset : preset_numbers_of(design_)) others.push_back(preset.name());
    for (const FormulaLine* check : all_checks_of(design_)) {
      if (check->collection.empty()) continue;
      others.push_back(name_of_check(*check));
      if (check->name == text) meant.push_back(others.back());
    }
    if (const std::string_view near = nearest_of(others, text); !near.empty()) meant.emplace_back(near);
    std::string advice = meant.empty() ? "`show` without a name lists what there is."
                                       : fmt::format("Did you mean {}?", list_of(meant, "or"));
    if (const auto broken = unreadable_paths(design_); !broken.empty())
      advice += fmt::format(" {} cannot be read in full, and may hold it: `validate` says why.", broken.front());
    return {fmt::format("Nothing is named `{}`. {}", shortened(text), advice)};
  }

  static constexpr std::size_t kMostMeant = 5;

  Design design_;
  Quoter quoter_;
  std::vector<NameKind> kinds_;
};

}  // namespace

const std::vector<NameKind>& all_name_kinds() {
  static const std::vector<NameKind> kKinds = kinds_among(std::type_identity<Name>());
  return kKinds;
}

Result<Name> look_up_name(const Design& design, std::string_view typed) {
  typed = trim(typed);
  // As prose cites it.
  if (typed.size() > 2 && typed.starts_with('`') && typed.ends_with('`')) typed = typed.substr(1, typed.size() - 2);
  return NameLookup(design).run(typed);
}

const FormulaLine* line_named(const Design& design, const Name& name) {
  if (const auto* column = std::get_if<names::Column>(&name)) return find_column(design, column->owner, column->id);
  if (const auto* check = std::get_if<names::Check>(&name)) {
    for (const WrittenFormula& each : fence_lines_of(design)) {
      if (each.line->role == FormulaRole::Check && each.line->name == check->id) return each.line;
    }
  }
  const bool is_defined = std::holds_alternative<names::Figure>(name) || std::holds_alternative<names::Function>(name);
  return is_defined ? find_formula(design, full_id_of(name)) : nullptr;
}

std::string name_of_check(const FormulaLine& check) {
  return check.collection.empty() ? check.name : owned_name(check.collection, check.name);
}

const FormulaLine* find_record_check(const Design& design, std::string_view name) {
  const std::string_view id = without_collections(name);
  if (!is_declared(design, names::Collection{std::string(before(id, '.'))})) return nullptr;
  const auto checks = checks_of(design, before(id, '.'));
  const auto found = std::ranges::find(checks, after(id, '.'), &FormulaLine::name);
  return found == checks.end() ? nullptr : &*found;
}

std::vector<PresetNumber> preset_numbers_of(const Design& design) {
  std::vector<PresetNumber> numbers;
  for (const Question& question : questions_of(design)) {
    for (const Option& option : question.options) {
      for (const Setter& setter : option.sets)
        numbers.push_back({std::string(question.id), std::string(option.id), setter});
    }
  }
  return numbers;
}

std::optional<PresetNumber> find_preset_number(const Design& design, std::string_view name) {
  if (is_declared(design, names::Key{std::string(name)})) return std::nullopt;
  const std::vector<PresetNumber> numbers = preset_numbers_of(design);
  const auto found = std::ranges::find(numbers, name, &PresetNumber::name);
  return found == numbers.end() ? std::nullopt : std::optional(*found);
}

}  // namespace opengdd
