// Turns the links between a package's files into links within the page.

import type { Chapter } from "./data";
import { cardButton, type Content, element, linkTo } from "./elements";
import { showing, sourceOf } from "./values";
import { folded } from "./words";

/** Viewers spell anchors in many ways, so they are matched on their letters and digits, as the checks do. */
function targetKey(path: string, anchor: string): string {
  return `${path}#${folded(anchor).replace(/[^\p{L}\p{N}]/gu, "")}`;
}

const targets = new Map<string, HTMLElement>();
const repeats = new Map<string, number>();

/** What the ids of a chapter's elements start with. */
export function idPrefixOf(path: string): string {
  return path.replace(/\.md$/, "").replace(/\s/g, "-");
}

/** Gives `target` an id, and lets links reach it under each of `anchors`. The empty one is the top of the chapter. */
export function addTarget(target: HTMLElement, path: string, ...anchors: string[]): void {
  const [first = ""] = anchors;
  const repeat = repeats.get(targetKey(path, first)) ?? 0;
  repeats.set(targetKey(path, first), repeat + 1);
  const suffix = repeat > 0 ? `-${repeat}` : "";
  const slug =
    first
      .toLowerCase()
      .match(/[\p{L}\p{M}\p{N}]+/gu)
      ?.join("-") ?? "";
  target.id ||= `${idPrefixOf(path)}/${slug}${suffix}`;
  for (const anchor of anchors) {
    const key = targetKey(path, anchor + suffix);
    if (!targets.has(key)) targets.set(key, target);
  }
}

const partsByPath = new Map([
  ["manifest.json", "cover"],
  ["tuning.json", "numbers"],
  ["personalization.json", "questions"],
  ["direction.json", "direction"],
  ["clocks.json", "clocks"],
]);

function targetOf(path: string, anchor: string): HTMLElement | null {
  const address = path.replace(/(\/_collection)?\.json$|\/$/, "").replaceAll("/", ".");
  return (
    targets.get(targetKey(path, anchor)) ??
    targets.get(targetKey(path, "")) ??
    document.getElementById(partsByPath.get(path) ?? address)
  );
}

export function decoded(text: string): string {
  return text.replace(/(%[\da-f]{2})+/gi, (escapes) =>
    new TextDecoder().decode(Uint8Array.from(escapes.slice(1).split("%"), (digits) => parseInt(digits, 16))),
  );
}

/** The path in the package that a link or a picture of `chapter` leads to. */
export function pathOf(chapter: Chapter, destination: string): string {
  const file = destination.replace(/[?#].*/s, "");
  return file ? (chapter.files.find(([written]) => written === file)?.[1] ?? decoded(file)) : chapter.path;
}

const unresolved: { link: HTMLAnchorElement; path: string; anchor: string }[] = [];

/** Only the web and mail may be reached from the page. Any other link gets its target from resolveLinks. */
export function chapterLink(chapter: Chapter, destination: string): HTMLAnchorElement {
  if (/^(https?:\/\/|mailto:)/i.test(destination)) {
    return element("a", { href: destination, class: "outward", target: "_blank", rel: "noopener noreferrer" });
  }
  const link = element("a", "");
  unresolved.push({ link, path: pathOf(chapter, destination), anchor: decoded(/#(.*)/s.exec(destination)?.[1] ?? "") });
  return link;
}

/** For text such as `02-mechanics.md#mending`, once the chapters have been read. */
export function sectionLink(text: string): Content {
  const [path = "", anchor] = text.split("#");
  const target = anchor === undefined ? undefined : targets.get(targetKey(path, anchor));
  return target && linkTo(target.id, target.textContent);
}

/** Call once everything is in the document. */
export function resolveLinks(): void {
  for (const { link, path, anchor } of unresolved) {
    const target = targetOf(path, anchor);
    if (target) {
      link.href = `#${target.id}`;
    } else if (sourceOf(path)) {
      link.replaceWith(showing(path, cardButton(path, "link", [...link.childNodes])));
    } else {
      link.title = `${path} is not part of this page.`;
    }
  }
}
