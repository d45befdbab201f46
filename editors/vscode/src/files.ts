import * as vscode from "vscode";

const written = new vscode.EventEmitter<vscode.Uri>();

/** Fires for each file or folder that this window has written, created, moved or deleted. It needs no watcher. */
export function onDidWrite(listener: (uri: vscode.Uri) => void): vscode.Disposable {
  return vscode.Disposable.from(
    written.event(listener),
    vscode.workspace.onDidSaveTextDocument(({ uri }) => listener(uri)),
    vscode.workspace.onDidCreateFiles(({ files }) => files.forEach((uri) => listener(uri))),
    vscode.workspace.onDidDeleteFiles(({ files }) => files.forEach((uri) => listener(uri))),
    vscode.workspace.onDidRenameFiles(({ files }) => {
      for (const uri of files.flatMap(({ oldUri, newUri }) => [oldUri, newUri])) listener(uri);
    }),
  );
}

export async function readText(file: vscode.Uri): Promise<string> {
  return new TextDecoder().decode(await vscode.workspace.fs.readFile(file));
}

export async function writeBytes(file: vscode.Uri, bytes: Uint8Array): Promise<void> {
  await vscode.workspace.fs.writeFile(file, bytes);
  written.fire(file);
}

export function writeText(file: vscode.Uri, text: string): Promise<void> {
  return writeBytes(file, new TextEncoder().encode(text));
}

/** Or an empty folder. */
export async function deleteFile(file: vscode.Uri): Promise<void> {
  await vscode.workspace.fs.delete(file);
  written.fire(file);
}

/** None, for a folder that is not there or cannot be read. */
export async function namesIn(folder: vscode.Uri): Promise<string[]> {
  const entries = await vscode.workspace.fs.readDirectory(folder).then(undefined, () => []);
  return entries.map(([name]) => name);
}

export async function exists(uri: vscode.Uri): Promise<boolean> {
  return (await vscode.workspace.fs.stat(uri).then(undefined, () => undefined)) !== undefined;
}
