#include "core/format/columns/line_reader.hpp"

#include "core/format/addresses.hpp"
#include "core/format/columns/scope.hpp"
#include "core/format/tuning/numbers.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/dotted_names.hpp"
#include "core/syntax/identifiers.hpp"

namespace opengdd {
namespace {

class LineReader {
 public:
  LineReader(Check& check, const JsonValue& entry, const std::vector<std::string_view>& columns)
      : check_(check),
        entry_(entry),
        columns_(columns),
        scopes_{FieldScope::of_collection(check, collection_of(check.path()))} {}

  /// `text` is a view into the entry's string, as is every text below.
  RecordLine read(std::string_view text, RecordLineRole role) {
    RecordLine line{entry_.key, role == RecordLineRole::Check ? parse_rule(text, RuleNames::OfRecord)
                                                              : parse_expression(text, RuleNames::OfRecord)};
    line.inputs.resize(line.rule.names.size());
    // Each mention is read, since each is a place for rename to change.
    for (const RuleMention& mention : line.rule.mentions) line.inputs[mention.name] = read_name(mention.span.in(text));
    if (const auto& error = line.rule.error) fail(error->span.in(text), "cannot be read: {}", error->message);
    line.fault = fault_;
    return line;
  }

 private:
  Span span_of(std::string_view part) { return source_.span_of(Span::within(entry_.string, part)); }

  template <typename... Args>
  Finding& fail(std::string_view part, fmt::format_string<Args...> why, Args&&... args) {
    const std::string fault =
        fmt::format("\"{}\" {}", shortened(entry_.key), fmt::format(why, std::forward<Args>(args)...));
    if (fault_.empty()) fault_ = fault;
    return check_.report(Code::AdviceLineInvalid, part.empty() ? entry_.span : span_of(part), "{}.", fault);
  }

  LineInput read_name(std::string_view name) {
    if (contains(name, "(")) return read_sum(name);
    LineInput input;
    if (const auto end = follow_path(name, input)) {
      const FieldSpec* spec = end->spec(input.path.back().field);
      input.is_open = spec != nullptr && spec->is_open;
      if (spec != nullptr && !spec->is_numeric())
        fail(name, "reads `{}`, which is a {} and no number{}", name, name_of(spec->type), hint_for(*spec, name));
    } else if (input.path.empty()) {
      read_other_name(name, input);
    }
    return input;
  }

  static std::string hint_for(const FieldSpec& spec, std::string_view name) {
    if (spec.type == FieldType::List || spec.is_many) return fmt::format(". Add it up, as in `sum({}, 1)`", name);
    return spec.type == FieldType::Link ? fmt::format(". Name a field of its record, as in `{}.price`", name) : "";
  }

  bool starts_path(const FieldScope& scope, std::string_view name) const {
    if (!contains(name, ".")) return scope.has(check_, name);
    const FieldSpec* first = scope.spec(before(name, '.'));
    return first != nullptr &&
           (first->type == FieldType::Link || (first->type == FieldType::List && !check_.has(kKey, name)));
  }

  /// Gives the scope that holds the path's last field. The path stays empty when `name` starts at no field.
  std::optional<FieldScope> follow_path(std::string_view name, LineInput& input) {
    const auto start =
        std::find_if(scopes_.rbegin(), scopes_.rend(), [&](const FieldScope& each) { return starts_path(each, name); });
    if (start == scopes_.rend()) return std::nullopt;
    input.scope = static_cast<std::size_t>(scopes_.rend() - start) - 1;
    FieldScope scope = *start;
    const std::vector<std::string_view> fields = split(name, '.');
    for (const std::string_view& field : fields) {
      check_.refer(kField, owned_name(scope.owner, field), Use::Rule, span_of(field));
      const FieldSpec* spec = scope.spec(field);
      input.path.push_back({std::string(field), spec == nullptr ? "" : spec->to});
      if (!scope.has(check_, field)) return report_missing_field(scope, field);
      if (&field == &fields.back()) break;
      if (spec == nullptr || spec->type != FieldType::Link || spec->is_many) {
        fail(field, "steps through `{}`, which is no link to one record{}", field,
             spec == nullptr ? "" : hint_for(*spec, field));
        return std::nullopt;
      }
      scope = scope.inside(check_, field);
    }
    return scope;
  }

