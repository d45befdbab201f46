import { type Content, element, fill } from "./elements";
import { countOf, folded } from "./words";

const searched = "h1, h2, h3, h4, h5, h6, p, pre, tbody tr, dd, .rules > li, .palette > li, li:not(:has(p))";
const mostResults = 40;
const contextLength = 40;

interface Passage {
  block: HTMLElement;
  heading: string;
  text: string;
  /** The text and the names that it cites, folded. */
  words: string;
}

/** With a mark between the cells of a row and the items of a list, which have no space between them. */
function textIn(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  const parts = [...node.childNodes].map(textIn);
  return node.matches("tr, ul, ol, dl, dl > div, .rules > li") ? parts.filter(Boolean).join(" · ") : parts.join("");
}

function passagesOf(main: HTMLElement): Passage[] {
  const passages: Passage[] = [];
  let heading = "";
  for (const block of main.querySelectorAll<HTMLElement>(searched)) {
    if (passages.at(-1)?.block.contains(block) || block.closest(".contents, .key")) continue;
    const text = textIn(block).replace(/\s+/g, " ");
    const names = [...block.querySelectorAll<HTMLElement>("[data-address]")].map((cited) => cited.dataset.address);
    passages.push({
      block,
      heading,
      text,
      words: folded([text, block.id.includes("/") ? "" : block.id, ...names].join(" ")),
    });
    if (block instanceof HTMLHeadingElement) heading = text;
  }
  return passages;
}

/** Cut between words, where the text has any. */
function excerpt(text: string, term: string): Content {
  const found = text.toLowerCase().indexOf(term);
  const [begin, end] = found < 0 ? [0, 0] : [found, found + term.length];
  const [before, after] = [text.slice(0, begin), text.slice(end)];
  return [
    before.length > contextLength ? before.slice(-contextLength).replace(/^(\S* )?/, "…") : before,
    end > begin && element("mark", "", text.slice(begin, end)),
    after.length > contextLength ? after.slice(0, contextLength).replace(/( \S*)?$/, "…") : after,
  ];
}

function result({ block, heading, text }: Passage, term: string): HTMLElement {
  const button = element("button", { type: "button" }, element("small", "", heading), " ", excerpt(text, term));
  button.addEventListener("click", () => {
    document.querySelector(".found")?.classList.remove("found");
    block.classList.add("found");
    block.closest("details")?.setAttribute("open", "");
    block.tabIndex = -1;
    block.focus({ preventScroll: true });
    block.scrollIntoView({ block: "center" });
  });
  return element("li", "", button);
}

/** Finds the passages that hold every word typed, in their text or among the names that they cite. */
export function search(main: HTMLElement): HTMLElement {
  const input = element("input", {
    type: "search",
    placeholder: "Search",
    "aria-label": "Search",
    "aria-keyshortcuts": "/",
  });
  const status = element("p", { class: "note", role: "status" });
  const results = element("ul", "results plain");
  let passages: Passage[] | undefined;

  // An answer may have changed the text since the last search.
  input.addEventListener("focus", () => (passages = undefined));
  input.addEventListener("input", () => {
    const terms = folded(input.value).split(/\s+/).filter(Boolean);
    passages ??= passagesOf(main);
    const found = terms.length > 0 ? passages.filter(({ words }) => terms.every((term) => words.includes(term))) : [];
    const cut = found.length > mostResults ? `. These are the first ${mostResults}.` : "";
    fill(status, terms.length > 0 && countOf(found.length, "result") + cut);
    fill(
      results,
      found.slice(0, mostResults).map((passage) => result(passage, terms[0] ?? "")),
    );
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") results.querySelector("button")?.click();
  });
  return element("div", { role: "search" }, input, status, results);
}
