// The official inspector's command line.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

const pathOf = (relative) => fileURLToPath(new URL(relative, import.meta.url));

function inspect(era, ...options) {
  const server = [process.env.OPENGDD_LSP, "mcp", pathOf("../../examples/dash")];
  const words = ["--cli", ...server, "--protocol-era", era, ...options];
  const run = spawnSync(pathOf("node_modules/.bin/mcp-inspector"), words, { encoding: "utf8" });
  assert.equal(run.stderr, "");
  return JSON.parse(run.stdout);
}

for (const era of ["modern", "legacy"])
  test(`it finds the schemas portable and calls a tool, in the ${era} era`, () => {
    assert.ok(inspect(era, "--method", "tools/list", "--strict").tools.some(({ name }) => name === "set"));
    const result = inspect(era, "--method", "tools/call", "--tool-name", "show", "--tool-arg", "name=dash.speed");
    assert.equal(result.structuredContent.value, 12);
  });
