import { type Content, element, fill, linkTo } from "./elements";
import { changeAddress } from "./history";
import { afterAnswers } from "./numbers";
import { reveal } from "./places";
import { finishSteps } from "./steps";
import { countOf, folded, shortened } from "./words";

/** Each is one passage, with all that is in it. */
const wholes = "h1, h2, h3, h4, h5, h6, p, pre, tr, svg, .facts > div, .rules > li, .palette > li, .formula";
const containers =
  "section, header, article, div, ul, ol, li, dl, dt, dd, blockquote, details, summary, figure, figcaption, table, caption, thead, tbody, tfoot";
const unsearched = ".on-paper, .plot + .plot, .key, .unfold, select";
const mostResults = 40;
const contextLength = 40;

interface Passage {
  block: Element;
  /** The last before it. */
  heading?: Element;
  text: string;
  /** The text and the names that it cites, folded. */
  words: string;
}

/** With a mark between the cells of a row and the items of a list, which have no space between them. */
function textIn(node: Node): string {
  if (!(node instanceof Element)) return node.textContent ?? "";
  if (node.childElementCount === 0)
    return node.getAttribute("alt") ?? (node.localName === "br" ? " " : node.textContent);
  if (node.matches(unsearched)) return "";
  const parts = [...node.childNodes].map(textIn);
  return node.matches("tr, ul, ol, dl, dl > div, .rules > li, svg, g")
    ? parts.filter(Boolean).join(" · ")
    : parts.join("");
}

function passagesOf(main: HTMLElement): Passage[] {
  const passages: Passage[] = [];
  let heading: Element | undefined;
  const visit = (block: Element) => {
    if (block.matches(unsearched)) return;
    const isWhole = block.matches(wholes);
    const inner = new Set<Node>(
      isWhole ? [] : [...block.children].filter((child) => child.matches(`${wholes}, ${containers}`)),
    );
    const own = inner.size === 0 ? [block] : [...block.childNodes].filter((node) => !inner.has(node));
    const text = own.map(textIn).join("").replace(/\s+/g, " ").trim().normalize();
    const cited = inner.size === 0 ? [...block.querySelectorAll<HTMLElement>("[data-address]")] : [];
    const names = [block.id.includes("/") ? "" : block.id, ...cited.map(({ dataset }) => dataset.address)];
    if (text) passages.push({ block, heading, text, words: folded([text, ...names].join(" ")) });
    if (block instanceof HTMLHeadingElement) heading = block;
    for (const child of inner) visit(child as Element);
  };
  visit(main);
  return passages;
}

/** Cut between words, where the text has any. */
function excerpt(text: string, term: string): Content {
  const found = text
    .replace(/[^ -~]/g, (letter) => folded(letter).charAt(0) || letter)
    .toLowerCase()
    .indexOf(term);
  const [begin, end] = found < 0 ? [0, 0] : [found, found + term.length];
  const [before, after] = [text.slice(0, begin), text.slice(end)];
  return [
    before.length > contextLength ? before.slice(-contextLength).replace(/^(\S* )?/, "…") : before,
    end > begin && element("mark", "", text.slice(begin, end)),
    shortened(after, contextLength),
  ];
}

function show(block: Element): void {
  document.querySelector(".found")?.classList.remove("found");
  block.classList.add("found");
  reveal(block);
  if (!block.hasAttribute("tabindex")) block.setAttribute("tabindex", "-1");
  if (block instanceof HTMLElement) block.focus({ preventScroll: true });
  block.scrollIntoView({ block: "center" });
}

function result({ block, heading, text }: Passage, term: string): HTMLElement {
  const id = [block.id, heading?.closest("[id]")?.id].find(Boolean) ?? "cover";
  const link = linkTo(id, element("small", "", heading?.textContent), " ", excerpt(text, term));
  link.addEventListener("click", (event) => {
    event.preventDefault();
    // Before scrolling, so that Back returns to where the reader is now.
    changeAddress("pushState", `#${id}`);
    show(block);
  });
  return element("li", { dir: "auto" }, link);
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

  const update = () => {
    const terms = folded(input.value).split(/\s+/).filter(Boolean);
    if (terms.length > 0 && !passages) {
      finishSteps();
      passages = passagesOf(main);
    }
    const found =
      terms.length > 0 && passages ? passages.filter(({ words }) => terms.every((term) => words.includes(term))) : [];
    const cut = found.length > mostResults ? `. These are the first ${mostResults}.` : "";
    fill(status, terms.length > 0 && countOf(found.length, "result") + cut);
    const listed = found.slice(0, mostResults).map((passage) => result(passage, terms[0] ?? ""));
    fill(results, listed);
  };
  input.addEventListener("input", update);
  afterAnswers(() => {
    passages = undefined;
    update();
  });
  input.addEventListener("keydown", (event) => {
    if (event.key === "Enter") results.querySelector("a")?.click();
  });
  return element("div", { role: "search" }, input, status, results);
}
