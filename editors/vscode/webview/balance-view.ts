// The Balance view's page. It draws what the server says, and computes no rule itself.

import type { BalanceCheck, FalseCheck } from "../src/protocol";
import type { Balance, ExtensionMessage, ViewMessage, ViewState } from "../src/balance-protocol";
import { countOf } from "../src/words";
import { AnswerChoices } from "./answers";
import { handleEditingKeys } from "./editing-keys";
import { element, paragraph, setChildren } from "./elements";
import { type NumberActions, NumberRow } from "./number-row";
import { Outcome } from "./outcome";
import { Results } from "./results";
import { ruleBadge, RuleRow } from "./rule-row";

declare function acquireVsCodeApi(): {
  postMessage(message: ViewMessage): void;
  getState(): ViewState | undefined;
  setState(state: ViewState): void;
};

const vscode = acquireVsCodeApi();
const state: ViewState = { filter: "", locks: [], answers: {}, ...vscode.getState() };
const title = element("h1", "");
const filter = element("input", "filter");
const status = element("p", "status");
const numberList = element("ul", "");
const ruleList = element("ul", "");
const checkList = element("ul", "");
const falseList = element("ul", "");
const solveButton = element("button", "solve", "Solve");
const outcome = new Outcome();
const answerChoices = new AnswerChoices((answers) => {
  outcome.clear();
  vscode.postMessage({ type: "answer", answers });
});
const sections = {
  Answers: answerChoices.element,
  Numbers: numberList,
  Rules: ruleList,
  Checks: checkList,
  "To mend": falseList,
};
const lists = element(
  "main",
  "",
  ...Object.entries(sections).flatMap(([name, list]) => [element("h2", "", name), list]),
);

let numbers = new Map<string, NumberRow>();
let rules = new Map<string, RuleRow>();
let checks: RuleRow[] = [];
let problem: string | null = null;
let writesSent = 0;

const actions: NumberActions = {
  try: (key, value) => vscode.postMessage({ type: "try", key, value }),
  write: (key, value) => vscode.postMessage({ type: "write", key, value, serial: ++writesSent }),
  cancel: () => vscode.postMessage({ type: "cancel" }),
  lock(key, isLocked) {
    state.locks = [...state.locks.filter((other) => other !== key), ...(isLocked ? [key] : [])];
    vscode.setState(state);
    outcome.clear();
  },
  ruleNamed: (name) => rules.get(name)?.rule,
};
const results = new Results({
  ask: (query) => vscode.postMessage({ type: "ask", query }),
  isInRange(key, value) {
    const [low, high] = numbers.get(key)?.number.range ?? [-Infinity, Infinity];
    return low <= value && value <= high;
  },
  write: (key, value) => actions.write(key, value),
});

function showStatus(): void {
  const broken = [...rules.values()].filter((row) => row.rule.state === "fails").length;
  const shown = [...numbers.values()].filter((row) => !row.element.hidden).length;
  const counted = `${shown < numbers.size ? `${shown} of ` : ""}${countOf(numbers.size, "number")}`;
  const hint = numbers.size === 0 ? " Give a number a range in tuning.json, and it gets a slider." : "";
  const falseChecks = checks.filter(({ rule }) => rule.state === "fails" || rule.state === "invalid").length;
  const ofChecks = falseChecks > 0 ? ` ${countOf(falseChecks, "false check")}.` : "";
  const text = problem ?? `${counted}, ${countOf(rules.size, "rule")}, ${broken || "none"} broken.${ofChecks}${hint}`;
  // A screen reader speaks each change.
  if (status.textContent !== text) status.textContent = text;
  status.classList.toggle("fails", broken + falseChecks + falseList.childElementCount > 0 || problem !== null);
}

function applyFilter(): void {
  const words = filter.value.toLowerCase().split(/\s+/);
  const matches = (text: string) => words.every((word) => text.toLowerCase().includes(word));
  for (const { element, number } of numbers.values())
    element.hidden = !matches([number.key, ...number.rules].join(" "));
  for (const { element, rule } of [...rules.values(), ...checks])
    element.hidden = !matches(`${rule.name} ${rule.line}`);
  for (const row of falseList.querySelectorAll("li")) row.hidden = !matches(row.textContent);
  showStatus();
}

