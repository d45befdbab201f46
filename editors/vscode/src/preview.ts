import { isDeepStrictEqual } from "node:util";
import type MarkdownIt from "markdown-it";
import * as vscode from "vscode";
import { diskDelayMs, onDiskChange } from "./disk";
import { type CitationLabels, citationsRequest } from "./protocol";
import type { Server } from "./server";

/**
 * Shows each citation's value in the Markdown preview. A preview renders synchronously, so it shows the labels last
 * heard from the server, and renders again when new ones arrive.
 */
export class PreviewValues implements vscode.Disposable {
  /** By the URI of each chapter that has been previewed. */
  private readonly labels = new Map<string, CitationLabels>();
  private readonly listeners: vscode.Disposable;
  private diskTimer: NodeJS.Timeout | undefined;

  constructor(private readonly server: Server) {
    this.listeners = vscode.Disposable.from(
      onDiskChange("**/*.json", () => this.updateAfterDiskChange()),
      server.onStatus(() => this.updateAll()),
      vscode.workspace.onDidChangeTextDocument(({ document }) => {
        if (document.uri.path.endsWith(".json")) this.updateAll();
      }),
      vscode.workspace.onDidCloseTextDocument(({ uri }) => this.labels.delete(uri.toString())),
    );
  }

  extend(markdown: MarkdownIt): MarkdownIt {
    const render = markdown.renderer.render.bind(markdown.renderer);
    markdown.renderer.render = (tokens, options, env: unknown) => {
      const chapter = chapterOf(env);
      if (chapter !== undefined) void this.update(chapter);
      return render(tokens, options, env);
    };

    const renderCode = markdown.renderer.rules.code_inline;
    markdown.renderer.rules.code_inline = (tokens, index, options, env: unknown, renderer) => {
      const code = renderCode?.(tokens, index, options, env, renderer) ?? "";
      const labels = this.labels.get(chapterOf(env) ?? "") ?? {};
      const address = tokens[index]?.content.trim() ?? "";
      const label = Object.hasOwn(labels, address) ? labels[address] : undefined;
      return label ? `${code}<span class="opengdd-value">${markdown.utils.escapeHtml(label)}</span>` : code;
    };
    return markdown;
  }

  dispose(): void {
    clearTimeout(this.diskTimer);
    this.listeners.dispose();
  }

  private async update(uri: string): Promise<void> {
    const labels = (await this.server.request(citationsRequest, { textDocument: { uri } }).catch(() => null)) ?? {};
    const shown = this.labels.get(uri) ?? {};
    this.labels.set(uri, labels);
    if (!isDeepStrictEqual(labels, shown)) await vscode.commands.executeCommand("markdown.preview.refresh");
  }

  private updateAll(): void {
    for (const uri of this.labels.keys()) void this.update(uri);
  }

  private updateAfterDiskChange(): void {
    clearTimeout(this.diskTimer);
    this.diskTimer = setTimeout(() => this.updateAll(), diskDelayMs);
  }
}

/** The URI of the file that VS Code is rendering, if it is one on disk. */
function chapterOf(env: unknown): string | undefined {
  const uri = (env as { currentDocument?: vscode.Uri } | undefined)?.currentDocument;
  return uri?.scheme === "file" ? uri.toString() : undefined;
}
