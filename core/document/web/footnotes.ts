// A chapter's footnotes are numbered as its text first marks them, and follow it.

import type { Chapter } from "./data";
import { append, type Content, element, linkTo } from "./elements";
import { idPrefixOf } from "./links";

export class Footnotes {
  private readonly marks = new Map<string, HTMLElement[]>();
  private readonly texts = new Map<string, Content[]>();

  constructor(private readonly chapter: Chapter) {}

  mark(label: string): HTMLElement {
    const marks = this.marks.get(label) ?? [];
    this.marks.set(label, marks);
    const link = linkTo(this.idOf(label), String([...this.marks.keys()].indexOf(label) + 1));
    link.id = `${this.idOf(label)}/${marks.push(link)}`;
    link.role = "doc-noteref";
    return element("sup", "note-mark", link);
  }

  define(label: string, text: Content): void {
    this.texts.set(label, [...(this.texts.get(label) ?? []), text]);
  }

  /** One that nothing marks comes last. */
  list(): Content {
    const items = [...new Set([...this.marks.keys(), ...this.texts.keys()])].map((label) => {
      const item = element("li", { id: this.idOf(label) }, this.texts.get(label));
      const back = { class: "on-screen", role: "doc-backlink", "aria-label": "Back to the text" };
      const backlinks = this.marks
        .get(label)
        ?.map(({ id }) => [" ", element("a", { href: `#${id}`, ...back }, "↩\uFE0E")]);
      append(item.querySelector(":scope > p:last-child") ?? item, backlinks);
      return item;
    });
    return items.length > 0 && element("ol", "footnotes", items);
  }

  private idOf(label: string): string {
    return `${idPrefixOf(this.chapter.path)}/note/${label}`;
  }
}
