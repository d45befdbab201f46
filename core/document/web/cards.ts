// The card that tells more of a number or a name: while it is pointed at, or after a tap or Enter.

import { changeWords, replacement } from "./changelog";
import { changesTo, earlierNumberOf } from "./changes";
import { prose, swatch } from "./citations";
import { recordFacts } from "./collections";
import type { Quantity } from "./data";
import { bullets, closest, code, type Content, element, facts, fill, linkTo } from "./elements";
import { colors, entries, homeOfNumber, records, rules } from "./names";
import { afterAnswers, numberOf, quantities, rulesReading } from "./numbers";
import { formulaLine, ruleLine, verdictOf } from "./rules";
import { gauge, originOf } from "./tuning";
import { picture, sourceOf } from "./values";
import { distinctWords, inFull, titleOf } from "./words";

const mostRulesListed = 6;
const gap = 8;
/** Long enough to move the pointer onto the card. */
const lingerMilliseconds = 250;

function changesOf(address: string): Content {
  const edits = changesTo(address);
  const [earlier, number] = [earlierNumberOf(address), numberOf(address)];
  const lines = edits.map(changeWords);
  if (earlier !== undefined && number !== undefined && edits.every(({ subject }) => subject === "range")) {
    lines.unshift(replacement(...distinctWords(earlier, number)));
  }
  return lines.map((line) => element("div", "", line));
}

function numberCard(quantity: Quantity): Content {
  const { address } = quantity;
  const number = numberOf(address);
  const reading = rulesReading(address);
  const listed = reading
    .slice(0, mostRulesListed)
    .map((rule): Content => [linkTo(`rules.${rule.name}`, titleOf(rule.name)), " ", verdictOf(rule)]);
  if (reading.length > listed.length) listed.push(`And ${reading.length - listed.length} more`);
  return [
    element(
      "p",
      "card-head",
      linkTo(homeOfNumber(address), code(address)),
      " ",
      number !== undefined && element("strong", "", element("data", { value: String(number) }, inFull(number))),
    ),
    element("p", "", originOf(quantity)),
    quantity.line && element("p", "", formulaLine(quantity.line)),
    facts([
      ["Range", gauge(quantity)],
      ["Changed", changesOf(address)],
      ["Rules", bullets(listed)],
    ]),
  ];
}

function cardOf(address: string): Content {
  const quantity = quantities.get(address);
  if (quantity) return numberCard(quantity);
  if (sourceOf(address)) return picture(address, address);
  const head = (...title: Content[]) => element("p", "card-head", element("strong", "", title));
  const record = records.get(address);
  if (record) return [head(record.name), recordFacts(record)];
  const rule = rules.get(address);
  if (rule) return [head(titleOf(rule.name)), element("p", "", ruleLine(rule)), verdictOf(rule)];
  const color = colors.get(address);
  if (color) return head(swatch(color.hex), color.hex);
  if (address.startsWith("runtime.")) return [head(code(address)), element("p", "", "Changes during play.")];
  const sentence = entries.get(address);
  return sentence && element("p", "", prose(sentence));
}

/** Under `owner`, or above it where there is more room. */
function place(card: HTMLElement, owner: HTMLElement): void {
  const box = owner.getBoundingClientRect();
  const { clientWidth, clientHeight } = document.documentElement;
  const isAbove = box.bottom + gap + card.offsetHeight > clientHeight && box.top > clientHeight - box.bottom;
  const left = Math.max(gap, Math.min(box.left - 2 * gap, clientWidth - card.offsetWidth - gap));
  card.style.left = `${scrollX + left}px`;
  card.style.top = `${scrollY + (isAbove ? box.top - gap - card.offsetHeight : box.bottom + gap)}px`;
}

export function offerCards(): HTMLElement {
  const card = element("div", { class: "card", role: "dialog", tabindex: "-1", hidden: "" });
  let owner: HTMLElement | undefined;
  let leaving: number | undefined;
  const isPinned = () => card.contains(document.activeElement);

  const close = () => {
    card.hidden = true;
    owner = undefined;
  };
  afterAnswers(close);
  const open = (cited: HTMLElement) => {
    const address = cited.dataset.address ?? "";
    const content = cardOf(address);
    if (!content) return;
    fill(card, content);
    card.setAttribute("aria-label", address);
    card.style.left = "0";
    card.hidden = false;
    owner = cited;
    place(card, cited);
  };
  const isInCard = (target: EventTarget | null) => target instanceof Node && card.contains(target);

  document.addEventListener("pointerover", ({ target, pointerType }) => {
    if (pointerType !== "mouse" || isPinned()) return;
    clearTimeout(leaving);
    if (isInCard(target)) return;
    const cited = closest(target, "[data-address]");
    if (cited && cited !== owner) open(cited);
    if (cited !== owner) leaving = setTimeout(close, lingerMilliseconds);
  });
  document.addEventListener("click", (event) => {
    const button = closest(event.target, "[role=button]");
    if (button && !isInCard(button)) {
      // The number may stand in a link.
      event.preventDefault();
      clearTimeout(leaving);
      open(button);
      card.focus({ preventScroll: true });
    } else if (!isInCard(event.target) || closest(event.target, "a")) {
      close();
    }
  });
  document.addEventListener("keydown", (event) => {
    const button = closest(event.target, "[role=button]");
    if (!button || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    button.click();
  });
  document.addEventListener("keydown", (event) => {
    // The card is last in the document, so Tab would leave the page. It goes on from the number instead.
    const last = [...card.querySelectorAll("a, [role=button]")].at(-1) ?? card;
    const isLeaving = event.key === "Tab" && isPinned() && document.activeElement === (event.shiftKey ? card : last);
    if (event.key !== "Escape" && !isLeaving) return;
    if (isPinned()) owner?.focus();
    close();
  });
  return card;
}
