// The server's code actions on a cell, which the view applies itself, so that its Undo takes them back.

import { type CodeAction, type Location, RequestType, type WorkspaceEdit } from "vscode-languageclient";
import type { Server } from "../server";

const actionsRequest = new RequestType<object, CodeAction[] | null, void>("textDocument/codeAction");
const resolveRequest = new RequestType<CodeAction, CodeAction, void>("codeAction/resolve");

export async function fixesAt(server: Server, { uri, range }: Location): Promise<CodeAction[]> {
  const context = { diagnostics: [], only: ["quickfix", "refactor.rewrite"] };
  return (await server.request(actionsRequest, { textDocument: { uri }, range, context })) ?? [];
}

export async function editOf(server: Server, fix: CodeAction): Promise<WorkspaceEdit | undefined> {
  return fix.edit ?? (await server.request(resolveRequest, fix))?.edit;
}
