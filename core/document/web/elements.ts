// The page is built from elements and text nodes alone. No text is ever parsed as HTML.

/** What is false, undefined or empty is left out. */
export type Content = Node | string | false | undefined | Content[];

/** A label, and what it stands for. */
export type Fact = [Content, Content];

export function append(parent: ParentNode, content: Content): void {
  if (Array.isArray(content)) for (const part of content) append(parent, part);
  else if (content) parent.append(content);
}

export function fill(parent: ParentNode, content: Content): void {
  parent.replaceChildren();
  append(parent, content);
}

/** `attributes` may be just the class. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: string | Record<string, string | undefined>,
  ...content: Content[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  if (typeof attributes !== "string") {
    for (const [name, value] of Object.entries(attributes)) if (value !== undefined) made.setAttribute(name, value);
  } else if (attributes) {
    made.className = attributes;
  }
  append(made, content);
  return made;
}

export function code(...content: Content[]): HTMLElement {
  return element("code", "", content);
}

export function note(content: Content): HTMLElement {
  return element("span", "note", content);
}

export function verdict(state: "holds" | "fails" | "unknown", ...content: Content[]): HTMLElement {
  return element("span", `verdict ${state}`, content);
}

export function linkTo(id: string, ...content: Content[]): HTMLAnchorElement {
  return element("a", { href: `#${id}` }, content);
}

/** Opens the card of what `address` names. A line may break between a real button and the full stop after it. */
export function cardButton(address: string, className: string, ...content: Content[]): HTMLElement {
  const attributes = { role: "button", tabindex: "0", class: className, "aria-haspopup": "dialog" };
  return element("span", { ...attributes, "data-address": address }, content);
}

/** Text in which backticks mark code. */
export function withCode(text: string, show: (code: string) => Content = code): Content[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? show(piece) : piece));
}

export function separated(parts: Content[], separator: string): Content[] {
  return parts.map((part, index) => [index > 0 && separator, part]);
}

export function commas<Item>(items: Item[], show: (item: Item) => Content): Content[] {
  return separated(
    items.map((item) => show(item)),
    ", ",
  );
}

/** Only those that have any content. */
export function facts(rows: Fact[], className = "facts"): HTMLElement | undefined {
  const filled = rows.filter(([, content]) => (Array.isArray(content) ? content.length > 0 : content));
  const row = ([label, content]: Fact) => element("div", "", element("dt", "", label), element("dd", "", content));
  return filled.length > 0 ? element("dl", className, filled.map(row)) : undefined;
}

export function bullets(items: Content[], className = ""): HTMLElement | undefined {
  const listed = items.map((item) => element("li", "", item));
  return items.length > 0 ? element("ul", className, listed) : undefined;
}

/** One of the parts that follow the chapters. */
export function part(id: string, title: string, introduction: Content, ...content: Content[]): HTMLElement {
  const lead = introduction && element("p", "lead", introduction);
  return element("section", "part", element("h2", { id }, title), lead, content);
}

/** The nearest element at or around an event's target that matches. */
export function closest(target: EventTarget | null, selector: string): HTMLElement | null {
  return target instanceof Element ? target.closest<HTMLElement>(selector) : null;
}
