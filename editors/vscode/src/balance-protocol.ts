// The `opengdd/balance` request (see docs/balance.md), and the messages between the extension and the Balance view.

import type { EditingCommand } from "./view-protocol";

export interface BalanceParams {
  /** Any file of the package. */
  textDocument: { uri: string };
  /** Numbers to reason with in place of the written ones. The answer then lists only what they affect. */
  trial?: Record<string, number>;
}

export interface BalanceNumber {
  key: string;
  kind: "ranged" | "open";
  value: number | null;
  /** What a default answer sets it to. */
  default: number | null;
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

export interface Balance {
  /** Why there is no picture. */
  problem: string | null;
  numbers: BalanceNumber[];
  rules: BalanceRule[];
}

interface Position {
  line: number;
  character: number;
}

export interface BalanceResult extends Balance {
  /** The package's tuning.json. */
  uri: string;
  /** They write the trial's numbers into that file. */
  edits: { range: { start: Position; end: Position }; newText: string }[];
}

/** What VS Code keeps for a view while it is hidden, and across a reload. */
export interface ViewState {
  tuning?: string;
  filter: string;
}

export type ViewMessage =
  /** `cancel` ends a trial with nothing written. */
  | { type: "ready" | "cancel" | EditingCommand }
  | { type: "try"; key: string; value: number }
  /** `serial` counts the view's writes. */
  | { type: "write"; key: string; value: number; serial: number };

export type ExtensionMessage =
  | { type: "package"; name: string; tuning: string }
  /** `serial` is that of the last write that the picture includes. */
  | { type: "all"; balance: Balance; serial: number }
  | { type: "trial"; balance: Balance };
