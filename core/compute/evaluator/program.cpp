#include "core/compute/evaluator/program.hpp"

#include <algorithm>

namespace opengdd::evaluator {

Cells::Page& Cells::add_page(std::size_t page) {
  if (page >= pages_.size()) pages_.resize(page + 1);
  return *(pages_[page] = std::make_unique<Page>());
}

Definition& Program::add(Definition::Kind kind, std::string name, const FormulaLine* line) {
  return definitions_.emplace_back(
      Definition{kind, static_cast<std::uint32_t>(definitions_.size()), std::move(name), line});
}

Definition& Program::global(std::string_view name) {
  if (const auto known = globals_.find(name); known != globals_.end()) return *known->second;
  const FormulaLine* figure = field_named_by(name) ? nullptr : formula_for(view(), name);
  return *(globals_[std::string(name)] = &add(Definition::Kind::Global, std::string(name), figure));
}

Definition& Program::function(std::string_view name) {
  Definition*& known = functions_[std::string(name)];
  if (known == nullptr) known = &add(Definition::Kind::Function, std::string(name), find_formula(view(), name));
  return *known;
}

Definition* Program::member(RowSet& rows, std::string_view name) {
  if (const auto known = rows.members.find(name); known != rows.members.end()) return known->second;
  Definition*& added = rows.members[std::string(name)];
  const auto found = find_member(view(), rows.owner, name);
  if (!found) return nullptr;
  added =
      &add(Definition::Kind::Member, found->name, found->is_column ? find_column(view(), rows.owner, name) : nullptr);
  added->rows = &rows;
  added->spec = found->spec;
  added->has_rules = (found->spec != nullptr && found->spec->is_open && rows.is_collection()) ||
                     !equations_of_field(view(), rows.owner, name).empty();
  return added;
}

std::pair<Definition*, std::uint32_t> Program::field_at(std::string_view address) {
  const auto field = field_named_by(address);
  if (!field || std::ranges::count(*field, '.') != 2) return {};
  RowSet& records = rows(before(*field, '.'));
  return {member(records, after_last(*field, '.')), records.row_of(before(after(*field, '.'), '.'))};
}

Definition& Program::of_line(const FormulaLine& line) {
  Definition*& known = lines_[&line];
  if (known != nullptr) return *known;
  if (line.role == FormulaRole::Figure && line.is_sound()) known = &global(line.name);
  if (line.role == FormulaRole::Expression && !line.name.empty()) known = member(rows(line.collection), line.name);
  if (known == nullptr) known = &add(Definition::Kind::Line, {}, &line);
  return *known;
}

const FormulaLine& Program::ask(std::string_view text, std::string_view collection) {
  const auto [entry, is_new] = asked_.try_emplace({std::string(text), std::string(collection)});
  if (is_new) entry->second = read_formula(view(), std::string(text), collection);
  return entry->second;
}

const std::vector<Code>& Program::code_of(Definition& definition) {
  if (!definition.code) definition.code = std::make_unique<std::vector<Code>>(compile(*this, *definition.line));
  return *definition.code;
}

}  // namespace opengdd::evaluator
