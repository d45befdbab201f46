// Offers each package's `opengdd-lsp mcp` to the editor's own agents.

import * as path from "node:path";
import * as vscode from "vscode";
import { pathSetting } from "../program";
import type { Server } from "../server";
import type { Launch } from "./installed-program";

/** What VS Code 1.101 has added. The extension also runs on earlier ones. */
interface McpApi {
  lm?: {
    registerMcpServerDefinitionProvider?(
      id: string,
      provider: { onDidChangeMcpServerDefinitions: vscode.Event<void>; provideMcpServerDefinitions(): object[] },
    ): vscode.Disposable;
  };
  McpStdioServerDefinition: new (label: string, command: string, args: string[], env: object) => { cwd?: vscode.Uri };
}

/** The label is what the editor knows a server by, so two folders of one name are told apart by their paths. */
function labelOf(folder: vscode.Uri, all: vscode.Uri[]): string {
  const name = path.basename(folder.fsPath);
  const isShared = all.filter((each) => path.basename(each.fsPath) === name).length > 1;
  return `OpenGDD ${isShared ? vscode.workspace.asRelativePath(folder) : name}`;
}

export function offerMcpServers(server: Server, launchFor: (folder: vscode.Uri) => Launch): vscode.Disposable {
  const api = vscode as unknown as McpApi;
  const changed = new vscode.EventEmitter<void>();
  const folders = () => server.packages.map(({ folder }) => folder).filter(({ scheme }) => scheme === "file");
  let offered = "";

  function definitionOf(folder: vscode.Uri, _index: number, all: vscode.Uri[]): object {
    const { command, args, options } = launchFor(folder);
    // The editor adds these to its own environment, and stores them.
    const env = options.env ? { ELECTRON_RUN_AS_NODE: options.env.ELECTRON_RUN_AS_NODE } : {};
    const definition = new api.McpStdioServerDefinition(labelOf(folder, all), command, args, env);
    definition.cwd = vscode.Uri.file(options.cwd);
    return definition;
  }

  const provider = api.lm?.registerMcpServerDefinitionProvider?.("opengdd", {
    onDidChangeMcpServerDefinitions: changed.event,
    provideMcpServerDefinitions: () => folders().map(definitionOf),
  });
  return vscode.Disposable.from(
    ...(provider ? [provider] : []),
    changed,
    server.onDataChange(() => {
      const present = folders().join("\n");
      if (present !== offered) changed.fire();
      offered = present;
    }),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration(pathSetting)) changed.fire();
    }),
  );
}
