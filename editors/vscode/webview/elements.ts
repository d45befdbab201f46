// Package text reaches the page only as text nodes and attribute values, never as markup.

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const created = document.createElement(tag);
  created.className = className;
  created.append(...children);
  return created;
}

/** The server's sentences put names in backticks. */
export function sentence(text: string): (Node | string)[] {
  return text.split("`").map((part, index) => (index % 2 === 1 ? element("code", "", part) : part));
}

export function paragraph(className: string, text: string): HTMLElement {
  return element("p", className, ...sentence(text));
}

/** Leaves `parent` alone when it already holds `children`, because moving an element takes the focus from it. */
export function setChildren(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    parent.children.length === children.length && children.every((child, i) => parent.children[i] === child);
  if (!isSame) parent.replaceChildren(...children);
}
