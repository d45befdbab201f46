#include "protocol/dispatcher.hpp"
#include "protocol/uri.hpp"
#include "tests/unit/fixture.hpp"

namespace opengdd::testing {
namespace {

/// Each frame's body, or "!" for a refusal.
Lines bodies_from(const Lines& chunks) {
  lsp::FrameReader reader;
  Lines bodies;
  for (const std::string& chunk : chunks) {
    reader.feed(chunk);
    while (const auto frame = reader.next()) bodies.push_back(frame->problem.empty() ? frame->body : "!");
  }
  return bodies;
}

lsp::Message message_from(std::string body) { return lsp::parse_message({std::move(body), ""}); }

std::string path_or_none(std::string_view uri, bool has_drives) {
  return lsp::path_of_uri(uri, has_drives).value_or("none");
}

}  // namespace

TEST_CASE("frames are found however the bytes arrive") {
  const std::string wire = lsp::framed("{\"é\":1}") + lsp::framed("") + lsp::framed("a\r\n\r\nb");
  for (std::size_t cut = 0; cut <= wire.size(); ++cut) {
    CHECK_EQ(bodies_from({wire.substr(0, cut), wire.substr(cut)}), Lines{"{\"é\":1}", "", "a\r\n\r\nb"});
  }
}

TEST_CASE("a header may have other fields, any letter case and bare line feeds") {
  CHECK_EQ(bodies_from({"content-length:1\r\nContent-Type: x\r\n\r\na", "CONTENT-LENGTH:  1\n\nb"}), Lines{"a", "b"});
}

TEST_CASE("reading resumes after a malformed frame") {
  for (const std::string& header : Lines{"Content-Type: x", "Content-Length: -1", "Content-Length: many",
                                         "Content-Length: 99999999999999999999999"}) {
    CHECK_EQ(bodies_from({header + "\r\n\r\n{}", lsp::framed("ok")}), Lines{"!", "ok"});
  }
  CHECK_EQ(bodies_from({"Content-Length: 2\r\n\r\ntoo long", lsp::framed("ok")}), Lines{"to", "ok"});
  CHECK_EQ(bodies_from({std::string(100'000, 'x'), lsp::framed("ok")}), Lines{"ok"});
}

TEST_CASE("messages are told apart by their members") {
  using Kind = lsp::Message::Kind;
  CHECK(message_from(R"({"id": "a", "method": "m"})").kind == Kind::Request);
  CHECK(message_from(R"({"method": "m"})").kind == Kind::Notification);
  CHECK(message_from(R"({"id": 1, "result": null})").kind == Kind::Response);
  CHECK(message_from(R"({"id": 1, "error": {}})").kind == Kind::Response);
  for (const char* body : {"[]", "7", R"({"id": true, "method": "m"})", R"({"id": 1, "method": 2})"}) {
    CHECK(message_from(body).kind == Kind::Invalid);
    CHECK(message_from(body).error == lsp::ErrorCode::InvalidRequest);
  }
  for (const std::string& body : Lines{"", "{", std::string(300, '[') + std::string(300, ']')}) {
    CHECK(message_from(body).error == lsp::ErrorCode::ParseError);
  }
}

TEST_CASE("text that is not Unicode is mended at the same width") {
  const auto text_of = [](const std::string& written) {
    return message_from(R"({"method": "m", "params": ")" + written + "\"}").payload.get<std::string>();
  };
  CHECK_EQ(text_of(R"(\ud83d \ud83d\ude80 \ude80 \\ud83d)"), "\uFFFD 🚀 \uFFFD \\ud83d");
  CHECK_EQ(text_of("caf\xE9 é"), "caf? é");
}

TEST_CASE("a request gets one reply, whatever its handler does") {
  Lines faults;
  lsp::Dispatcher dispatcher([&](const std::string& fault) { faults.push_back(fault); });
  dispatcher.on_request<int>("half", [](int number) {
    if (number < 0) throw lsp::ResponseError(lsp::ErrorCode::RequestFailed, "negative");
    if (number % 2 == 1) throw std::logic_error("odd");
    return number / 2;
  });
  const auto reply = [&](const std::string& members) {
    return bodies_from({dispatcher.answer(message_from(R"({"id": 7, )" + members + "}"))}).at(0);
  };
  CHECK_EQ(reply(R"("method": "half", "params": 4)"), R"({"id":7,"jsonrpc":"2.0","result":2})");
  check_contains(reply(R"("method": "half", "params": -2)"), {"-32803", "negative", R"("id":7)"});
  check_contains(reply(R"("method": "half", "params": 3)"), {"-32603", "half failed: odd"});
  check_contains(reply(R"("method": "half", "params": "x")"), {"-32602"});
  check_contains(reply(R"("method": "third")"), {"-32601", "third"});
  CHECK_EQ(faults, Lines{"half failed: odd"});
}

TEST_CASE("a file URI gives its path") {
  CHECK_EQ(path_or_none("file:///a/C%23%20%C3%A9%20100%25/", false), "/a/C# é 100%");
  CHECK_EQ(path_or_none("file://localhost/a/100%", false), "/a/100%");
  CHECK_EQ(path_or_none("file:/a//b/./c/../d", false), "/a/b/d");
  CHECK_EQ(path_or_none("file:///../%2E%2E", false), "/");
  for (const char* uri : {"", "file://", "untitled:a", "git:/a", "file://host/a", "file:///a%00b"}) {
    CHECK_EQ(path_or_none(uri, false), "none");
  }
}

TEST_CASE("every spelling of a Windows path gives the same path") {
  for (const char* uri : {"file:///c%3A/Games/hop", "file:///C:/Games/hop/", "file:/c:/Games/hop"}) {
    CHECK_EQ(path_or_none(uri, true), "C:/Games/hop");
  }
  CHECK_EQ(path_or_none("file://host/share/hop", true), "//host/share/hop");
  CHECK_EQ(path_or_none("file:////host/share/hop", true), "//host/share/hop");
}

TEST_CASE("a path gives a URI") {
  CHECK_EQ(lsp::virtual_path_of_uri("vscode-vfs://github/a%20b/../c%20d"), "vscode-vfs:github/c d");
  CHECK_EQ(lsp::virtual_path_of_uri("shelf:/"), "shelf:");
  CHECK_FALSE(lsp::virtual_path_of_uri("untitled:Untitled-1"));
  CHECK_EQ(lsp::uri_of_path("/a/C# é"), "file:///a/C%23%20%C3%A9");
  CHECK_EQ(lsp::uri_of_path("C:/hop"), "file:///C%3A/hop");
  CHECK_EQ(lsp::uri_of_path("//host/share"), "file://host/share");
  CHECK_EQ(lsp::child_uri("file:///c:/é/", "a b/c"), "file:///c:/é/a%20b/c");
}

}  // namespace opengdd::testing
