#include "core/diff/difference.hpp"

namespace opengdd {
namespace {

struct SubjectWords {
  std::string_view word;
  std::string_view heading;
};

SubjectWords words_for(Difference::Subject subject) {
  using enum Difference::Subject;
  switch (subject) {
    case Number: return {"number", "Numbers"};
    case Answer: return {"answer", "Answers"};
    case Record: return {"record", "Records"};
    case Field: return {"field", "Record fields"};
    case Range: return {"range", "Ranges"};
    case Formula: return {"formula", "Formulas"};
    case Figure: return {"figure", "Figures"};
    case Rule: return {"rule", "Rules"};
    case Authority: return {"authority", "Authority"};
    case Wording: return {"wording", "Wording"};
    case Test: return {"test", "Tests"};
    case Schema: return {"schema", "Schemas"};
    case Question: return {"question", "Questions"};
    case Clock: return {"clock", "Clocks"};
    case Direction: return {"direction", "Art direction"};
    case Contract: return {"contract", "Contracts"};
    case Manifest: return {"manifest", "Manifest"};
    case Picture: return {"picture", "Pictures"};
    case Note: break;
  }
  return {"note", "The rest of tuning.json"};
}

}  // namespace

std::string_view word_for(Difference::Subject subject) { return words_for(subject).word; }

std::string_view heading_for(Difference::Subject subject) { return words_for(subject).heading; }

std::string_view word_for(Difference::Kind kind) {
  constexpr std::array<std::string_view, 7> kWords{"added",   "removed",    "changed", "newly false",
                                                   "renamed", "newly true", "moved"};
  return kWords.at(static_cast<std::size_t>(kind));
}

}  // namespace opengdd
