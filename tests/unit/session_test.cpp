#include "core/text/strings.hpp"
#include "tests/unit/hosts.hpp"

namespace opengdd::testing {
namespace {

using SessionJson = nlohmann::json;
constexpr const char* kPublish = "textDocument/publishDiagnostics";

/// Many rules that read one number, and one that a build can break.
MemoryFiles disk_with_many_rules() {
  SessionJson tuning =
      R"({"values": {"game.pace": 2.5}, "ranges": {"game.pace": [1, 5]}, "rules": {"brisk": "game.pace >= 2"}})"_json;
  for (int n = 0; n < 400; ++n) tuning["rules"][fmt::format("cap-{}", n)] = fmt::format("game.pace < {}", n + 9);
  MemoryFiles files = disk_with_game();
  files.put_all("/game",
                {{"tuning.json", tuning.dump(2)}, {"02-mechanics.md", "`game.pace`"}, {"05-build-plan.md", ""}});
  return files;
}

}  // namespace

TEST_CASE("a whole session runs in memory") {
  MemoryFiles files = disk_with_game();
  MemoryEditor editor(files);
  editor.replace("tuning.json", "walk.speed", "walk.sped");
  CHECK(is_among("02-mechanics.md PROSE_CITATION_DANGLING", editor.shown()));
  editor.replace("tuning.json", "walk.sped", "walk.speed");
  CHECK_EQ(editor.shown(), Lines{});
  check_contains(
      editor.call("textDocument/hover", editor.at("tuning.json", "walk.speed"))["result"]["contents"]["value"], {"4"});
  CHECK(editor.call("shutdown", nullptr)["result"].is_null());
  editor.notify("exit", nullptr);
  CHECK_EQ(editor.session().exit_code(), 0);
}

TEST_CASE("a file's diagnostics are sent again each time that it is opened") {
  MemoryFiles files = disk_with_game();
  files.put("/game/06-more.md", "`no.key`");
  MemoryEditor editor(files);
  for (int round = 0; round < 2; ++round) {
    editor.take(kPublish);
    editor.open("06-more.md");
    CHECK_EQ(editor.take(kPublish).size(), 1);
    editor.open("01-overview.md");
    CHECK_EQ(editor.take(kPublish).size(), 0);
  }
}

TEST_CASE("diagnostics whose version the next edit outdates are sent once more, without one") {
  MemoryFiles files = disk_with_game();
  files.put("/game/06-more.md", "`no.key` and");
  MemoryEditor editor(files, R"({"textDocument": {"publishDiagnostics": {"versionSupport": true}}})"_json);
  editor.replace("06-more.md", "`no.key`", "Nothing");
  CHECK(editor.take(kPublish).back()["params"].contains("version"));
  editor.replace("06-more.md", "and", "and so");
  CHECK_EQ(editor.take(kPublish).at(0)["params"].dump(), R"({"diagnostics":[],"uri":"file:///game/06-more.md"})");
  editor.replace("06-more.md", "so", "so on");
  CHECK(editor.take(kPublish).empty());
}

TEST_CASE("progress is shown only once the editor has agreed, and the load goes ahead either way") {
  for (const std::string answer : {"result", "error", "none"}) {
    CAPTURE(answer);
    MemoryFiles files = disk_with_game();
    files.put("/game/06-more.md", "`no.key`");
    MemoryEditor editor(files, R"({"window": {"workDoneProgress": true}})"_json);
    const SessionJson id = editor.take("window/workDoneProgress/create").at(0)["id"];
    if (answer != "none")
      editor.queue({{"id", id}, {answer, answer == "error" ? SessionJson{{"code", -32601}} : SessionJson()}});
    answer == "none" ? editor.wait() : editor.session().handle_input();
    CHECK_EQ(editor.take("$/progress").size(), answer == "result" ? 2 : 0);
    CHECK_EQ(editor.shown().size(), 1);
  }
}

TEST_CASE("symbols and completions have only kinds that the editor knows") {
  MemoryFiles files = disk_with_game();
  MemoryEditor old(files);
  for (const SessionJson& symbol : SessionJson(old.call("workspace/symbol", {{"query", ""}})["result"]))
    CHECK_LE(symbol["kind"], 18);
  MemoryEditor editor(files, R"({"workspace": {"symbol": {"symbolKind": {"valueSet": [12, 13]}}}})"_json);
  std::set<int> kinds;
  for (const SessionJson& symbol : SessionJson(editor.call("workspace/symbol", {{"query", ""}})["result"]))
    kinds.insert(symbol["kind"].get<int>());
  CHECK_EQ(kinds, std::set{12, 13});
  CHECK_EQ(old.call("textDocument/completion", old.at("manifest.json", "web-2d"))["result"]["items"].at(0)["kind"], 1);
}

TEST_CASE("a build record's faults do not change the package's verdict") {
  MemoryFiles files = disk_with_game();
  files.put("/game/opengdd-build.json", "{}");
  MemoryEditor editor(files, R"({"experimental": {"opengddStatus": true}})"_json);
  CHECK_FALSE(editor.shown().empty());
  CHECK_EQ(editor.take("opengdd/status").at(0)["params"]["verdict"], "PASS");
}

TEST_CASE("errors come at once, and costly advice on a large package between messages") {
  const Lines advice{"tuning.json ADVICE_RULE_BREAKABLE"};
  MemoryFiles files = disk_with_many_rules();
  MemoryEditor editor(files);
  for (int round = 0; round < 2; ++round) {
    CHECK_EQ(editor.shown(3), Lines{});
    editor.wait();
    CHECK_EQ(editor.shown(3), advice);
    editor.replace("tuning.json", "2.5", "1.5");
    CHECK_EQ(editor.shown(3), Lines{"tuning.json TUNING_RULE_FAILED"});
    editor.replace("tuning.json", "1.5", "2.5");
  }
}

TEST_CASE("a long request stops where its cancellation is heard") {
  MemoryFiles files = disk_with_many_rules();
  MemoryEditor editor(files);
  int looks = 0;
  editor.on_receive = [&] {
    if (++looks == 5) editor.queue({{"method", "$/cancelRequest"}, {"params", {{"id", "call"}}}});
  };
  CHECK_EQ(editor.call("opengdd/balance", editor.at("tuning.json", "{"))["error"]["code"], -32800);
  CHECK_EQ(looks, 5);
  CHECK_EQ(editor.call("opengdd/balance", editor.at("tuning.json", "{"))["result"]["rules"].size(), 401);
}

TEST_CASE("a costly fix waits for codeAction/resolve where the client has it") {
  MemoryFiles files = disk_with_many_rules();
  MemoryEditor editor(
      files,
      R"({"textDocument": {"codeAction": {"codeActionLiteralSupport": {}, "dataSupport": true, "resolveSupport": {"properties": ["edit"]}}}})"_json);
  editor.replace("tuning.json", "2.5", "1.5");
  SessionJson params = editor.at("tuning.json", "game.pace >= 2");
  params["range"] = {{"start", params["position"]}, {"end", params["position"]}};
  const SessionJson action = editor.call("textDocument/codeAction", params)["result"][0];
  CHECK_EQ(action["title"], "Set game.pace to its nearest safe value");
  CHECK_FALSE(action.contains("edit"));
  CHECK_EQ(editor.call("codeAction/resolve", action)["result"]["edit"]["changes"].front()[0]["newText"], "2");
  editor.replace("tuning.json", "1.5", "2.5");
  check_contains(editor.call("codeAction/resolve", action)["error"]["message"], {"has changed"});
}

}  // namespace opengdd::testing
