// Where VS Code enters the extension on a desktop or a remote machine.

import type * as vscode from "vscode";
import { activateWith, type PreviewHook } from "../extension";
import { InstalledProgram } from "./installed-program";
import { openPage } from "./open-page";
import { replaceFile } from "./replace-file";

export { deactivate } from "../extension";

export function activate(context: vscode.ExtensionContext): PreviewHook {
  return activateWith(new InstalledProgram(context.extensionPath), context, openPage, replaceFile);
}
