// The page's line to the extension.

import type { Calls, ExtensionMessage, ViewMessage, ViewState } from "../../src/table/protocol";

declare function acquireVsCodeApi(): {
  postMessage(message: ViewMessage): void;
  getState(): ViewState | undefined;
  setState(state: ViewState): void;
};

type Answer = Extract<ExtensionMessage, { type: "answer" }>;

const vscode = acquireVsCodeApi();
const awaited = new Map<number, (answer: Answer) => void>();
let callsMade = 0;

export function post(message: ViewMessage): void {
  vscode.postMessage(message);
}

/** Rejects with the reason for a refusal. Calls are answered in their order. */
export function call<Name extends keyof Calls>(name: Name, ...parameters: Parameters<Calls[Name]>) {
  return new Promise<ReturnType<Calls[Name]>>((resolve, reject) => {
    awaited.set(++callsMade, ({ result, refusal }) => {
      if (refusal === undefined) resolve(result as ReturnType<Calls[Name]>);
      else reject(new Error(refusal));
    });
    post({ type: "call", id: callsMade, name, parameters });
  });
}

export function listen(receive: (message: Exclude<ExtensionMessage, Answer>) => void): void {
  window.addEventListener("message", ({ data: message }: MessageEvent<ExtensionMessage>) => {
    if (message.type === "answer") {
      awaited.get(message.id)?.(message);
      awaited.delete(message.id);
    } else {
      receive(message);
    }
  });
}

export function savedState(): ViewState {
  return vscode.getState() ?? {};
}

export function saveState(changes: ViewState): void {
  vscode.setState({ ...savedState(), ...changes });
}
