#include "server/lsp/settings.hpp"

#include <nlohmann/json.hpp>

#include "server/log.hpp"

namespace opengdd {

Settings with_settings(Settings base, const lsp::Json& json) {
  if (json.contains("opengdd")) return with_settings(std::move(base), json["opengdd"]);
  const auto read = [&](const char* name, auto& setting) {
    if (!json.contains(name) || json[name].is_null()) return;
    try {
      setting = json[name].template get<std::remove_reference_t<decltype(setting)>>();
    } catch (const lsp::Json::exception& error) {
      log_warning(std::string("Ignoring the setting ") + name + ": " + error.what());
    }
  };
  read("reviewHints", base.review_hints);
  read("safetyNotices", base.safety_notices);
  read("inlayHints", base.inlay_hints);
  read("disabledAdvice", base.disabled_advice);
  return base;
}

}  // namespace opengdd
