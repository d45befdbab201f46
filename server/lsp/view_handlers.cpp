#include <memory>

#include "server/lsp/handlers.hpp"
#include "server/lsp/view_requests.hpp"

namespace opengdd {
namespace {

api::ViewActionResult answer_view_action(const Services& services, const ViewContext& context,
                                         const ViewAction& action) {
  const Documents& documents = services.documents;
  api::ViewActionResult result{or_error(act_in_view(context, action)), documents.uri_of(context.folder.root())};
  if (!result.change.is_empty()) result.edit = documents.workspace_edit(context.folder, result.change);
  if (result.place) result.location = documents.location_of(context.folder, *result.place);
  if (result.answers) services.choose(context.folder, *result.answers);
  return result;
}

}  // namespace

void add_text_views(const Services& services, lsp::Json& capabilities) {
  capabilities["experimental"]["opengddTextViews"] = true;
  const auto imports = std::make_shared<std::map<std::string, ImportHistory>>();
  const auto context_of = [&services, imports](const Target& target) {
    return ViewContext{target.folder, target.file, (*imports)[target.folder.root()],
                       [&services](const Finding& finding) { return services.publisher.is_shown(finding); },
                       services.cancellation};
  };
  services.on(api::kView, [context_of](const Target& target, const api::ViewParams& params) {
    return or_error(draw_view(context_of(target), params.view));
  });
  services.on(api::kViewAction, [&services, context_of](const Target& target, const api::ViewActionParams& params) {
    return answer_view_action(services, context_of(target), params);
  });
  services.on(api::kViewCompletion, [context_of](const Target& target, const api::ViewActionParams& params) {
    return complete_in_view(context_of(target), params);
  });
}

}  // namespace opengdd
