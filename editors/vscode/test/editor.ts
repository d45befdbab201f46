// Real VS Code (code-server, in Chromium) with the packaged extension installed in a scratch profile.

import { type ChildProcess, execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import * as path from "node:path";
import { createInterface } from "node:readline";
import { type Browser, chromium } from "playwright-core";
import { patienceMs, Workbench } from "./workbench";

const quietSettings = {
  "chat.disableAIFeatures": true,
  // Without a graphics card, whatever moves takes the processor from the test.
  "editor.cursorBlinking": "solid",
  "workbench.reduceMotion": "on",
  "editor.minimap.enabled": false,
  "editor.wordBasedSuggestions": "off",
  "extensions.autoCheckUpdates": false,
  "extensions.ignoreRecommendations": true,
  "files.autoSave": "off",
  "files.hotExit": "off",
  "git.enabled": false,
  "json.schemaDownload.enable": false,
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.startupEditor": "none",
};

function required(variable: string): string {
  const value = process.env[variable];
  if (!value) throw new Error(`${variable} is not set. Run these tests with scripts/test-editors vscode.`);
  return value;
}

async function addressOf(server: ChildProcess): Promise<string> {
  if (!server.stdout) throw new Error("code-server has no output");
  for await (const line of createInterface({ input: server.stdout })) {
    const address = /listening on (http:\/\/127\.0\.0\.1:\d+)/.exec(line)?.[1];
    if (address === undefined) continue;
    server.stdout.resume();
    return address;
  }
  throw new Error("code-server ended before it listened");
}

/** The environment variable that names the .vsix to install. */
export type Extension = "VSIX" | "UNIVERSAL_VSIX";

/** How to run code-server with all that it keeps in `home`. */
function codeServerIn(home: string) {
  const program = required("CODE_SERVER");
  // Its extension host needs the Node.js that is installed beside it.
  const env = { PATH: `${path.dirname(program)}:${required("PATH")}`, HOME: home, EXTENSIONS_GALLERY: "{}" };
  return { program, env, args: ["--user-data-dir", `${home}/data`, "--extensions-dir", `${home}/extensions`] };
}

/** A folder of extensions that holds this one. It is made once, beside the .vsix, for all the test files of a run. */
function installed(extension: Extension): string {
  const home = `${required(extension)}.home`;
  if (!existsSync(home)) {
    const { program, args, env } = codeServerIn(home);
    const packages = extension === "VSIX" ? [extension] : [extension, "SHELF_VSIX"];
    const installs = packages.flatMap((variable) => ["--install-extension", required(variable)]);
    execFileSync(program, [...args, ...installs], { env, stdio: "pipe" });
  }
  return `${home}/extensions`;
}

export class Editor {
  private constructor(
    private readonly scratch: string,
    private readonly server: ChildProcess,
    private readonly address: string,
    private readonly browser: Browser,
  ) {}

  static async launch(extension: Extension): Promise<Editor> {
    const scratch = mkdtempSync(path.join(tmpdir(), "opengdd-vscode-"));
    cpSync(installed(extension), `${scratch}/extensions`, { recursive: true });
    const disabled = ["telemetry", "update-check", "workspace-trust", "proxy"].map((name) => `--disable-${name}`);
    const { program, args, env } = codeServerIn(scratch);
    const server = spawn(program, [...args, ...disabled, "--bind-addr", "127.0.0.1:0", "--auth", "none"], {
      env,
      stdio: ["ignore", "pipe", "ignore"],
      // In a process group of its own, which close() ends as a whole.
      detached: true,
    });
    const [address, browser] = await Promise.all([
      addressOf(server),
      chromium.launch({
        executablePath: required("CHROMIUM"),
        args: ["--disable-gpu", "--disable-quic", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
      }),
    ]);
    return new Editor(scratch, server, address, browser);
  }

  /** A new folder with the contents of `sources` (folders of the project), then `files` written over them. */
  folder(name: string, sources: string[], files: Record<string, string> = {}): string {
    const folder = path.join(mkdtempSync(path.join(this.scratch, "work-")), name);
    for (const source of sources) this.copy(source, folder);
    for (const [file, text] of Object.entries(files)) writeText(path.join(folder, file), text);
    return folder;
  }

  /** Copies the contents of a folder of the project. */
  copy(source: string, folder: string): void {
    cpSync(path.join(required("PROJECT"), source), folder, { recursive: true });
  }

  /** Replaces the user's settings. Open windows apply them at once. */
  configure(settings: Record<string, unknown>): void {
    const text = JSON.stringify({ ...quietSettings, ...settings });
    writeText(path.join(this.scratch, "data/User/settings.json"), text);
    // Settings of machine scope are read from here when the window is remote, as a browser's is.
    writeText(path.join(this.scratch, "data/Machine/settings.json"), text);
  }

  /** Opens a window on a folder. */
  async open(folder: string, settings: Record<string, unknown> = {}, address = folder): Promise<Workbench> {
    this.configure(settings);
    const context = await this.browser.newContext({ viewport: { width: 1280, height: 720 } });
    context.setDefaultTimeout(patienceMs);
    const page = await context.newPage();
    await page.goto(`${this.address}/?folder=${encodeURIComponent(address)}`);
    await page.locator(".explorer-folders-view").waitFor({ state: "attached" });
    return new Workbench(page, folder);
  }

  /** Opens a window on a folder as test/shelf serves it, with the extension in the browser, as on vscode.dev. */
  openVirtual(folder: string): Promise<Workbench> {
    return this.open(folder, { "remote.extensionKind": { "opengdd-lsp.opengdd-lsp": ["web"] } }, `shelf:${folder}`);
  }

  /** What the extension's own program prints for a command, whatever its exit code. */
  run(...args: string[]): string {
    const extensions = path.join(this.scratch, "extensions");
    const own = readdirSync(extensions).find((name) => name.startsWith("opengdd-lsp.")) ?? "";
    return spawnSync(path.join(extensions, own, "bin/opengdd-lsp"), args, { encoding: "utf8" }).stdout;
  }

  /** The process ids of the language servers that this editor runs. */
  languageServers(): number[] {
    return execFileSync("ps", ["-ww", "-eo", "pid,args"], { encoding: "utf8" })
      .split("\n")
      .filter((line) => line.includes(this.scratch) && /opengdd-lsp(\.js)? --stdio/.test(line))
      .map((line) => Number.parseInt(line));
  }

  async close(): Promise<void> {
    await this.browser.close();
    const exited = once(this.server, "exit");
    if (this.server.pid !== undefined) process.kill(-this.server.pid, "SIGKILL");
    await exited;
    rmSync(this.scratch, { recursive: true, force: true, maxRetries: 5 });
  }
}

export function writeText(file: string, text: string): void {
  mkdirSync(path.dirname(file), { recursive: true });
  writeFileSync(file, text);
}