  std::nullopt_t report_missing_field(const FieldScope& scope, std::string_view field) {
    const std::string full_name = owned_name(scope.owner, field);
    if (check_.has(kBrokenFile, schema_path(before(full_name, '.')))) {
      fault_ = fmt::format("{} cannot be read", schema_path(before(full_name, '.')));
    } else if (check_.has(kColumn, full_name)) {
      fail(field, "reads the column `{}` through a link, which leads only to fields", field);
    } else {
      fail(field, "reads `{}`, which is no field of `{}`", shortened(field), scope.owner)
          .suggest(nearest_of(field_names(scope), field));
    }
    return std::nullopt;
  }

  static std::vector<std::string_view> field_names(const FieldScope& scope) {
    std::vector<std::string_view> names;
    if (scope.schema != nullptr)
      std::ranges::transform(scope.schema->fields, std::back_inserter(names), &FieldSpec::name);
    return names;
  }

  void read_other_name(std::string_view name, LineInput& input) {
    if (const auto column = index_among(name, columns_)) {
      check_.refer(kColumn, owned_name(scopes_.front().owner, name), Use::Rule, span_of(name));
      input = {.kind = LineInput::Kind::Column, .column = *column};
    } else if (contains(name, ".")) {
      input.kind = LineInput::Kind::Quantity;
      read_address(name);
    } else {
      std::vector<std::string_view> known = columns_;
      for (const FieldScope& scope : scopes_) std::ranges::copy(field_names(scope), std::back_inserter(known));
      fail(name, "reads `{}`, which is no field or column here{}", shortened(name),
           contains(name, "-") ? ". To subtract, put a space before the minus" : "")
          .suggest(nearest_of(known, name));
    }
  }

  void read_address(std::string_view address) {
    // For the specification, an annotation refers to no collection.
    refer_to_address(check_, address, span_of(address), is_legal_key(address) ? Use::Rule : Use::Incidental);
    const auto reading = read_quantity(check_, address);
    const auto* lack = std::get_if<NoQuantity>(&reading);
    if (lack == nullptr || !lack->reason || !are_keys_known(check_)) return;
    Finding& finding = fail(address, "reads `{}`, {}", shortened(address), *lack->reason);
    if (is_legal_key(address) && !check_.has(kKey, address))
      finding.suggest(check_.nearest(kKey, address)).because(MissingKey{std::string(address)});
  }

  LineInput read_sum(std::string_view call) {
    LineInput input{LineInput::Kind::Sum};
    const std::string_view inside = before_last(after(call, '('), ')');
    const std::string_view list = trim(before(inside, ','));
    if (std::ranges::count(call, '(') != std::ranges::count(call, ')')) {
      fail(call.substr(0, call.find('(') + 1), "cannot be read: this `(` is never closed");
    } else if (!contains(inside, ",") || list.empty() || address_length(list) != list.size()) {
      fail(call, "cannot be read: `sum` takes a list and then what each item adds, as in `sum(inputs, count)`");
    } else if (scopes_.size() > kMostNestedSums) {
      fail(call, "has more than {} sums inside one another", kMostNestedSums);
    } else if (const auto end = follow_path(list, input)) {
      read_body(*end, list, after(inside, ','), input);
    } else if (input.path.empty()) {
      report_missing_field(scopes_.back(), list);
    }
    return input;
  }

  void read_body(const FieldScope& holder, std::string_view list, std::string_view body, LineInput& input) {
    const std::string& field = input.path.back().field;
    if (const FieldSpec* spec = holder.spec(field);
        spec != nullptr && spec->type != FieldType::List && !spec->is_many) {
      fail(list, "sums over `{}`, which is no list", list);
      return;
    }
    scopes_.push_back(holder.inside(check_, field));
    input.body.push_back(read(trim(body), RecordLineRole::Column));
    scopes_.pop_back();
  }

  Check& check_;
  const JsonValue& entry_;
  JsonStringSource source_{check_.text(), entry_.span};
  const std::vector<std::string_view>& columns_;
  std::vector<FieldScope> scopes_;
  std::string fault_;
};

}  // namespace

RecordLine read_record_line(Check& check, const JsonValue& entry, RecordLineRole role,
                            const std::vector<std::string_view>& columns) {
  return LineReader(check, entry, columns).read(entry.string, role);
}

}  // namespace opengdd
