// Names, members, calls and `with`.

#include <algorithm>

#include "core/compute/evaluator/operations.hpp"

namespace opengdd::evaluator {
namespace {

Operand lacks_member(Machine& machine, const Code& code, const Operand& record, std::string_view name) {
  return machine.fault(
      code, fmt::format("`{}` has no field or column `{}`", machine.program().rows_of(record).owner, shortened(name)));
}

Operand member_of(Machine& machine, const Code& code, const Operand& holder) {
  if (holder.is_lack()) return holder;
  if (!holder.gives(Type::Record))
    return machine.fault(code, fmt::format("it looks for `{}` in what is no record", code.member));
  if (holder.is(Type::Roll))
    return for_outcomes(machine, code, holder, [&](const Operand& record) { return member_of(machine, code, record); });
  Definition* member = member_for(machine.program(), code, holder);
  if (member == nullptr) return lacks_member(machine, code, holder, code.member);
  return machine.noted(code, machine.cell(*member, holder.index()));
}

bool has_members(Machine& machine, const Code& code) {
  if (code.form != Code::Form::Member) return true;
  if (!has_members(machine, code.children[0])) return false;
  const Operand holder = machine.run(code.children[0]);
  return holder.is(Type::Record) ? member_for(machine.program(), code, holder) != nullptr : holder.is_lack();
}

const Code& first_reading_of(Machine& machine, const Code& name) {
  return *std::find_if(name.children.begin(), name.children.end() - 1,
                       [&](const Code& reading) { return has_members(machine, reading); });
}

Operand indexed(Machine& machine, const Code& code, const Operand& holders, const Operand& indices) {
  constexpr std::size_t kStepsOfALookup = 10;
  if (holders.is_lack() || indices.is_lack()) return graver(holders, indices);
  if (!holders.gives(Type::Record)) return machine.refuse(code.children[0], holders, Type::Record);
  if (!indices.gives(Type::Record) && !indices.gives(Type::Text))
    return machine.refuse(code.children[1], indices, Type::Text);
  return for_outcomes(machine, code, holders, [&](const Operand& holder) {
    return for_outcomes(machine, code, indices, [&](const Operand& index) {
      machine.spend(kStepsOfALookup);
      RowSet& rows = machine.program().rows_of(holder);
      std::string name = std::get<std::string>(machine.plain(index));
      Definition* member = machine.program().member(rows, name);
      std::ranges::replace(name, '-', '_');
      if (member == nullptr) member = machine.program().member(rows, name);
      if (member == nullptr) return lacks_member(machine, code, holder, name);
      return machine.noted(code, machine.cell(*member, holder.index()));
    });
  });
}

/// The rounds of a function that calls itself roll anew, as the items of a `sum` do. To any other caller, the rolls of
/// all rounds count.
Operand result_of_call(Machine& machine, const Code& code, std::span<const Operand> arguments) {
  Operand result = machine.call(*code.definition, arguments);
  if (!result.is(Type::Roll) || result.roll().sources.empty()) return result;
  Program& program = machine.program();
  const bool is_recursive = code.line->role == FormulaRole::Function &&
                            program.depends_on(*code.definition, program.function(code.line->name));
  Roll roll = result.roll();
  machine.spend(roll.sources.size());
  for (RollSource& source : roll.sources) source.is_of_other_round = is_recursive;
  roll.sources.erase(std::unique(roll.sources.begin(), roll.sources.end()), roll.sources.end());
  return Operand::of(std::move(roll));
}

/// Each roll among the arguments is rolled once.
Operand call_with_outcomes(Machine& machine, const Code& code, std::span<Operand> arguments, std::size_t rolls = 0) {
  constexpr std::size_t kMostRolledArguments = 16;
  const auto rolled = std::ranges::find(arguments, Type::Roll, &Operand::type);
  if (rolled == arguments.end()) return result_of_call(machine, code, arguments);
  if (rolls == kMostRolledArguments)
    Machine::exceed(fmt::format("it gives one call more than {} rolls", kMostRolledArguments));
  const Operand roll = std::exchange(*rolled, {});
  Operand result = for_outcomes(machine, code, roll, [&](const Operand& outcome) {
    *rolled = outcome;
    return call_with_outcomes(machine, code, arguments, rolls + 1);
  });
  *rolled = roll;
  return result;
}

}  // namespace

Definition* member_for(Program& program, const Code& code, const Operand& record) {
  if (code.definition == nullptr || code.definition->rows->index != record.owner)
    code.definition = program.member(program.rows_of(record), code.member);
  return code.definition;
}

Operand for_rolled_holders(Machine& machine, const Code& field, const OperandFunction& result) {
  if (field.run != run_member && field.run != run_index && field.run != run_first_reading)
    return result(machine.run(field));
  const auto for_part = [&](std::size_t part, const OperandFunction& next) {
    return for_rolled_holders(machine, field.children[part], [&](const Operand& value) {
      return value.is_lack() ? next(value) : for_outcomes(machine, field, value, next);
    });
  };
  if (field.run == run_first_reading) return for_rolled_holders(machine, first_reading_of(machine, field), result);
  if (field.run == run_member)
    return for_part(0, [&](const Operand& holder) { return result(member_of(machine, field, holder)); });
  return for_part(0, [&](const Operand& holder) {
    return for_part(1, [&](const Operand& index) { return result(indexed(machine, field, holder, index)); });
  });
}

Operand run_constant(Machine& /*machine*/, const Code& code) { return code.constant; }

Operand run_local(Machine& machine, const Code& code) { return machine.local(code.slot); }

Operand run_read(Machine& machine, const Code& code) { return machine.noted(code, machine.cell(*code.definition, 0)); }

Operand run_collection(Machine& machine, const Code& code) {
  Program& program = machine.program();
  return program.all_records(program.rows_of(code.constant), [&](std::size_t steps) { machine.spend(steps); });
}

Operand run_member(Machine& machine, const Code& code) {
  return member_of(machine, code, machine.run(code.children[0]));
}

Operand run_member_of_local(Machine& machine, const Code& code) {
  const Operand& holder = machine.local(code.slot);
  if (!holder.is(Type::Record) || code.definition == nullptr || code.definition->rows->index != holder.owner)
    return run_member(machine, code);
  return machine.noted(code, machine.cell(*code.definition, holder.index()));
}

Operand run_first_reading(Machine& machine, const Code& code) { return machine.run(first_reading_of(machine, code)); }

Operand run_index(Machine& machine, const Code& code) {
  const Operand holders = machine.run(code.children[0]);
  return indexed(machine, code, holders, machine.run(code.children[1]));
}

Operand run_has(Machine& machine, const Code& code) {
  const Code& field = code.children[0];
  return for_rolled_holders(machine, field, [&](const Operand& value) {
    if (!value.is_lack()) return Operand::truth(!value.is(Type::List) || !value.list().is_absent);
    // A record holds a group, say, though no formula can use it.
    const bool is_held =
        value.owner != 0 && (field.member.empty() || machine.program().definition(value.owner).name == field.member);
    return is_held || value.is_absent() || value.lack().kind == Lack::Kind::NoGuess ? Operand::truth(is_held) : value;
  });
}

Operand run_call(Machine& machine, const Code& code) {
  std::vector<Operand> arguments;
  arguments.reserve(code.children.size());
  Operand lack;
  for (const Code& argument : code.children) {
    if (arguments.emplace_back(machine.run(argument)).is_lack()) lack = graver(lack, arguments.back());
  }
  return lack.is_lack() ? lack : machine.noted(code, call_with_outcomes(machine, code, arguments));
}

Operand run_naming(Machine& machine, const Code& code) {
  return for_outcomes(machine, code, machine.run(code.children[0]), [&](const Operand& value) {
    machine.local(code.slot) = value;
    return machine.run(code.children[1]);
  });
}

Operand run_supposing(Machine& machine, const Code& code) {
  Override supposed{code.definition};
  if (!code.member.empty()) {
    const Operand holder = machine.run(code.children[2]);
    if (!holder.is(Type::Record)) return machine.refuse(code.children[2], holder, Type::Record);
    RowSet& rows = machine.program().rows_of(holder);
    if (!rows.is_collection())
      return machine.fault(code, "it supposes a field of a list's item, and only a record's can be");
    supposed = {machine.program().member(rows, code.member), holder.index()};
    if (supposed.definition == nullptr) return lacks_member(machine, code, holder, code.member);
  }
  return for_outcomes(machine, code, machine.run(code.children[0]), [&](const Operand& value) {
    supposed.value = value;
    return machine.supposing(supposed, code.children[1]);
  });
}

}  // namespace opengdd::evaluator
