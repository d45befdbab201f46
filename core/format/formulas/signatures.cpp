#include <deque>
#include <map>
#include <set>
#include <utility>

#include "core/format/formulas/declarations.hpp"
#include "core/format/formulas/resolver.hpp"

namespace opengdd {
namespace {

/// Resolves each line, and again whenever a signature that it has read widens. Signatures only widen, so this ends.
class Inference {
 public:
  explicit Inference(const View& view) : view_(view), sources_(view.all(kFormulaSource, "")) {}

  void declare(Check& check) && {
    // Only a package with more collections than a type lists could come near this.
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
    bool has_own_rolls = false;
    for (NodeId id = 0; id < line.syntax.nodes.size(); ++id) {
      const FormulaNode& node = line.syntax[id];
      if (const BuiltinFunction* builtin = line.meanings[id].builtin) {
        has_own_rolls = has_own_rolls || builtin->rolls() || (builtin->takes_list() && line.meanings[id].type.is_roll);
        continue;
      }
      if (node.kind != FormulaNode::Kind::Call) continue;
      Known& called = entries_[std::string(node.mark.in(line.text()))];
      has_own_rolls = has_own_rolls || called.signature.has_own_rolls;
      std::vector<FormulaType>& parameters = called.signature.parameters;
      parameters.resize(std::max(parameters.size(), node.children.size()));
      for (std::size_t i = 0; i < node.children.size(); ++i)
        widen(called, parameters[i], outcome_type(line.meanings[node.children[i]].type));
    }
    const std::string name = signature_name(line);
    if (name.empty()) return;
    Known& own = entries_[name];
    widen(own, own.signature.result, line.result_type());
    if (has_own_rolls && !std::exchange(own.signature.has_own_rolls, true)) enqueue_readers(own);
  }

  void enqueue_readers(const Known& known) {
    for (const std::size_t reader : known.readers) enqueue(reader);
  }

  void widen(const Known& known, FormulaType& type, FormulaType other) {
    other.rolls.clear();
    FormulaType wider = either_type(type, other);
    if (wider == type) return;
    type = std::move(wider);
    enqueue_readers(known);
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