function checkRow(check: BalanceCheck): RuleRow {
  const presets = check.falseUnder.length > 0 ? ` It is false with ${check.falseUnder.join(", and with ")}.` : "";
  const name = check.collection === null ? check.name : `${check.name} of ${check.collection}`;
  const row = new RuleRow({ ...check, name, summary: check.summary + presets });
  row.draw();
  return row;
}

function falseRow({ record, name, summary }: FalseCheck): HTMLElement {
  const parts = [ruleBadge(name, "fails"), element("code", "line", record), paragraph("summary", summary)];
  return element("li", "rule", ...parts);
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
  for (const [key, row] of numbers) row.lock.checked = state.locks.includes(key);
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

/** A trial has all of these too. */
function showConsequences(balance: Balance): void {
  checks = balance.checks.map(checkRow);
  checkList.replaceChildren(...checks.map((row) => row.element));
  const falseRecords = balance.falseChecks.filter(({ record }) => record.startsWith("collections."));
  falseList.replaceChildren(...[...falseRecords, ...balance.wrongResults].map(falseRow));
  results.draw(balance);
}

function showTrial(key: string, balance: Balance): void {
  updateRows(balance, false);
  for (const { key: other, value } of balance.numbers) {
    if (other !== key && numbers.get(other)?.number.follows) numbers.get(other)?.showNumber(value);
  }
  numbers.get(key)?.showFollowers(balance.followers, balance.warnings);
  if (balance.problem === null) showConsequences(balance);
  applyFilter();
}

function showAll({ balance, serial, answers }: Extract<ExtensionMessage, { type: "all" }>): void {
  // While tuning.json is half typed, the last picture stays, out of reach.
  problem = balance.problem;
  lists.inert = results.element.inert = solveButton.disabled = problem !== null;
  state.answers = answers;
  vscode.setState(state);
  if (problem === null) {
    arrangeRows(balance);
    answerChoices.draw(balance.questions, answers);
    showConsequences(balance);
    results.refreshInfluences();
  }
  updateRows(balance, serial === writesSent);
  outcome.follow(balance);
  applyFilter();
}

function solve(): void {
  if (solveButton.ariaBusy === "true") return;
  solveButton.ariaBusy = "true";
  outcome.clear();
  vscode.postMessage({ type: "solve", locks: state.locks.filter((key) => numbers.has(key)) });
}

function receive(message: ExtensionMessage): void {
  if (message.type === "package") {
    title.textContent = message.name;
    state.tuning = message.tuning;
    vscode.setState(state);
  } else if (message.type === "hidden") {
    for (const row of numbers.values()) row.leave();
  } else if (message.type === "trial") {
    showTrial(message.key, message.balance);
  } else if (message.type === "answered") {
    results.receive(message.query, message.result);
  } else if (message.type === "all") {
    showAll(message);
  } else {
    solveButton.ariaBusy = "false";
    if (message.type === "problem") outcome.showProblem(message.reason);
    else outcome.showSolution(message.solution, (name) => actions.ruleNamed(name));
  }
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
solveButton.title = "Change as few numbers as possible, so that every rule and check holds.";
solveButton.addEventListener("click", solve);
const heading = element("div", "heading", title, solveButton);
document.body.append(element("header", "", heading, filter, status, outcome.element), lists, results.element);
handleEditingKeys({ commit: () => rowInFocus()?.commit(), cancel: () => rowInFocus()?.cancel() ?? false }, (type) =>
  vscode.postMessage({ type }),
);
window.addEventListener("message", (event: MessageEvent<ExtensionMessage>) => receive(event.data));
// A view that comes back after a reload must not take the focus from an editor.
if (document.hasFocus()) filter.focus();
else window.addEventListener("focus", () => filter.focus(), { once: true });
vscode.postMessage({ type: "ready", answers: state.answers });
