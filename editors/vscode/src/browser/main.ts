// Where VS Code enters the extension in a browser.

import type * as vscode from "vscode";
import { activateWith, type PreviewHook } from "../extension";
import { WorkerProgram } from "./worker-program";

export { deactivate } from "../extension";

export function activate(context: vscode.ExtensionContext): PreviewHook {
  return activateWith(new WorkerProgram(context.extensionUri), context);
}
