#include "core/model/sites/in_record_line.hpp"

#include "core/format/columns/scope.hpp"
#include "core/model/collections.hpp"

namespace opengdd {
namespace {

/// The lists of the sums that are still open at the end of `lead`, the outermost first.
std::vector<std::string_view> open_sums(std::string_view lead) {
  std::vector<std::string_view> lists;
  for (std::size_t i = 0; i < lead.size(); ++i) {
    if (lead[i] == ')' && !lists.empty()) lists.pop_back();
    if (lead[i] != '(') continue;
    const bool has_list = trim(lead.substr(0, i)).ends_with("sum") && contains(lead.substr(i), ",");
    lists.push_back(has_list ? trim(before(lead.substr(i + 1), ',')) : "");
  }
  std::erase(lists, "");
  return lists;
}

void add_scope_words(const View& view, const FieldScope& scope, const std::string& lead, std::vector<Word>& words) {
  if (scope.schema == nullptr) return;
  for (const FieldSpec& spec : scope.schema->fields) {
    if (spec.is_numeric() || spec.type == FieldType::List || spec.is_many) {
      words.push_back({lead + spec.name, std::string(name_of(spec.type)), description_of(view, spec)});
    } else if (spec.type == FieldType::Link && lead.empty()) {
      add_scope_words(view, scope.inside(view, spec.name), spec.name + '.', words);
    }
  }
}

}  // namespace

std::vector<Word> record_line_words(const View& view, std::string_view collection, std::string_view lead) {
  std::vector<FieldScope> scopes{FieldScope::of_collection(view, collection)};
  for (const std::string_view list : open_sums(lead)) {
    FieldScope scope = scopes.back();
    for (const std::string_view field : split(list, '.')) scope = scope.inside(view, field);
    scopes.push_back(std::move(scope));
  }
  std::vector<Word> words;
  for (auto scope = scopes.rbegin(); scope != scopes.rend(); ++scope) add_scope_words(view, *scope, "", words);
  for (const std::string_view column : ids_within(view, kKindOf<names::Column>, collection)) {
    words.push_back({std::string(column), "column", *view.find(kColumn, owned_name(collection, column))});
  }
  return words;
}

}  // namespace opengdd
