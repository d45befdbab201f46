#include "core/ide/actions/schema_action.hpp"

#include "core/index/paths.hpp"
#include "core/model/collections.hpp"
#include "core/sheet/inference.hpp"

namespace opengdd {

void offer_schema(ActionList& actions) {
  const std::string& path = actions.file().path;
  const auto collection = find_collection(actions.design(), collection_of(path));
  if (!collection || before_last(path, '/') != collection_path(collection->id)) return;
  actions.refactor(Action::Kind::Rewrite, fmt::format("Write a schema for `{}` from its records", collection->id),
                   write_inferred_schema(actions.editor(), *collection));
}

}  // namespace opengdd
