import * as vscode from "vscode";

export async function readText(file: vscode.Uri): Promise<string> {
  return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
}

export async function writeText(file: vscode.Uri, text: string): Promise<void> {
  await vscode.workspace.fs.writeFile(file, new TextEncoder().encode(text));
}

/** None, for a folder that is not there or cannot be read. */
export async function namesIn(folder: vscode.Uri): Promise<string[]> {
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  return entries.map(([name]) => name);
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return (await vscode.workspace.fs.stat(uri).then(undefined, () => undefined)) !== undefined;
}
