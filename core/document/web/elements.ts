// The page is built from elements and text nodes alone. No text is ever parsed as HTML.

/** What is false, undefined or empty is left out. */
export type Content = Node | string | false | undefined | Content[];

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

export function linkTo(id: string, ...content: Content[]): HTMLAnchorElement {
  return element("a", { href: `#${id}` }, content);
}

/** Opens the card of what `address` names. A line may break between a real button and the full stop after it. */
export function cardButton(address: string, className: string, ...content: Content[]): HTMLElement {
  return element(
    "span",
    { role: "button", tabindex: "0", class: className, "data-address": address, "aria-haspopup": "dialog" },
    content,
  );
}

/** Text in which backticks mark code. */
export function withCode(
  text: string,
  show: (code: string) => Content = (code) => element("code", "", code),
): Content[] {
  return text.split(/`([^`]+)`/).map((piece, index) => (index % 2 === 1 ? show(piece) : piece));
}

export function separated(parts: Content[], separator: string): Content[] {
  return parts.map((part, index) => [index > 0 && separator, part]);
}

/** A label and what it stands for, in each row that has any content. */
export function facts(rows: [Content, Content][], className = "facts"): HTMLElement | undefined {
  const filled = rows.filter(([, content]) => (Array.isArray(content) ? content.length > 0 : content));
  const row = ([label, content]: [Content, Content]) =>
    element("div", "", element("dt", "", label), element("dd", "", content));
  return filled.length > 0 ? element("dl", className, filled.map(row)) : undefined;
}

export function bullets(items: Content[]): HTMLElement | undefined {
  return items.length > 0
    ? element(
        "ul",
        "",
        items.map((item) => element("li", "", item)),
      )
    : undefined;
}

/** One of the parts that follow the chapters. */
export function part(id: string, title: string, introduction: Content, ...content: Content[]): HTMLElement {
  return element(
    "section",
    "part",
    element("h2", { id }, title),
    introduction && element("p", "lead", introduction),
    content,
  );
}
