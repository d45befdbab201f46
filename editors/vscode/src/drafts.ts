import * as vscode from "vscode";
import { type BaseLanguageClient, State } from "vscode-languageclient";
import { draftsNotification } from "./protocol";

/** Keeps the server told of the documents with unsaved changes. Only those count once their files have gone. */
export function reportDrafts(client: BaseLanguageClient): vscode.Disposable {
  let told: string | undefined;
  const report = () => {
    const uris = vscode.workspace.textDocuments.flatMap(({ uri, isDirty }) => (isDirty ? [uri.toString()] : []));
    if (client.state !== State.Running) {
      told = undefined;
    } else if (told !== uris.join()) {
      told = uris.join();
      client.sendNotification(draftsNotification, { uris }).catch(() => undefined);
    }
  };
  return vscode.Disposable.from(
    // This comes before the client opens its documents, so the server never has to guess.
    client.onDidChangeState(report),
    vscode.workspace.onDidOpenTextDocument(report),
    vscode.workspace.onDidChangeTextDocument(report),
    vscode.workspace.onDidSaveTextDocument(report),
    vscode.workspace.onDidCloseTextDocument(report),
  );
}
