// The Balance view's page. It draws what the server says, and computes no rule itself.

import type { Balance, ExtensionMessage, ViewMessage, ViewState } from "../src/balance-protocol";
import { countOf } from "../src/words";
import { handleEditingKeys } from "./editing-keys";
import { element, setChildren } from "./elements";
import { type NumberActions, NumberRow } from "./number-row";
import { RuleRow } from "./rule-row";

declare function acquireVsCodeApi(): {
  postMessage(message: ViewMessage): void;
  getState(): ViewState | undefined;
  setState(state: ViewState): void;
};

const vscode = acquireVsCodeApi();
const state: ViewState = { filter: "", ...vscode.getState() };
const title = element("h1", "");
const filter = element("input", "filter");
const status = element("p", "status");
const numberList = element("ul", "");
const ruleList = element("ul", "");
const lists = element("main", "", element("h2", "", "Numbers"), numberList, element("h2", "", "Rules"), ruleList);

let numbers = new Map<string, NumberRow>();
let rules = new Map<string, RuleRow>();
let problem: string | null = null;
let writesSent = 0;

const actions: NumberActions = {
  try: (key, value) => vscode.postMessage({ type: "try", key, value }),
  write: (key, value) => vscode.postMessage({ type: "write", key, value, serial: ++writesSent }),
  cancel: () => vscode.postMessage({ type: "cancel" }),
  ruleNamed: (name) => rules.get(name)?.rule,
};

function showStatus(): void {
  const broken = [...rules.values()].filter((row) => row.rule.state === "fails").length;
  const shown = [...numbers.values()].filter((row) => !row.element.hidden).length;
  const counted = `${shown < numbers.size ? `${shown} of ` : ""}${countOf(numbers.size, "number")}`;
  const hint = numbers.size === 0 ? " Give a number a range in tuning.json, and it gets a slider." : "";
  const text = problem ?? `${counted}, ${countOf(rules.size, "rule")}, ${broken || "none"} broken.${hint}`;
  // A screen reader speaks each change.
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("fails", broken > 0 || problem !== null);
}

function applyFilter(): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  for (const { element, number } of numbers.values())
    element.hidden = !matches([number.key, ...number.rules].join(" "));
  for (const { element, rule } of rules.values()) element.hidden = !matches(`${rule.name} ${rule.line}`);
  showStatus();
}

/** Keeps the rows that are still there, and with them the focus. */
function arrangeRows(balance: Balance): void {
  rules = new Map(balance.rules.map((rule) => [rule.name, rules.get(rule.name) ?? new RuleRow(rule)]));
  numbers = new Map(
    balance.numbers.map((number) => [number.key, numbers.get(number.key) ?? new NumberRow(number, actions)]),
  );
  setChildren(
    numberList,
    [...numbers.values()].map((row) => row.element),
  );
  setChildren(
    ruleList,
    [...rules.values()].map((row) => row.element),
  );
}

function updateRows(balance: Balance, showsValues: boolean): void {
  for (const rule of balance.rules) {
    const row = rules.get(rule.name);
    if (row) row.rule = rule;
    row?.draw();
  }
  for (const number of balance.numbers) {
    const row = numbers.get(number.key);
    if (row) row.number = number;
    if (showsValues) row?.showValue();
    row?.draw();
  }
}

function receive(message: ExtensionMessage): void {
  if (message.type === "package") {
    title.textContent = message.name;
    state.tuning = message.tuning;
    vscode.setState(state);
    return;
  }
  if (message.type === "trial") {
    updateRows(message.balance, false);
    showStatus();
    return;
  }
  // While tuning.json is half typed, the last picture stays, out of reach.
  problem = message.balance.problem;
  lists.inert = problem !== null;
  if (problem === null) arrangeRows(message.balance);
  updateRows(message.balance, message.serial === writesSent);
  applyFilter();
}

function rowInFocus(): NumberRow | undefined {
  return [...numbers.values()].find((row) => row.element.contains(document.activeElement));
}

filter.type = "search";
filter.placeholder = filter.ariaLabel = "Filter by name";
filter.value = state.filter;
filter.addEventListener("input", () => {
  state.filter = filter.value;
  vscode.setState(state);
  applyFilter();
});
status.role = "status";
document.body.append(element("header", "", title, filter, status), lists);
handleEditingKeys({ commit: () => rowInFocus()?.commit(), cancel: () => rowInFocus()?.cancel() ?? false }, (type) =>
  vscode.postMessage({ type }),
);
window.addEventListener("message", (event: MessageEvent<ExtensionMessage>) => receive(event.data));
// A view that comes back after a reload must not take the focus from an editor.
if (document.hasFocus()) filter.focus();
else window.addEventListener("focus", () => filter.focus(), { once: true });
vscode.postMessage({ type: "ready" });
