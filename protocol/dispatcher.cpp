#include "protocol/dispatcher.hpp"

namespace lsp {

std::string Dispatcher::answer(const Message& request) const {
  const auto handler = requests_.find(request.method);
  if (handler == requests_.end())
    return error_text(request.id, ErrorCode::MethodNotFound, "Unknown method: " + request.method);
  try {
    return result_text(request.id, handler->second(request.payload));
  } catch (const ResponseError& error) {
    return error_text(request.id, error.code, error.what());
  } catch (const std::bad_alloc&) {
    return error_text(request.id, ErrorCode::RequestFailed, "There is not enough memory to answer this.");
  } catch (const std::exception& error) {
    const std::string fault = request.method + " failed: " + error.what();
    on_fault_(fault);
    return error_text(request.id, ErrorCode::InternalError, fault);
  }
}

void Dispatcher::deliver(const Message& notification) const {
  const auto handler = notifications_.find(notification.method);
  if (handler != notifications_.end()) handler->second(notification.payload);
}

}  // namespace lsp
