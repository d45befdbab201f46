import type MarkdownIt from "markdown-it";
import * as vscode from "vscode";
import type { Focus } from "./focus";
import { isInside, isServed } from "./locations";
import { citationsRequest } from "./protocol";
import type { Server } from "./server";

/** VS Code drops a refresh that comes within 300 ms of a preview's own, as one does when a preview opens its file. */
const retryDelayMs = 600;
const refreshAttempts = 3;

interface Chapter {
  /** From each address that the chapter cites to the label of its value, such as `12`, or `≈3` for a guess. */
  labels: Record<string, string>;
  /** Whether a preview has been rendered with these labels. */
  isShown: boolean;
}

/**
 * Shows each citation's value in the Markdown preview. A preview renders synchronously, so it shows the labels last
 * heard from the server, and renders again when new ones arrive.
 */
export class PreviewValues implements vscode.Disposable {
  /** By URI. A preview outlives its chapter's tab and document, so only one that renders no more is forgotten. */
  private readonly chapters = new Map<string, Chapter>();
  private readonly listener: vscode.Disposable;
  private retryTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly server: Server,
    private readonly focus: Focus,
  ) {
    this.listener = server.onDataChange((folder) => {
      for (const uri of this.chapters.keys()) if (isInside(folder, vscode.Uri.parse(uri))) void this.update(uri);
    });
  }

  extend(markdown: MarkdownIt): MarkdownIt {
    const render = markdown.renderer.render.bind(markdown.renderer);
    markdown.renderer.render = (tokens, options, env: unknown) => {
      const uri = chapterOf(env);
      if (uri !== undefined) this.noteRendering(uri);
      return render(tokens, options, env);
    };

    const renderCode = markdown.renderer.rules.code_inline;
    markdown.renderer.rules.code_inline = (tokens, index, options, env: unknown, renderer) => {
      const code = renderCode?.(tokens, index, options, env, renderer) ?? "";
      const labels = this.chapters.get(chapterOf(env) ?? "")?.labels ?? {};
      const address = tokens[index]?.content.trim() ?? "";
      const label = Object.hasOwn(labels, address) ? labels[address] : undefined;
      return label ? `${code}<span class="opengdd-value">${markdown.utils.escapeHtml(label)}</span>` : code;
    };
    return markdown;
  }

  dispose(): void {
    clearTimeout(this.retryTimer);
    this.listener.dispose();
  }

  private noteRendering(uri: string): void {
    const known = this.chapters.get(uri);
    // Nothing says which file a preview's tab shows, but a chapter that is new here has just been opened.
    if (!known) this.focus.moveTo(vscode.Uri.parse(uri));
    this.chapters.set(uri, { labels: known?.labels ?? {}, isShown: true });
    void this.update(uri);
  }

  private async update(uri: string): Promise<void> {
    const labels = (await this.server.request(citationsRequest, { textDocument: { uri } }).catch(() => null)) ?? {};
    const known = this.chapters.get(uri);
    if (!known || JSON.stringify(labels) === JSON.stringify(known.labels)) return;
    this.chapters.set(uri, { labels, isShown: false });
    this.refreshUntilShown(refreshAttempts);
  }

  private refreshUntilShown(attemptsLeft: number): void {
    clearTimeout(this.retryTimer);
    const waiting = [...this.chapters].filter(([, { isShown }]) => !isShown);
    if (waiting.length === 0) return;
    if (attemptsLeft === 0) {
      for (const [uri] of waiting) this.chapters.delete(uri);
      return;
    }
    void vscode.commands.executeCommand("markdown.preview.refresh");
    this.retryTimer = setTimeout(() => this.refreshUntilShown(attemptsLeft - 1), retryDelayMs);
  }
}

/** The URI of the file that VS Code is rendering, if the server knows it. */
function chapterOf(env: unknown): string | undefined {
  const uri = (env as { currentDocument?: vscode.Uri } | undefined)?.currentDocument;
  return isServed(uri) ? uri.toString() : undefined;
}
