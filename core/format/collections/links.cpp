#include "core/format/collections/links.hpp"

#include <set>
#include <unordered_map>

#include "core/format/addresses.hpp"
#include "core/format/kinds.hpp"
#include "core/index/faults.hpp"
#include "core/index/paths.hpp"
#include "core/syntax/json_writer.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

struct Link {
  std::string from;
  std::string to;

  bool operator==(const Link&) const = default;
};

/// By field: every link of a field that forbids loops.
constexpr Kind<Link> kOrderedLink{};

/// The indices of the links of one cycle, or none. Iterative, since a chain can be as long as its collection.
std::vector<std::size_t> find_cycle(const Declarations<Link>& links) {
  struct Record {
    std::vector<std::size_t> untried;
    bool is_on_path = false;
  };
  std::unordered_map<std::string_view, Record> records;
  for (std::size_t i = links.size(); i-- > 0;) records[links[i]->from].untried.push_back(i);

  std::vector<std::size_t> path;
  for (const auto& start : links) {
    while (true) {
      const std::string_view name = path.empty() ? start->from : links[path.back()]->to;
      Record& record = records[name];
      record.is_on_path = !record.untried.empty();
      if (!record.is_on_path) {
        if (path.empty()) break;
        path.pop_back();
        continue;
      }
      path.push_back(record.untried.back());
      record.untried.pop_back();
      const std::string_view next = links[path.back()]->to;
      if (records[next].is_on_path) {
        return {std::ranges::find_if(path, [&](std::size_t link) { return links[link]->from == next; }), path.end()};
      }
    }
  }
  return {};
}

/// §1b, for a link field with `"loops": false`. Reports one cycle, if the field's links form any.
void check_loop(Check& check, const FieldSpec& spec) {
  const auto links = check.all(kOrderedLink, spec.full_name);
  const std::vector<std::size_t> cycle = find_cycle(links);
  if (cycle.empty()) return;
  std::vector<std::string> ids;
  ids.reserve(cycle.size());
  for (const std::size_t link : cycle) ids.push_back(links[link]->from);
  constexpr std::size_t kLongestShown = 400;
  const Place place = check.place_of(links[cycle.front()]);
  Finding& finding = check.on(place).report(Code::CollectionLinkLoop, place.span,
                                            "`{}` runs in a circle, which its `\"loops\": false` forbids: {} → {}.",
                                            spec.name, shortened(join(ids, " → "), kLongestShown), ids.front());
  finding.filed_place = check.place_of(links.front());
  finding.with_data("cycle", std::move(ids));
}

/// By `link_name`: every link of a mirrored field.
constexpr Kind<> kMirroredLink{};
/// By field, for both fields of a valid mirror. The fact is the other field.
constexpr Kind<std::string> kMirror{};

std::string link_name(std::string_view field, std::string_view from, std::string_view to) {
  return fmt::format("{} {} {}", field, from, to);
}

/// Nothing for a value of the wrong type.
std::optional<std::span<const JsonValue>> links_in(const FieldSpec& spec, const JsonValue& value) {
  if (holds_no_link(value)) return std::span<const JsonValue>();
  if (!spec.is_many) return value.is_string() ? std::optional(std::span(&value, 1)) : std::nullopt;
  return value.is_list_of(JsonType::String) ? std::optional(value.elements()) : std::nullopt;
}

void report_link_type(Check& check, const FieldSpec& spec, const JsonValue& value) {
  Finding& finding =
      check.report(Code::CollectionLinkType, value.mark(), "`{}` must be {}, but it is {}.", spec.name,
                   spec.is_many ? "a list of record ids" : "one record id in double quotes", describe_json(value));
  if (spec.is_many && value.is_string())
    finding.fix("Make it a list", value.span, fmt::format("[{}]", value.span.in(check.text())), FixSafety::Safe);
  if (!spec.is_many && value.elements().size() == 1 && value.children[0].is_string()) {
    finding.fix("Remove the brackets", value.span, std::string(value.children[0].span.in(check.text())),
                FixSafety::Safe);
  }
}

void check_link(Check& check, const FieldSpec& spec, const JsonValue& link, const std::vector<std::string>& mirrors) {
  const std::string target = owned_name(spec.to, link.string);
  const std::string_view own_id = stem_of(check.path());
  if (!check.has(kRecord, target)) {
    if (!check.has(kCollection, spec.to)) return;
    if (link.string.empty()) {
      check.report(Code::CollectionLinkDangling, link.mark(), "`{}` is blank. Choose a record of `{}`.", spec.name,
                   spec.to);
      return;
    }
    check
        .report(Code::CollectionLinkDangling, link.mark(), "`{}` links to `{}`, but `{}` has no such record.",
                spec.name, shortened(link.string), spec.to)
        .suggest(nearest_record(check, spec.to, link.string))
        .because(MissingRecord{
            .collection = spec.to, .id = link.string, .linked_from = std::string(own_id), .mirrors = mirrors});
  }
  for (const std::string& mirror : mirrors) {
    if (check.has(kMirroredLink, link_name(mirror, link.string, own_id)) || check.has(kBrokenFile, record_path(target)))
      continue;
    check
        .report(Code::CollectionMirrorOneWay, link.mark(),
                "`{}` links to `{}`, but that record's `{}` does not link back to `{}`.", own_id,
                shortened(link.string), after_last(mirror, '.'), own_id)
        .note(check.place_of(kRecord, target), "the other record")
        .because(OneWayLink{std::string(own_id), link.string, mirror});
  }
}

