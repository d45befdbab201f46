// What a paragraph, a heading or a cell holds.

import { cite } from "./citations";
import type { Chapter } from "./data";
import { append, type Content, element } from "./elements";
import type { Footnotes } from "./footnotes";
import { Html, type Part, withHtml } from "./html";
import { chapterLink, pathOf } from "./links";
import type { Branch } from "./syntax";
import { picture } from "./values";
import { capitalized } from "./words";

export interface Setting {
  chapter: Chapter;
  footnotes: Footnotes;
}

export function plainText({ token, children }: Branch): string {
  if (token.type.endsWith("break")) return " ";
  if (token.type === "html_inline") return "";
  return children.length > 0 ? children.map(plainText).join("") : token.content;
}

/** What cannot be typeset shows as it was written. */
export function mathematics(tex: string, isDisplayed: boolean): HTMLElement {
  const holder = element("span", isDisplayed ? { class: "displayed", tabindex: "0" } : "in-line");
  try {
    window.typesetMath?.(tex, holder, isDisplayed);
    holder.querySelector("annotation")?.remove();
  } catch (error) {
    holder.title = error instanceof Error ? error.message : "";
  }
  if (!holder.hasChildNodes()) holder.append(isDisplayed ? `$$${tex}$$` : `$${tex}$`);
  return holder;
}

/** A name that opens a sentence gets a capital, which its address could not have. */
function capitalize(cited: Part): void {
  const words = cited instanceof Element && cited.matches("a, .runtime") ? cited.lastChild : null;
  if (words instanceof Text) words.data = capitalized(words.data);
}

export function inlineParts(branches: Branch[], setting: Setting): Part[] {
  let isAtOpening = true;
  return branches.map((branch) => {
    const shown = inline(branch, setting);
    if (isAtOpening && branch.token.type === "code_inline") capitalize(shown);
    const text = plainText(branch).trimEnd();
    if (text) isAtOpening = /(?<!\be\.g|\bi\.e|\bvs)[.!?]$/.test(text.slice(-5));
    return shown;
  });
}

function inline({ token, children }: Branch, setting: Setting): Part {
  const { chapter, footnotes } = setting;
  const inner = (): Content =>
    withHtml(
      children.map((child) => inline(child, setting)),
      chapter,
    );
  switch (token.type) {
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
      return new Html(token.content);
    case "math":
    case "math_block":
      return mathematics(token.content, token.type === "math_block");
    case "footnote_mark":
      return footnotes.mark(token.info);
    case "image":
      return picture(pathOf(chapter, token.attrGet("src") ?? ""), children.map(plainText).join(""));
    case "link_open": {
      const link = chapterLink(chapter, token.attrGet("href") ?? "");
      append(link, element("span", "", inner()));
      return link;
    }
    default:
      return token.content;
  }
}
