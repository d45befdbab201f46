// The messages between the extension and the Balance view.

import type { BalanceResult, EvalResult, Solution } from "./protocol";
import type { EditingCommand } from "./view-protocol";

/** From a question's id to an option's id or a number. A question that is left out takes its default. */
export type Answers = Record<string, string>;

export type Balance = Omit<BalanceResult, "uri" | "edit" | "edits" | "answers">;

/** Which keys move a figure, or with a goal such as `>= 100`, what one key must be to reach it. */
export interface FigureQuery {
  figure: string;
  goal?: { comparison: string; key: string };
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
  | { type: "ask"; query: FigureQuery }
  | { type: "solve"; locks: string[] };

export type ExtensionMessage =
  | { type: "hidden" }
  | { type: "package"; name: string; tuning: string }
  /** `serial` is that of the last write that the picture includes, and `answers` are those that it supposes. */
  | { type: "all"; balance: Balance; serial: number; answers: Answers }
  | { type: "trial"; key: string; balance: Balance }
  | { type: "answered"; query: FigureQuery; result: EvalResult }
  | { type: "solution"; solution: Solution }
  | { type: "problem"; reason: string };
