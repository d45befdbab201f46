// The `opengdd/balance` and `opengdd/solve` requests (see docs/balance.md), and the messages between the extension and
// the Balance view.

import type { WorkspaceEdit } from "vscode-languageclient";
import type { EditingCommand } from "./view-protocol";

/** From a question's id to an option's id or a number. A question that is left out takes its default. */
export type Answers = Record<string, string>;

interface PackageParams {
  /** Any file of the package. */
  textDocument: { uri: string };
  answers?: Answers;
}

export interface BalanceParams extends PackageParams {
  /** Numbers to reason with in place of the written ones. The answer then lists only what they affect. */
  trial?: Record<string, number>;
}

export interface SolveParams extends PackageParams {
  locks: string[];
}

export interface BalanceNumber {
  /** A key, or the address of an open record field. */
  key: string;
  kind: "ranged" | "open";
  /** The number in force. */
  value: number | null;
  /** The answer that it comes from, which is then what a slider edits. A number question has no option. */
  setBy: { question: string; option: string | null; isTyped: boolean } | null;
  isWhole: boolean;
  /** The rule that is its formula. */
  follows: string | null;
  range: [number, number] | null;
  scale: { low: number; high: number; step: number };
  /** A null end has no bound. */
  safe: { low: number | null; high: number | null }[];
  isSafe: boolean | null;
  rules: string[];
  summary: string;
}

export interface BalanceRule {
  name: string;
  line: string;
  state: "holds" | "fails" | "waits" | "invalid";
  outlook: "always-holds" | "breakable" | "undecided" | null;
  summary: string;
}

export interface BalanceQuestion {
  id: string;
  prompt: string;
  /** None when the answer is a number. */
  options: { id: string; label: string }[];
  default: string | number;
}

export interface FalseCheck {
  record: string;
  name: string;
  summary: string;
}

export interface Balance {
  /** Why there is no picture. */
  problem: string | null;
  numbers: BalanceNumber[];
  rules: BalanceRule[];
  questions: BalanceQuestion[];
  falseChecks: FalseCheck[];
  /** The numbers that move along with the trial's. */
  followers?: Record<string, number>;
  /** A sentence for each follower that the trial pushes out of its range. */
  warnings?: string[];
}

export interface BalanceResult extends Balance {
  /** The package's tuning.json. */
  uri: string;
  /** Writes the trial's numbers and their followers. */
  edit?: WorkspaceEdit;
  /** All the answers, if the trial changes one that was typed. */
  answers?: Answers;
}

export interface Solution {
  status: "holds" | "solved" | "conflict" | "undecided";
  summary: string;
  changes?: Record<string, number>;
  /** For open numbers that have no guess, and are left so. */
  guesses?: Record<string, number>;
  conflict?: string[];
  edit: WorkspaceEdit;
}

/** What VS Code keeps for a view across a reload. */
export interface ViewState {
  tuning?: string;
  filter: string;
  locks: string[];
  answers: Answers;
}

export type ViewMessage =
  /** `cancel` ends a trial with nothing written. */
  | { type: "cancel" | EditingCommand }
  | { type: "ready" | "answer"; answers: Answers }
  | { type: "try"; key: string; value: number }
  /** `serial` counts the view's writes. */
  | { type: "write"; key: string; value: number; serial: number }
  | { type: "solve"; locks: string[] };

export type ExtensionMessage =
  | { type: "hidden" }
  | { type: "package"; name: string; tuning: string }
  /** `serial` is that of the last write that the picture includes, and `answers` are those that it supposes. */
  | { type: "all"; balance: Balance; serial: number; answers: Answers }
  | { type: "trial"; key: string; balance: Balance }
  | { type: "solution"; solution: Solution }
  | { type: "problem"; reason: string };
