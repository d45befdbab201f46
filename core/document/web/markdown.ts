// markdown-it reads the text into tokens, and its HTML writer is never used.

import MarkdownIt from "markdown-it";
import { cite } from "./citations";
import type { Chapter } from "./data";
import { type Content, element } from "./elements";
import { addTarget, chapterLink, pathOf } from "./links";
import "./notices";
import { picture } from "./values";
import { capitalized } from "./words";

export type Token = ReturnType<MarkdownIt["parse"]>[number];

/** A token, with those between it and the one that closes it. */
export interface Branch {
  token: Token;
  children: Branch[];
}

// Tags are told apart only so that `<br>` and anchors can work. Any other shows as the text that it is.
const reader = new MarkdownIt({ html: true, linkify: true }).disable("html_block");
reader.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
reader.normalizeLink = (destination) => destination;

function treeOf(tokens: Token[]): Branch[] {
  const top: Branch[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const branch = { token, children: treeOf(token.children ?? []) };
    open.at(-1)?.push(branch);
    if (token.nesting > 0) open.push(branch.children);
  }
  return top;
}

export function readMarkdown(text: string): Branch[] {
  return treeOf(reader.parse(text, {}));
}

/** Draws the `[ ]` or `[x]` that opens an item of a list, as GitHub does. */
export function drawCheckbox(item: Branch): void {
  const token = item.children[0]?.children[0]?.children[0]?.token;
  if (token?.type === "text") token.content = token.content.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑\uFE0E ");
}

/** Note-taking programs put properties above the title, where CommonMark sees a heading. Their lines are left blank. */
export function splitFrontMatter(text: string): { properties: string[]; body: string } {
  const [whole = "", inner = ""] = /^---\r?\n((?:(?:[\w-]+:|[ \t-]+[^\s-]).*\r?\n)+)---(?=\r?\n|$)/.exec(text) ?? [];
  return { properties: inner.match(/\S.*/g) ?? [], body: whole.replace(/.+/g, "") + text.slice(whole.length) };
}

export function plainText({ token, children }: Branch): string {
  if (token.type.endsWith("break")) return " ";
  return children.length > 0 ? children.map(plainText).join("") : token.content;
}

function htmlTag(written: string, chapter: Chapter): Content {
  if (/^<br\s*\/?>$/i.test(written)) return element("br", "");
  if (/^<\/a>$/i.test(written)) return false;
  const id = /^<a\s+(?:id|name)=["']?([^"'\s>]+)["']?\s*\/?>$/i.exec(written)?.[1];
  if (id === undefined) return written;
  const anchor = element("span", "");
  addTarget(anchor, chapter.path, id);
  return anchor;
}

/** A name that opens a sentence gets a capital, which its address could not have. */
function asOpening(cited: Content): Content {
  const words = cited instanceof Element && cited.matches("a, .runtime") ? cited.lastChild : null;
  if (words instanceof Text) words.data = capitalized(words.data);
  return cited;
}

function inlines(branches: Branch[], chapter: Chapter): Content {
  let isAtOpening = true;
  return branches.map((branch) => {
    const shown = inline(branch, chapter);
    const opens = isAtOpening && branch.token.type === "code_inline";
    const text = plainText(branch).trimEnd();
    if (text) isAtOpening = /(?<!\be\.g|\bi\.e|\bvs)[.!?]$/.test(text);
    return opens ? asOpening(shown) : shown;
  });
}

/** What a paragraph, a heading or a cell holds. */
export function inline({ token, children }: Branch, chapter: Chapter): Content {
  const inner = () => children.map((child) => inline(child, chapter));
  switch (token.type) {
    case "inline":
      return inlines(children, chapter);
    case "code_inline":
      return cite(token.content);
    case "softbreak":
      return "\n";
    case "hardbreak":
      return element("br", "");
    case "em_open":
      return element("em", "", inner());
    case "strong_open":
      return element("strong", "", inner());
    case "s_open":
      return element("s", "", inner());
    case "html_inline":
      return htmlTag(token.content, chapter);
    case "image":
      return picture(pathOf(chapter, token.attrGet("src") ?? ""), children.map(plainText).join(""));
    case "link_open": {
      const link = chapterLink(chapter, token.attrGet("href") ?? "");
      link.append(element("span", "", inner()));
      return link;
    }
    default:
      return token.content;
  }
}
