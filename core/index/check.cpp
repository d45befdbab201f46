#include "core/index/check.hpp"

#include "core/index/package.hpp"

namespace opengdd {

bool Check::is_review() const { return package().options().review; }

const Package& Check::all_data() const {
  read(kAllData, "", Aspect::Facts);
  return package();
}

void Check::refer(const AnyKind& kind, std::string_view name, Use use, Span span, Span address) {
  results_.references.push_back({{}, &graph_.intern(kind, name), nullptr, span, address, use});
}

void Check::add_declaration(const AnyKind& kind, std::string_view name, Span span, std::unique_ptr<AnyFact> fact) {
  results_.declarations.push_back({{}, &graph_.intern(kind, name), nullptr, span, std::move(fact)});
}

}  // namespace opengdd
