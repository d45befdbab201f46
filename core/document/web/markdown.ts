/*! This page includes markdown-it, linkify-it and mdurl, copyright 2014-2015 Vitaly Puzrin, Alex Kocharin, Joyent, Inc.
and other Node contributors, and uc.micro and Punycode.js, copyright Mathias Bynens, under the MIT licence:
Permission is hereby granted, free of charge, to any person obtaining a copy of this software and associated
documentation files (the "Software"), to deal in the Software without restriction, including without limitation the
rights to use, copy, modify, merge, publish, distribute, sublicense, and/or sell copies of the Software, and to permit
persons to whom the Software is furnished to do so, subject to the following conditions: The above copyright notice and
this permission notice shall be included in all copies or substantial portions of the Software.
THE SOFTWARE IS PROVIDED "AS IS", WITHOUT WARRANTY OF ANY KIND, EXPRESS OR IMPLIED, INCLUDING BUT NOT LIMITED TO THE
WARRANTIES OF MERCHANTABILITY, FITNESS FOR A PARTICULAR PURPOSE AND NONINFRINGEMENT. IN NO EVENT SHALL THE AUTHORS OR
COPYRIGHT HOLDERS BE LIABLE FOR ANY CLAIM, DAMAGES OR OTHER LIABILITY, WHETHER IN AN ACTION OF CONTRACT, TORT OR
OTHERWISE, ARISING FROM, OUT OF OR IN CONNECTION WITH THE SOFTWARE OR THE USE OR OTHER DEALINGS IN THE SOFTWARE. */

// markdown-it reads the text into tokens, and its HTML writer is never used.

import MarkdownIt from "markdown-it";
import { cite } from "./citations";
import type { Chapter } from "./data";
import { type Content, element } from "./elements";
import { addTarget, chapterLink, pathOf } from "./links";
import { picture } from "./values";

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

/** What a paragraph, a heading or a cell holds. */
export function inline({ token, children }: Branch, chapter: Chapter): Content {
  const inner = () => children.map((child) => inline(child, chapter));
  switch (token.type) {
    case "inline":
      return inner();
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
