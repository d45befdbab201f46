// The words of a sentence that is quoted apart from its chapter, without the Markdown and HTML around them.

import type { Prose } from "./data";
import { type Branch, isKnownTag, opensHtmlBlock, readSentence } from "./syntax";
import { titleOf } from "./words";

/** Draws the `[ ]` or `[x]` that opens an item of a list, as GitHub does. */
export function withCheckbox(text: string): string {
  return text.replace(/^\[ \] /, "☐ ").replace(/^\[x\] /i, "☑\uFE0E ");
}

function tagWords(tag: string): string {
  const name = /[\w-]+/.exec(tag)?.[0].toLowerCase() ?? "";
  const attribute = (key: string) =>
    new RegExp(`\\s${key}=(?:"([^"]*)|'([^']*)|([^\\s>]*))`, "i").exec(tag)?.slice(1).join("") ?? "";
  if (!isKnownTag(name)) return tag;
  if (name === "img") return `(picture: ${attribute("alt") || attribute("src")})`;
  if (/^<\/(t[dh]|li)>/i.test(tag)) return " · ";
  return name === "br" || opensHtmlBlock.test(tag) ? " " : "";
}

function withWordsOf(before: string, { token, children }: Branch): string {
  const inner = children.reduce(withWordsOf, "");
  if (token.type === "html_inline") return before + tagWords(token.content);
  if (token.type === "image") return `${before}(picture: ${inner || (token.attrGet("src") ?? "")})`;
  if (/^(code|math)/.test(token.type)) return `${before}\`${token.content.trim()}\``;
  // `2*3*4` must not read 234.
  if (token.type === "em_open" && /\w$/.test(before)) return `${before}*${inner}*`;
  // What a footnote's mark or a link's label means is elsewhere in the chapter.
  return (
    before + inner + token.content.replace(/\[\^[^\s\]]+\]:?|\{:? *#[\w-]+\}|(?<![\w\]])\[([^\]]+)\]\[[^\]]*\]/g, "$1")
  );
}

export function wordsOfSentence(markdown: string): Prose {
  const isRow = /^\||\|$/.test(markdown);
  const text = withCheckbox(isRow ? markdown.replace(/(\\?)\|/g, (_, escape) => (escape ? "|" : " · ")) : markdown)
    .replace(/^\[!(\w+)\]/, (_, alert: string) => `${titleOf(alert.toLowerCase())}:`)
    .replace(/^\[([^^\]]+)\]: /, "The link “$1” leads to ");
  return (
    readSentence(text)
      .reduce(withWordsOf, "")
      // Emphasis that another sentence opens or closes.
      .replace(/^\*+(?=\p{L})|(?<=[.!?])\*+$|(?<!\S)\*\*(?=\p{L})|(?<=[\p{L}.!?])\*\*(?!\S)/gu, "")
      .replace(/\s+/g, " ")
      .replace(/^( ?· )+|( · ?)+$/g, "")
      .trim()
  );
}
