#pragma once

#include <functional>
#include <map>

#include "protocol/message.hpp"

namespace lsp {

/// Finds the handler of a method. A request's handler returns its result or throws, so it is answered exactly once.
class Dispatcher {
 public:
  /// `on_fault` hears of each exception of a request's handler that is no ResponseError.
  explicit Dispatcher(std::function<void(const std::string&)> on_fault) : on_fault_(std::move(on_fault)) {}

  template <typename Params, typename Handler>
  void on_request(std::string_view method, Handler handler) {
    requests_[std::string(method)] = [handler](const Json& params) {
      return wire::write(handler(read<Params>(params)));
    };
  }

  template <typename Params, typename Handler>
  void on_notification(std::string_view method, Handler handler) {
    notifications_[std::string(method)] = [handler](const Json& params) { handler(read<Params>(params)); };
  }

  /// The framed reply.
  std::string answer(const Message& request) const;
  /// Ignores an unknown method. Passes on what the handler throws.
  void deliver(const Message& notification) const;

 private:
  template <typename Params>
  static Params read(const Json& params) {
    try {
      return wire::read<Params>(params);
    } catch (const wire::BadInput& error) {
      throw ResponseError(ErrorCode::InvalidParams, std::string("Invalid params: ") + error.what());
    }
  }

  std::function<void(const std::string&)> on_fault_;
  std::map<std::string, std::function<Json(const Json&)>> requests_;
  std::map<std::string, std::function<void(const Json&)>> notifications_;
};

}  // namespace lsp