void check_link_field(Check& check, const FieldSpec& spec, const JsonValue& field) {
  if (!check.has(kCollection, spec.to)) {
    check
        .report(Code::CollectionLinkTarget, field["to"].exists() ? field["to"].mark() : field.mark(),
                "`{}` links to {}.", spec.name,
                spec.to.empty() ? "no collection"
                                : fmt::format("`{}`, but there is no such collection", shortened(spec.to)))
        .suggest(spec.to.empty() ? "" : check.nearest(kCollection, spec.to));
    return;
  }
  if (spec.mirrored_by.empty() || check.has(kBrokenFile, schema_path(spec.to))) return;
  const RecordSchema* target = check.find(kSchema, spec.to);
  const FieldSpec* mirror = target == nullptr ? nullptr : target->field(spec.mirrored_by);
  const std::string_view collection = collection_of(check.path());
  if (mirror == nullptr || mirror->to != collection) {
    check.report(Code::CollectionMirrorField, field["mirrored_by"].mark(),
                 "`{}` needs a link field `{}` whose `to` is `{}`.", schema_path(spec.to), shortened(spec.mirrored_by),
                 collection);
    return;
  }
  check.declare(kMirror, spec.full_name, {}, mirror->full_name);
  check.declare(kMirror, mirror->full_name, {}, spec.full_name);
}

void check_link_fields_in(Check& check, const RecordSchema& schema, const JsonValue& written) {
  for (const JsonValue& field : written.members()) {
    const FieldSpec* spec = schema.field(field.key);
    if (spec == nullptr) continue;
    if (spec->type == FieldType::Link) check_link_field(check, *spec, field);
    if (spec->of) check_link_fields_in(check, *spec->of, field["of"]);
  }
}

void check_loops_in(Check& check, const RecordSchema& schema) {
  for (const FieldSpec& spec : schema.fields) {
    if (spec.type == FieldType::Link && spec.forbids_loops) check_loop(check, spec);
    if (spec.of) check_loops_in(check, *spec.of);
  }
}

}  // namespace

bool holds_no_link(const JsonValue& value) { return value.is_null() || (value.is_array() && value.children.empty()); }

std::vector<std::string> mirrors_of(const View& view, const FieldSpec& spec) {
  std::set<std::string> mirrors;
  for (const auto& mirror : view.all(kMirror, spec.full_name)) mirrors.insert(*mirror);
  return {mirrors.begin(), mirrors.end()};
}

void declare_links(Check& check, const FieldSpec& spec, const JsonValue& value) {
  const std::string own_id(stem_of(check.path()));
  const bool is_mirrored = check.has(kMirror, spec.full_name);
  for (const JsonValue& link :
       links_in(spec, value).value_or(value.is_string() ? std::span(&value, 1) : value.elements())) {
    if (link.is_string()) check.refer(kRecord, owned_name(spec.to, link.string), Use::Field, link.text_span());
  }
  for (const JsonValue& link : links_in(spec, value).value_or(std::span<const JsonValue>())) {
    if (spec.forbids_loops) check.declare(kOrderedLink, spec.full_name, link.mark(), {own_id, link.string});
    if (is_mirrored) check.declare(kMirroredLink, link_name(spec.full_name, own_id, link.string));
  }
}

void check_links(Check& check, const FieldSpec& spec, const JsonValue& value) {
  const auto links = links_in(spec, value);
  if (!links) return report_link_type(check, spec, value);
  const std::vector<std::string> mirrors = mirrors_of(check, spec);
  std::set<std::string_view> seen;
  for (const JsonValue& link : *links) {
    if (seen.insert(link.string).second) {
      check_link(check, spec, link, mirrors);
    } else {
      check.report(Code::CollectionLinkDuplicate, link.mark(), "`{}` already links to `{}`.", spec.name,
                   shortened(link.string));
    }
  }
}

void check_link_fields(Check& check) {
  const RecordSchema* schema = check.find(kSchema, collection_of(check.path()));
  if (schema != nullptr) check_link_fields_in(check, *schema, check.json().root["record"]);
}

void check_link_loops(Check& check) {
  if (const RecordSchema* schema = check.find(kSchema, collection_of(check.path()))) check_loops_in(check, *schema);
}

}  // namespace opengdd
