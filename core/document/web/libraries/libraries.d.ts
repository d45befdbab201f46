// Each library is a script of its own, which page.cpp includes only for a design that needs it.

interface Window {
  /** Only these tags and attributes, and comments, in a document that runs and loads nothing. */
  sanitize?: (html: string, tags: string[], attributes: string[]) => DocumentFragment;
  /** Fills `holder` with MathML, or throws. */
  typesetMath?: (tex: string, holder: HTMLElement, isDisplayed: boolean) => void;
}

declare module "dompurify" {
  const purifier: { sanitize(html: string, options: object): DocumentFragment };
  export default purifier;
}

declare module "katex" {
  const katex: { render(tex: string, holder: HTMLElement, options: object): void };
  export default katex;
}
