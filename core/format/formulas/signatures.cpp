#include "core/format/formulas/signatures.hpp"

#include <deque>
#include <map>
#include <set>

#include "core/format/formulas/resolver.hpp"

namespace opengdd {
namespace {

/// Of the rolls in its result, those that another formula could name too. A call is made anew each time.
FormulaType type_for_others(const FormulaLine& line) {
  FormulaType type = line.result_type();
  std::erase_if(type.rolls, [&](const std::string& roll) {
    if (line.collection.empty()) return line.role == FormulaRole::Function || contains(roll, "@");
    return !roll.ends_with("@0") || roll.find_first_of(".(") != kNotFound;
  });
  for (std::string& roll : type.rolls) roll = before(roll, '@');
  std::ranges::sort(type.rolls);
  return type;
}

/// Resolves each line, and again whenever a signature that it has read widens. Signatures only widen, so this ends.
class Inference {
 public:
  explicit Inference(const View& view) : view_(view), sources_(view.all(kFormulaSource, "")) {}

  void declare(Check& check) && {
    // Only a chain of rolled figures, whose lists of rolls are cut short, could come near this.
    constexpr std::size_t kMostRoundsALine = 50;
    for (std::size_t index = 0; index < sources_.size(); ++index) enqueue(index);
    for (std::size_t left = kMostRoundsALine * sources_.size(); left > 0 && !queue_.empty(); --left) {
      const std::size_t index = queue_.front();
      queue_.pop_front();
      queued_.erase(index);
      learn_from(index);
    }
    for (auto& [name, entry] : entries_) check.declare(kFormulaSignature, name, {}, std::move(entry.signature));
  }

 private:
  struct Known {
    FormulaSignature signature;
    std::set<std::size_t> readers;
  };

  void enqueue(std::size_t index) {
    if (queued_.insert(index).second) queue_.push_back(index);
  }

  void learn_from(std::size_t index) {
    FormulaLine line = *sources_[index];
    resolve_formula(view_, line, [&](std::string_view name) {
      Known& known = entries_[std::string(name)];
      known.readers.insert(index);
      return &known.signature;
    });
    if (const std::string name = signature_name(line); !name.empty()) {
      Known& own = entries_[name];
      widen(own, own.signature.result, type_for_others(line));
    }
    for (NodeId id = 0; id < line.syntax.nodes.size(); ++id) {
      const FormulaNode& node = line.syntax[id];
      if (node.kind != FormulaNode::Kind::Call || line.meanings[id].builtin != nullptr) continue;
      Known& called = entries_[std::string(node.mark.in(line.text()))];
      std::vector<FormulaType>& parameters = called.signature.parameters;
      parameters.resize(std::max(parameters.size(), node.children.size()));
      for (std::size_t i = 0; i < node.children.size(); ++i)
        widen(called, parameters[i], outcome_type(line.meanings[node.children[i]].type));
    }
  }

  void widen(const Known& known, FormulaType& type, const FormulaType& other) {
    FormulaType wider = either_type(type, other);
    if (wider == type) return;
    type = std::move(wider);
    for (const std::size_t reader : known.readers) enqueue(reader);
  }

  const View& view_;
  Declarations<FormulaLine> sources_;
  std::map<std::string, Known> entries_;
  std::deque<std::size_t> queue_;
  std::set<std::size_t> queued_;
};

}  // namespace

void declare_formula_signatures(Check& check) { Inference(check).declare(check); }

}  // namespace opengdd
