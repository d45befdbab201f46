#include "core/model/sites/in_record_line.hpp"

#include "core/model/formulas.hpp"

namespace opengdd {

std::vector<Word> record_line_words(const View& view, std::string_view collection, std::string_view lead) {
  const FormulaLine line = read_formula(view, std::string(after(lead, '"')), collection);
  std::vector<Word> words;
  const auto add = [&](const std::string& start, const FormulaMember& member) {
    words.push_back({start + member.name, member.spec == nullptr ? "column" : std::string(name_of(member.spec->type))});
  };
  for (auto local = line.locals.rbegin(); local != line.locals.rend(); ++local) {
    if (!local->name.empty() || local->type.owners.empty() || !local->scope.touches(line.text().size())) continue;
    for (const FormulaMember& member : members_of(view, local->type.owners.front())) {
      if (member.spec == nullptr || member.spec->to.empty() || member.spec->is_many) {
        add("", member);
        continue;
      }
      for (const FormulaMember& linked : members_of(view, member.spec->to)) add(member.name + '.', linked);
    }
  }
  return words;
}

}  // namespace opengdd
