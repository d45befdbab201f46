import type MarkdownIt from "markdown-it";
import * as vscode from "vscode";
import type { Focus } from "./focus";
import { isInside, isServed } from "./locations";
import { citationsRequest, formulasRequest, type ShownFormula } from "./protocol";
import type { Server } from "./server";

/** VS Code drops a refresh that comes within 300 ms of a preview's own, as one does when a preview opens its file. */
const retryDelayMs = 600;
const refreshAttempts = 3;

interface Chapter {
  /** From each address that the chapter cites to the label of its value, such as `12`, or `≈3` for a guess. */
  labels: Record<string, string>;
  formulas: ShownFormula[];
  /** Whether a preview has been rendered with these. */
  isShown: boolean;
}

/**
 * Shows each citation's value in the Markdown preview, and each formula's result, table or plot. A preview renders
 * synchronously, so it shows what was last heard from the server, and renders again when something new arrives.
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

    const badge = (label = "") => label && `<span class="opengdd-value">${markdown.utils.escapeHtml(label)}</span>`;
    const renderCode = markdown.renderer.rules.code_inline;
    markdown.renderer.rules.code_inline = (tokens, index, options, env: unknown, renderer) => {
      const code = renderCode?.(tokens, index, options, env, renderer) ?? "";
      const labels = this.chapters.get(chapterOf(env) ?? "")?.labels ?? {};
      const address = tokens[index]?.content.trim() ?? "";
      const label = Object.hasOwn(labels, address) ? labels[address] : undefined;
      return code + badge(label);
    };

    const renderFence = markdown.renderer.rules.fence;
    markdown.renderer.rules.fence = (tokens, index, options, env: unknown, renderer) => {
      const fence = renderFence?.(tokens, index, options, env, renderer) ?? "";
      const { info = "", content = "", map } = tokens[index] ?? {};
      const formulas = this.chapters.get(chapterOf(env) ?? "")?.formulas ?? [];
      if (!/^\s*formulas(\s|$)/i.test(info)) return fence;
      const found = content
        .split("\n")
        .map((text, line) => formulaEndingWith(text, (map?.[0] ?? 0) + 1 + line, formulas));
      // Highlighting keeps the fence's line breaks.
      const lines = fence.split("\n").map((html, line) => html + badge(found[line]?.result));
      return lines.join("\n") + found.map((formula) => formula?.chart ?? "").join("");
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
    this.chapters.set(uri, { labels: {}, formulas: [], ...known, isShown: true });
    void this.update(uri);
  }

  private async update(uri: string): Promise<void> {
    const params = { textDocument: { uri } };
    const [labels, formulas] = await Promise.all([
      this.server.request(citationsRequest, params).catch(() => null),
      this.server.request(formulasRequest, params).catch(() => null),
    ]);
    const known = this.chapters.get(uri);
    const heard = { labels: labels ?? {}, formulas: formulas ?? [] };
    if (!known || JSON.stringify([heard.labels, heard.formulas]) === JSON.stringify([known.labels, known.formulas]))
      return;
    this.chapters.set(uri, { ...heard, isShown: false });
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

/** The chapter may have changed since the server spoke, so the text must match, and the place only decides a tie. */
function formulaEndingWith(text: string, line: number, formulas: ShownFormula[]): ShownFormula | undefined {
  const distance = (formula: ShownFormula) => Math.abs(formula.lastLine - line);
  return formulas.filter(({ lastText }) => lastText === text.trim()).sort((a, b) => distance(a) - distance(b))[0];
}

/** The URI of the file that VS Code is rendering, if the server knows it. */
function chapterOf(env: unknown): string | undefined {
  const uri = (env as { currentDocument?: vscode.Uri } | undefined)?.currentDocument;
  return isServed(uri) ? uri.toString() : undefined;
}
