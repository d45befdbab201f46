#pragma once

#include <stdexcept>
#include <string>

#include "protocol/framing.hpp"
#include "protocol/wire/json.hpp"

namespace lsp {

using Json = nlohmann::json;

/// Lets a described structure stand inside a Json that is spelled out.
template <wire::Described Structure>
void to_json(Json& json, const Structure& structure) {
  json = wire::write(structure);
}

enum class ErrorCode {
  ParseError = -32700,
  InvalidRequest = -32600,
  MethodNotFound = -32601,
  InvalidParams = -32602,
  InternalError = -32603,
  ServerNotInitialized = -32002,
  RequestCancelled = -32800,
  ContentModified = -32801,
  RequestFailed = -32803,
};

/// Thrown by a handler to answer its request with an error.
struct ResponseError : std::runtime_error {
  ResponseError(ErrorCode error_code, const std::string& message) : std::runtime_error(message), code(error_code) {}

  ErrorCode code;
};

struct Message {
  enum class Kind { Request, Notification, Response, Invalid };

  Kind kind = Kind::Invalid;
  /// A number, a string or null.
  Json id;
  std::string method;
  /// The params, or a response's result.
  Json payload;
  /// A response that holds an error.
  bool is_refusal = false;
  /// For an invalid message: how to answer it.
  ErrorCode error = ErrorCode::InvalidRequest;
  std::string problem;
};

/// Never throws on bad input. Text that is not valid Unicode is mended with characters of the same width,
/// because dropping an edit would leave the two sides with different texts.
Message parse_message(Frame frame);

std::string request_text(const Json& id, std::string_view method, Json params);
std::string notification_text(std::string_view method, Json params);
std::string result_text(const Json& id, Json result);
std::string error_text(const Json& id, ErrorCode code, std::string_view message);

}  // namespace lsp
