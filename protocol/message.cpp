#include "protocol/message.hpp"

#include <utf8.h>

#include <charconv>

namespace lsp {
namespace {

constexpr std::size_t kMostMessageLevels = 256;
constexpr std::size_t kMostMessageValues = 2'000'000;

/// Guards the memory of the parser, and the stack of whatever copies or prints the result.
bool is_within_limits(std::string_view body) {
  if (body.size() <= kMostMessageLevels) return true;
  std::size_t level = 0;
  std::size_t values = 0;
  bool is_in_string = false;
  for (std::size_t i = 0; i < body.size() && level <= kMostMessageLevels; ++i) {
    const char c = body[i];
    if (c == '\\') ++i;
    if (c == '"') is_in_string = !is_in_string;
    if (is_in_string) continue;
    if (c == '[' || c == '{') ++level;
    if ((c == ']' || c == '}') && level > 0) --level;
    if (c == ',' || c == '[' || c == '{') ++values;
  }
  return level <= kMostMessageLevels && values <= kMostMessageValues;
}

/// The UTF-16 unit of the `\uXXXX` at `offset`, or 0.
unsigned escaped_unit(std::string_view body, std::size_t offset) {
  unsigned unit = 0;
  if (offset + 6 <= body.size() && body.substr(offset, 2) == "\\u")
    std::from_chars(&body[offset + 2], &body[offset + 2] + 4, unit, 16);
  return unit;
}

void mend_unicode(std::string& body) {
  for (auto byte = utf8::find_invalid(body.begin(), body.end()); byte != body.end();
       byte = utf8::find_invalid(byte, body.end())) {
    *byte = '?';
  }
  for (std::size_t offset = 0; offset < body.size();) {
    const unsigned surrogate = escaped_unit(body, offset) & 0xFC00U;
    if (surrogate == 0xD800 && (escaped_unit(body, offset + 6) & 0xFC00U) == 0xDC00) {
      offset += 12;
    } else if (surrogate == 0xD800 || surrogate == 0xDC00) {
      body.replace(offset, 6, "\\ufffd");
    } else {
      offset += body[offset] == '\\' ? 2U : 1U;
    }
  }
}

Message invalid(ErrorCode code, std::string problem, Json id = nullptr) {
  Message message;
  message.id = std::move(id);
  message.error = code;
  message.problem = std::move(problem);
  return message;
}

std::string framed_json(Json message) {
  message["jsonrpc"] = "2.0";
  return framed(message.dump(-1, ' ', false, Json::error_handler_t::replace));
}

}  // namespace

Message parse_message(Frame frame) {
  if (!frame.problem.empty()) return invalid(ErrorCode::ParseError, std::move(frame.problem));
  if (!is_within_limits(frame.body))
    return invalid(ErrorCode::ParseError, "The message is nested too deeply or has too many values.");
  Json json = Json::parse(frame.body, nullptr, false);
  if (json.is_discarded()) {
    mend_unicode(frame.body);
    json = Json::parse(frame.body, nullptr, false);
  }
  if (json.is_discarded()) return invalid(ErrorCode::ParseError, "The message is not valid JSON.");
  if (!json.is_object()) return invalid(ErrorCode::InvalidRequest, "A message must be a JSON object.");

  const bool has_id = json.contains("id");
  Message message;
  message.id = std::move(json["id"]);
  if (!message.id.is_null() && !message.id.is_number() && !message.id.is_string()) {
    return invalid(ErrorCode::InvalidRequest, "A message's id must be a number or a string.");
  }
  if (json["method"].is_string()) {
    message.kind = has_id ? Message::Kind::Request : Message::Kind::Notification;
    message.method = json["method"];
    message.payload = std::move(json["params"]);
  } else if (json.contains("result") || json.contains("error")) {
    message.kind = Message::Kind::Response;
    message.is_refusal = !json["error"].is_null();
    message.payload = std::move(json["result"]);
  } else {
    return invalid(ErrorCode::InvalidRequest, "The message has no method.", std::move(message.id));
  }
  return message;
}

std::string request_text(const Json& id, std::string_view method, Json params) {
  Json message{{"id", id}, {"method", method}};
  if (!params.is_null()) message["params"] = std::move(params);
  return framed_json(std::move(message));
}

std::string notification_text(std::string_view method, Json params) {
  return framed_json({{"method", method}, {"params", std::move(params)}});
}

std::string result_text(const Json& id, Json result) {
  return framed_json({{"id", id}, {"result", std::move(result)}});
}

std::string error_text(const Json& id, ErrorCode code, std::string_view message) {
  return framed_json({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
}

}  // namespace lsp
