#include "core/format/contracts/pack.hpp"

#include "core/format/contracts/definition.hpp"
#include "core/format/contracts/folder.hpp"
#include "core/format/contracts/pack_shape.hpp"
#include "core/format/contracts/placeholders.hpp"
#include "core/format/kinds.hpp"
#include "core/format/members.hpp"
#include "core/format/shape.hpp"
#include "core/index/paths.hpp"
#include "core/text/numbers.hpp"
#include "core/text/sha256.hpp"
#include "core/text/strings.hpp"

namespace opengdd {
namespace {

void check_pack_identity(Check& check, const JsonValue& pack) {
  const auto compare = [&](const JsonValue& field, std::string_view written, std::string_view named) {
    if (written == named) return;
    check.report(Code::ContractPackShape, field.mark(), "`{}` must agree with the file's name, which says `{}`.",
                 field.key, named);
  };
  const std::string_view identity = identity_of_pack(check.path());
  if (const JsonValue& id = pack["contract"]; id.is_string()) compare(id, id.string, before_last(identity, '-'));
  if (const JsonValue& version = pack["version"]; version.is_number()) {
    compare(version, format_number(version.number), after_last(identity, '-'));
  }
}

void check_template_members(Check& check, const JsonValue& pattern) {
  const JsonValue& type = pattern["type"];
  if (type.is_string() && pattern["test"].is_object() && !pattern["test"]["type"].is(type.string)) {
    check.report(Code::ContractPackShape, type.mark(),
                 "A template's `type` must be the same as the `type` in its `test`.");
  }
  const bool is_once = pattern["expand"].is("once");
  if (is_once && pattern["collection"].exists()) {
    check.report(Code::ContractPackShape, pattern["collection"].name_span(),
                 "Only a `per-row` template has a `collection`.");
  } else if (pattern["expand"].is("per-row") && !pattern["collection"].exists()) {
    check.report(Code::ContractPackShape, pattern["expand"].mark(),
                 "A `per-row` template needs `collection`: the row set that it expands.");
  }
  for (const JsonValue& form : Members(pattern["when"])) {
    if (form.key == "row" && is_once) {
      check.report(Code::ContractWhenDomain, form.name_span(),
                   "Only a `per-row` template has a row for `row` to read.");
    } else if (form.key != "row" && form.key != "flag") {
      check.report(Code::ContractEnvelopeUnknown, form.name_span(), "A template's `when` holds only `flag` and `row`.");
    }
  }
}

void check_placeholder_forms(Check& check, const JsonValue& pattern) {
  std::vector<Placeholder> in_names;
  collect_placeholders_of_names(check.text(), pattern["test"], in_names);
  for (const JsonValue& binding : Members(pattern["bindings"])) {
    for (const JsonValue& phrase : Members(binding["map"]))
      collect_placeholders_of_names(check.text(), phrase, in_names);
  }
  for (const Placeholder& placeholder : in_names) {
    check.report(Code::ContractPlaceholder, placeholder.span,
                 "A placeholder in a member's name is never filled in. Move it into the member's value.");
  }
  for (const Placeholder& placeholder : placeholders_of_template(check.text(), pattern)) {
    if (placeholder.kind == Placeholder::Kind::Unknown) {
      check.report(Code::ContractPlaceholder, placeholder.span,
                   "This is no placeholder. Between the braces goes `instance`, `value-cite:<value>`, `inputs:scope`, "
                   "`inputs:seeds`, `bind:<id>` or `row.<field>`.");
    } else if (placeholder.kind == Placeholder::Kind::RowField && pattern["expand"].is("once")) {
      check.report(Code::ContractPlaceholder, placeholder.span, "Only a `per-row` template has a row to read.");
    }
  }
}

}  // namespace

const File* pack_of(const View& view, const Adoption& adoption) {
  const File* pack = view.contents(pack_path(adoption.identity()));
  return pack != nullptr && contract_part_of(pack->path, pack->entry) == ContractPart::Pack ? pack : nullptr;
}

void declare_pack(Check& check) {
  std::string bytes = check.own_entry().bytes_of(check.text());
  PackDigest digest{"sha256:" + sha256(bytes), ""};
  if (std::erase(bytes, '\r') > 0) digest.with_line_feeds = "sha256:" + sha256(bytes);
  check.declare(kPackDigest, check.path(), {}, std::move(digest));
}

void check_pack(Check& check) {
  const JsonValue& pack = check.json().root;
  check_shape(check, pack, pack_shape(), ShapeRules(Code::ContractPackShape).with_annotations());
  check_pack_identity(check, pack);
  check_unique_ids(check, pack["templates"], Code::ContractPackShape, "template");
  for (const JsonValue& pattern : pack["templates"].elements()) {
    check_template_members(check, pattern);
    check_placeholder_forms(check, pattern);
  }
}

void check_pack_is_adopted(Check& check) {
  const std::string_view identity = identity_of_pack(check.path());
  const std::string_view contract = before_last(identity, '-');
  const std::string version = format_number(parse_number(after_last(identity, '-')));
  if (check.has(kDefinitionCopy, fmt::format("{}-{}", contract, version))) return;
  const auto may_be_its_adoption = [&](std::string_view path) {
    return before(path, '/') == kContractsFolder && !path.ends_with(kPackExtension);
  };
  if (std::ranges::any_of(check.names(kBrokenFile), may_be_its_adoption)) return;
  check.report(Code::ContractPackOrphan, check.json().root["contract"].mark(),
               "No adoption has the contract `{}` at version {}, so this pack is not used.", contract, version);
}

}  // namespace opengdd
