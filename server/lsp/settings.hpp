#pragma once

#include <set>
#include <string>
#include <utility>

#include "protocol/structures.hpp"
#include "server/lsp/client.hpp"

namespace opengdd {

struct Settings {
  bool review_hints = false;
  bool safety_notices = true;
  bool inlay_hints = true;
  std::set<std::string, std::less<>> disabled_advice;

  bool operator==(const Settings&) const = default;
};

/// The editor's settings: those of `initialize`, under whatever it has sent since.
class Configuration {
 public:
  explicit Configuration(Client& client) : client_(client) {}

  const Settings& settings() const { return settings_; }
  void initialize(const lsp::Json& options);
  /// Asks for the settings, and to be told when they change.
  void start();
  void changed(const lsp::Json& params);
  /// Whether they have changed since the last call.
  bool take_change() { return std::exchange(has_changed_, false); }

 private:
  void fetch();
  /// Takes the settings at the top of `json`, or under `opengdd`. A malformed one is logged and ignored.
  void apply(const lsp::Json& json);

  Client& client_;
  Settings initial_;
  Settings settings_;
  bool has_changed_ = false;
};

}  // namespace opengdd
