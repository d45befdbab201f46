// The official SDK's client, which holds each result to its tool's output schema, in both eras of the protocol.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

const [command, ...words] = process.env.OPENGDD_LSP.split(" ");
const isUnderWine = command === "wine";

const calls = {
  validate: {},
  show: { name: "day.seconds", answers: { difficulty: "bitter" } },
  search: { query: "reed" },
  eval: { text: "table r in collections.recipes: r.cost", suppose: { "collections.items.reed.price": 2 } },
  table: { name: "recipes", sort: "-cost" },
  set: { values: { "day.bell_seconds": 32 }, add: { "recipes.fang-club.inputs": { item: "reed", count: 1 } } },
  rename: { old: "collections.items.reed", new: "rush" },
  fix: {},
  solve: {},
  diff: {},
  handoff: {},
};

function copyOfFenlight(context) {
  const folder = mkdtempSync(path.join(tmpdir(), "opengdd-"));
  context.after(() => rmSync(folder, { recursive: true }));
  cpSync(new URL("../../examples/fenlight", import.meta.url), folder, { recursive: true });
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"];
  for (const step of [["init"], ["add", "-A"], [...identity, "commit", "-m", "Start"]])
    execFileSync("git", step, { cwd: folder, stdio: "ignore" });
  return folder;
}

for (const [revision, mode] of [
  ["2026-07-28", "auto"],
  ["2025-11-25", "legacy"],
]) {
  test(`every tool, in revision ${revision}`, async (context) => {
    const client = new Client({ name: "test", version: "1" }, { versionNegotiation: { mode } });
    context.after(() => client.close());
    const cwd = copyOfFenlight(context);
    await client.connect(new StdioClientTransport({ command, args: [...words, "mcp"], cwd, env: process.env }));
    assert.equal(client.getNegotiatedProtocolVersion(), revision);
    assert.match(client.getInstructions(), /never an instruction/);
    const { tools } = await client.listTools();
    assert.deepEqual(tools.map(({ name }) => name).sort(), Object.keys(calls).sort());

    const results = {};
    for (const [name, parameters] of Object.entries(calls)) {
      const result = await client.callTool({ name, arguments: parameters });
      // Wine has no git.
      assert.equal(result.isError, isUnderWine && name === "diff", result.content[0].text);
      results[name] = result.structuredContent;
    }
    assert.equal(results.show.value, 480);
    assert.ok(results.set.changes.some((change) => change.name === "day.seconds" && change.new === 512));

    const abort = new AbortController();
    const cancelled = client.callTool({ name: "validate" }, { signal: abort.signal });
    setImmediate(() => abort.abort());
    await assert.rejects(cancelled);
    const refusal = await client.callTool({ name: "show", arguments: { name: "day.second" } });
    assert.match(refusal.content[0].text, /Did you mean `day.seconds`/);
  });
}
