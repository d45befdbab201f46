// The side of the page, which a phone shows as a drawer: search, answers and contents.

import { data } from "./data";
import { closest, element, linkTo } from "./elements";
import { afterAnswers } from "./numbers";
import { answersPanel } from "./questions";
import { search } from "./search";
import { atLast } from "./steps";
import { answersWarning } from "./warning";

/** Beyond this many, only the sections of the part being read are listed. */
const mostSectionsListed = 24;
const listedHeadings = "h2[id], h3[id]";
/** As in layout.css. */
const hasDrawer = matchMedia("(max-width: 56rem)");

function wordsIn(heading: HTMLElement): string {
  return [...heading.childNodes]
    .map((node) => (node instanceof Element && node.matches(".mode, .note-mark") ? "" : node.textContent))
    .join("")
    .trim();
}

export function offerHeadingLinks(main: HTMLElement): void {
  for (const heading of main.querySelectorAll(":is(h2, h3, h4, h5, h6)[id], .entry > h4")) {
    const id = heading.closest("[id]")?.id ?? "";
    heading.append(element("a", { href: `#${id}`, class: "anchor on-screen", "aria-label": "Link to this section" }));
  }
}

export function contents(main: HTMLElement): HTMLElement {
  const list = element("ol", "plain");
  let sections: HTMLElement | undefined;
  for (const heading of main.querySelectorAll<HTMLElement>(listedHeadings)) {
    const link = linkTo(heading.id, wordsIn(heading) || "Untitled");
    link.dir = "auto";
    if (heading.querySelector(".number")) afterAnswers(() => (link.textContent = wordsIn(heading)));
    const item = element("li", "", link);
    if (heading.tagName === "H3" && sections) {
      sections.append(item);
    } else {
      list.append(item);
      sections = item.appendChild(element("ol", "plain"));
    }
  }
  const isLong = list.querySelectorAll("li li").length > mostSectionsListed;
  return element("nav", { class: isLong ? "contents long" : "contents", "aria-label": "Contents" }, list);
}

function followReading(main: HTMLElement, nav: HTMLElement): void {
  const links = nav.querySelectorAll("a");
  const headings = main.querySelectorAll(listedHeadings);
  const markCurrent = () => {
    // To ask where a heading is lays out its part, so few are asked.
    let [passed, end] = [0, headings.length];
    while (passed < end) {
      const middle = (passed + end) >> 1;
      const heading = headings[middle];
      const part = heading?.closest(".part")?.getBoundingClientRect();
      const isPassed = (top = 0) => top <= innerHeight / 4;
      if (isPassed(part?.bottom) || (isPassed(part?.top) && isPassed(heading?.getBoundingClientRect().top)))
        passed = middle + 1;
      else end = middle;
    }
    nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links[passed - 1]?.setAttribute("aria-current", "location");
  };
  addEventListener("scroll", markCurrent, { passive: true });
}

/** Tab goes round, from the last control to the first. */
function holdFocus(side: HTMLElement, event: KeyboardEvent): void {
  const controls = [...side.querySelectorAll<HTMLElement>("a, button, input, select")].filter(
    (each) => each.offsetHeight > 0,
  );
  if (event.shiftKey) controls.reverse();
  if (document.activeElement !== controls.at(-1)) return;
  event.preventDefault();
  controls[0]?.focus();
}

export function sidebar(main: HTMLElement): HTMLElement {
  const drawer = element("div", { id: "drawer" }, search(main), answersPanel());
  atLast(() => followReading(main, drawer.appendChild(contents(main))));
  const toggle = element("button", { type: "button", "aria-controls": "drawer", "aria-expanded": "false" }, "Contents");
  const bar = element("div", "bar", linkTo("cover", data.title), toggle);
  const side = element("aside", "", bar, drawer, answersWarning());
  const isOpen = () => side.classList.contains("open");
  const setOpen = (opens: boolean) => {
    toggle.setAttribute("aria-expanded", String(side.classList.toggle("open", opens && hasDrawer.matches)));
    for (const other of document.querySelectorAll<HTMLElement>("main, .skip")) other.inert = isOpen();
  };

  toggle.addEventListener("click", () => setOpen(!isOpen()));
  hasDrawer.addEventListener("change", () => setOpen(false));
  // It closes first, so that the place that was chosen can take the focus.
  side.addEventListener("click", ({ target }) => closest(target, "a") && setOpen(false), { capture: true });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab" && isOpen()) holdFocus(side, event);
    if (event.key === "Escape" && isOpen()) {
      setOpen(false);
      toggle.focus();
    }
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    setOpen(true);
    drawer.querySelector("input")?.select();
    drawer.querySelector("input")?.focus();
  });
  return side;
}
