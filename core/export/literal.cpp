#include "core/export/literal.hpp"

namespace opengdd {

Literal Literal::group(std::initializer_list<std::pair<std::string_view, Literal>> members) {
  Literal literal(Kind::Group);
  for (const auto& [member_name, member] : members) literal.add(member_name, member);
  return literal;
}

Literal Literal::of(const NumbersByName& numbers) {
  Literal literal = group();
  for (const auto& [address, value] : numbers) literal.add(address, value);
  return literal;
}

Literal Literal::of(const Value& value) {
  if (value.is_text()) return value.text();
  if (value.is_list()) return list(value.items(), [](const Value& item) { return of(item); });
  if (value.is_group()) {
    Literal literal = group();
    for (const Value& member : value.members()) literal.add(member.name(), of(member));
    return literal;
  }
  if (value.is_number() || std::isinf(value.number())) return value.number();
  return value.is_boolean() ? boolean(value.is_true()) : Literal();
}

Literal& Literal::add(std::string_view member_name, Literal member) {
  member.name = member_name;
  return children.emplace_back(std::move(member));
}

Literal answer_to(const Question& question, const TypedPairs& given) {
  const auto typed =
      std::find_if(given.rbegin(), given.rend(), [&](const auto& answer) { return answer.first == question.id; });
  if (typed == given.rend()) return Literal::of(question.default_answer);
  return question.type == Question::Type::Number ? Literal(parse_number(typed->second)) : Literal(typed->second);
}

}  // namespace opengdd
