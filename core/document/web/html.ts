// The HTML that GitHub allows in Markdown. DOMPurify parses it in a document that runs and loads nothing, and each
// address in it is replaced before it reaches the page.

import type { Chapter } from "./data";
import { append, type Content, element } from "./elements";
import { addTarget, chapterLink, pathOf } from "./links";
import { allowedTags, isKnownTag } from "./syntax";
import { scroller } from "./table";
import { picture, sourceOf } from "./values";

/** HTML as it was written, which may open an element that a later one closes. */
export class Html {
  constructor(readonly written: string) {}
}
export type Part = Content | Html;

const copiedAttributes =
  "align colspan datetime dir height lang media open reversed rowspan scope start title type valign value width".split(
    " ",
  );
const allowedAttributes = [...copiedAttributes, "alt", "href", "id", "name", "src", "srcset"];

/** The cover has the only h1. */
export function headingTagFor(written: string) {
  return (["h2", "h3", "h4", "h5", "h6"] as const)[Number(written.slice(1)) - 1] ?? "h6";
}

/** Without its attributes and what is in it. Nothing for a source of a picture that is not embedded. */
function counterpartOf(found: Element, chapter: Chapter): HTMLElement | undefined {
  const attribute = (name: string) => found.getAttribute(name) ?? "";
  if (found.matches("img")) return picture(pathOf(chapter, attribute("src")), attribute("alt"));
  if (found.matches("a"))
    return found.hasAttribute("href") ? chapterLink(chapter, attribute("href")) : element("span", "");
  if (/^h\d$/.test(found.localName)) return element(headingTagFor(found.localName), "");
  if (!found.matches("source")) return document.createElement(found.localName);
  const srcset = sourceOf(pathOf(chapter, /[^\s,]+/.exec(attribute("srcset"))?.[0] ?? ""));
  return srcset ? element("source", { srcset }) : undefined;
}

function adopted(node: Node, chapter: Chapter, contents: Content[]): Content {
  if (node instanceof Comment) return contents[Number(node.data)];
  if (!(node instanceof Element)) return node.textContent ?? "";
  const made = counterpartOf(node, chapter);
  if (!made) return false;
  for (const { name, value } of node.attributes) if (copiedAttributes.includes(name)) made.setAttribute(name, value);
  append(
    made,
    [...node.childNodes].map((child) => adopted(child, chapter, contents)),
  );
  const anchor = node.getAttribute("id") ?? node.getAttribute("name");
  const anchors = [...(made instanceof HTMLHeadingElement ? [made.textContent] : []), ...(anchor ? [anchor] : [])];
  if (anchors.length > 0) addTarget(made, chapter.path, ...anchors);
  if (made.matches("pre")) made.tabIndex = 0;
  return made.matches("table") ? scroller(made, "Table") : made;
}

/**
 * Turns unknown tags into text. It also renames event handlers, which the sanitizer drops under any name, because
 * Chromium reports each one that it parses as a breach of the page's policy.
 */
function forParsing(html: string): string {
  return html
    .replace(/<(\/?([\w-]*))/g, (opening, rest: string, name: string) => (isKnownTag(name) ? opening : `&lt;${rest}`))
    .replace(/<[^<>]*>/g, (tag) => tag.replace(/(\s)on(?=\w+\s*=)/gi, "$1no"));
}

/** Nests the other parts in the elements that the HTML among them makes. */
export function withHtml(parts: Part[], chapter: Chapter): Content {
  const contents = parts.map((part) => (part instanceof Html ? part.written : part));
  if (!window.sanitize || !parts.some((part) => part instanceof Html)) return contents;
  // A comment holds the place of each, since one may stand anywhere. The package's own have been escaped.
  const html = parts
    .map((part, index) => (part instanceof Html ? forParsing(part.written) : `<!--${index}-->`))
    .join("");
  return [...window.sanitize(html, allowedTags, allowedAttributes).childNodes].map((node) =>
    adopted(node, chapter, contents),
  );
}
