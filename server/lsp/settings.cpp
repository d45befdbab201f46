#include "server/lsp/settings.hpp"

namespace opengdd {

void Configuration::initialize(const lsp::Json& options) {
  apply(options);
  initial_ = settings_;
}

void Configuration::start() {
  if (client_.supports.configuration_registration) {
    const lsp::Json registration{{"id", "settings"},
                                 {"method", "workspace/didChangeConfiguration"},
                                 {"registerOptions", {{"section", "opengdd"}}}};
    client_.request("client/registerCapability", {{"registrations", lsp::Json::array({registration})}});
  }
  fetch();
}

void Configuration::changed(const lsp::Json& params) {
  const lsp::Json pushed = params.is_object() ? params.value("settings", lsp::Json()) : lsp::Json();
  if (pushed.is_object() && !pushed.empty()) apply(pushed);
  fetch();
}

void Configuration::fetch() {
  if (!client_.supports.configuration) return;
  client_.request("workspace/configuration", {{"items", lsp::Json::array({{{"section", "opengdd"}}})}},
                  [this](const std::optional<lsp::Json>& result) {
                    if (result && result->is_array() && !result->empty() && result->front().is_object())
                      apply(result->front());
                  });
}

void Configuration::apply(const lsp::Json& json) {
  if (json.contains("opengdd")) return apply(json["opengdd"]);
  const auto read = [&](const char* name, auto& setting) {
    if (!json.contains(name) || json[name].is_null()) return;
    try {
      setting = json[name].template get<std::remove_reference_t<decltype(setting)>>();
    } catch (const lsp::Json::exception& error) {
      client_.log(LogLevel::Warning, std::string("Ignoring the setting ") + name + ": " + error.what());
    }
  };
  Settings fresh = initial_;
  read("reviewHints", fresh.review_hints);
  read("safetyNotices", fresh.safety_notices);
  read("inlayHints", fresh.inlay_hints);
  read("disabledAdvice", fresh.disabled_advice);
  has_changed_ = std::exchange(settings_, fresh) != fresh || has_changed_;
}

}  // namespace opengdd
