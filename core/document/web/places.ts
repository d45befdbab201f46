// Going to a place in the page.

import { closest } from "./elements";
import { decoded } from "./links";
import { fitScrollers } from "./table";

/** Call before scrolling to `target`. It opens what hides it, and gives all around it its final height. */
export function reveal(target: Element): void {
  for (let around: Element | null = target; around; around = around.parentElement) {
    if (around instanceof HTMLDetailsElement) around.open = true;
  }
  const part = target.closest(".part");
  const near = [part?.previousElementSibling, part, part?.nextElementSibling].flatMap((each) => each ?? []);
  for (const each of near) each.classList.add("laid-out");
  fitScrollers(near.flatMap((each) => [...each.querySelectorAll<HTMLElement>(".scroller")]));
}

/** Reveals the place that the address names, and from now on that of each link which is followed. */
export function revealTargets(): void {
  const revealAt = (hash: string) => {
    const target = hash && document.getElementById(decoded(hash.slice(1)));
    if (target) reveal(target);
  };
  revealAt(location.hash);
  document.addEventListener("click", ({ target }) => revealAt(closest(target, "a")?.getAttribute("href") ?? ""));
}
