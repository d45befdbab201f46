// A virtual file system for the tests, in the browser. `shelf:/x` is kept in the folder /x, where a test can see it.
// It has no file search, and reports no change in a folder named `unwatched`.

import * as vscode from "vscode";

export function activate(context: vscode.ExtensionContext): void {
  const { fs } = vscode.workspace;
  const stored = (uri: vscode.Uri) => context.extensionUri.with({ path: uri.path });
  const changes = new vscode.EventEmitter<vscode.FileChangeEvent[]>();
  const tell = (type: vscode.FileChangeType) => (uri: vscode.Uri) => {
    // A watcher matches by path alone, so it also hears what is told here.
    if (uri.scheme !== "shelf" && !uri.path.includes("/unwatched"))
      changes.fire([{ type, uri: vscode.Uri.from({ scheme: "shelf", path: uri.path }) }]);
  };

  const provider: vscode.FileSystemProvider = {
    onDidChangeFile: changes.event,
    stat: (uri) => fs.stat(stored(uri)),
    readDirectory: (uri) => fs.readDirectory(stored(uri)),
    readFile: (uri) => fs.readFile(stored(uri)),
    createDirectory: (uri) => fs.createDirectory(stored(uri)),
    writeFile: (uri, bytes) => fs.writeFile(stored(uri), bytes),
    delete: (uri, options) => fs.delete(stored(uri), options),
    rename: (from, to, options) => fs.rename(stored(from), stored(to), options),
    watch(uri, { recursive }) {
      if (!recursive) return vscode.Disposable.from();
      const watcher = vscode.workspace.createFileSystemWatcher(new vscode.RelativePattern(stored(uri), "**"));
      watcher.onDidCreate(tell(vscode.FileChangeType.Created));
      watcher.onDidChange(tell(vscode.FileChangeType.Changed));
      watcher.onDidDelete(tell(vscode.FileChangeType.Deleted));
      return watcher;
    },
  };
  context.subscriptions.push(vscode.workspace.registerFileSystemProvider("shelf", provider, { isCaseSensitive: true }));
}
