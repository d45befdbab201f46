// The side of the page, which a phone shows as a drawer: search, answers and contents.

import { data } from "./data";
import { element, linkTo } from "./elements";
import { answersPanel } from "./questions";
import { search } from "./search";

/** Beyond this many, only the sections of the part being read are listed. */
const mostSectionsListed = 24;

export function contents(main: HTMLElement): HTMLElement {
  const list = element("ol", "plain");
  let sections: HTMLElement | undefined;
  for (const heading of main.querySelectorAll<HTMLElement>("h2[id], h3[id]")) {
    const words = [...heading.childNodes].filter((node) => !(node instanceof Element && node.matches(".mode")));
    const item = element(
      "li",
      "",
      linkTo(
        heading.id,
        words
          .map((node) => node.textContent)
          .join("")
          .trim(),
      ),
    );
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

function followReading(nav: HTMLElement): void {
  const links = [...nav.querySelectorAll("a")];
  const headings = links.map((link) => document.getElementById(link.getAttribute("href")?.slice(1) ?? ""));
  const markCurrent = () => {
    const next = headings.findIndex((heading) => heading && heading.getBoundingClientRect().top > innerHeight / 4);
    nav.querySelector("[aria-current]")?.removeAttribute("aria-current");
    links[(next < 0 ? links.length : next) - 1]?.setAttribute("aria-current", "location");
  };
  addEventListener("scroll", markCurrent, { passive: true });
}

/** `main` is in the document. */
export function sidebar(main: HTMLElement): HTMLElement {
  const nav = contents(main);
  followReading(nav);
  const drawer = element("div", { id: "drawer" }, search(main), answersPanel(), nav);
  const toggle = element("button", { type: "button", "aria-controls": "drawer", "aria-expanded": "false" }, "Contents");
  const title = linkTo("cover", data.title);
  const side = element("aside", "", element("div", "bar", title, toggle), drawer);
  const setOpen = (isOpen: boolean) =>
    toggle.setAttribute("aria-expanded", String(side.classList.toggle("open", isOpen)));

  toggle.addEventListener("click", () => setOpen(!side.classList.contains("open")));
  side.addEventListener("click", ({ target }) => {
    if (target instanceof Element && target.closest("a, .results button")) setOpen(false);
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Escape") setOpen(false);
    if (event.key !== "/" || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    setOpen(true);
    drawer.querySelector("input")?.select();
    drawer.querySelector("input")?.focus();
  });
  return side;
}
