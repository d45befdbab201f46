// What a definition may read. A function can be given any record, so a member counts by its name, in every collection.

#include <algorithm>
#include <set>

#include "core/compute/evaluator/program.hpp"
#include "core/model/numbers.hpp"

namespace opengdd::evaluator {

bool Program::depends_on(Definition& reader, Definition& input) {
  explore(reader);
  if (input.explored != explored_) {
    input.explored = explored_;
    input.followers.assign(definitions_.size(), false);
    // A field that no schema declares is not among the inputs of `r[x]`.
    std::vector<Definition*> waiting{&input};
    if (input.kind == Definition::Kind::Member) waiting.push_back(&definitions_.front());
    while (!waiting.empty()) {
      const Definition& follower = *waiting.back();
      waiting.pop_back();
      if (input.followers[follower.id]) continue;
      input.followers[follower.id] = true;
      waiting.insert(waiting.end(), follower.readers.begin(), follower.readers.end());
    }
  }
  return input.followers[reader.id];
}

std::vector<Definition*> Program::all_inputs_of(Definition& reader) {
  explore(reader);
  std::vector<Definition*> found{&reader};
  std::set<std::uint32_t> seen{reader.id};
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (Definition* input : *found[next]->inputs) {
      if (seen.insert(input->id).second) found.push_back(input);
    }
  }
  found.erase(found.begin());
  return found;
}

void Program::explore(Definition& root) {
  if (root.inputs) return;
  for (std::vector<Definition*> waiting{&root}; !waiting.empty();) {
    Definition& reader = *waiting.back();
    waiting.pop_back();
    if (reader.inputs) continue;
    std::vector<Definition*> inputs = direct_inputs_of(reader);
    std::ranges::sort(inputs, {}, &Definition::id);
    inputs.erase(std::unique(inputs.begin(), inputs.end()), inputs.end());
    for (Definition* input : inputs) input->readers.push_back(&reader);
    waiting.insert(waiting.end(), inputs.begin(), inputs.end());
    reader.inputs = std::move(inputs);
    ++explored_;
  }
}

std::vector<Definition*> Program::direct_inputs_of(Definition& reader) {
  std::vector<Definition*> inputs;
  if (reader.line != nullptr && reader.line->is_sound()) {
    for (const Code& code : code_of(reader)) add_inputs(code, inputs);
  }
  if (reader.id == 0) {
    for (const Collection& collection : collections_of(view())) {
      for (const FormulaMember& each : members_of(view(), collection.id))
        inputs.push_back(member(rows(collection.id), each.name));
    }
  } else if (reader.kind == Definition::Kind::Member) {
    for (const std::string_view address : equations_of_field(view(), reader.rows->owner, reader.name))
      inputs.push_back(&global(address));
  } else if (reader.kind == Definition::Kind::Global) {
    if (Definition* field = field_at(reader.name).first) inputs.push_back(field);
    const auto quantity = quantity_of(view(), reader.name);
    if (const auto formula = quantity ? formulas_.of(*quantity) : std::nullopt) {
      for (const std::size_t name : formula->inputs()) inputs.push_back(&global(formula->rule->names[name]));
    }
  }
  return inputs;
}

void Program::add_inputs(const Code& code, std::vector<Definition*>& inputs) {
  if (code.form == Code::Form::Read || code.form == Code::Form::Call) inputs.push_back(code.definition);
  if (code.form == Code::Form::Other && code.run != nullptr && code.syntax().kind == FormulaNode::Kind::Index)
    inputs.push_back(&definitions_.front());
  if (code.form == Code::Form::Member) {
    for (const Collection& collection : collections_of(view())) {
      if (Definition* found = member(rows(collection.id), code.member)) inputs.push_back(found);
    }
  }
  for (const Code& child : code.children) add_inputs(child, inputs);
}

}  // namespace opengdd::evaluator
