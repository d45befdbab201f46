import * as vscode from "vscode";
import { isServed } from "./locations";

function fileBeingEdited(): vscode.Uri | undefined {
  const uri = vscode.window.activeTextEditor?.document.uri;
  return isServed(uri) ? uri : undefined;
}

/** The file that the user is working on. It stays while the focus is on something that is no file, such as Settings. */
export class Focus implements vscode.Disposable {
  private readonly moved = new vscode.EventEmitter<void>();
  readonly onMove = this.moved.event;

  private last = fileBeingEdited();
  private readonly listener = vscode.window.onDidChangeActiveTextEditor(() => this.moveTo(fileBeingEdited()));

  get file(): vscode.Uri | undefined {
    return fileBeingEdited() ?? this.last;
  }

  /** For a view to name the file that it shows. */
  moveTo(file: vscode.Uri | undefined): void {
    this.last = file ?? this.last;
    this.moved.fire();
  }

  dispose(): void {
    this.listener.dispose();
    this.moved.dispose();
  }
}
