// What core/document/page.cpp has written into the page. All of its text is the package's, and none is trusted.

/** Something in the designer's own shape. */
export type Free = null | boolean | number | string | Free[] | FreeGroup;
export interface FreeGroup {
  [name: string]: Free | undefined;
}

/** Plain text, in which backticks mark code and citations. */
export type Prose = string;

export type Operation = "negate" | "add" | "subtract" | "multiply" | "divide" | "min" | "max" | "floor";
/** In postfix order: a number, the address of one, or an operation with its count of operands. */
export type Steps = (number | string | [Operation, number])[];

/** A question's id, and an answer to it. */
export type Answer = [string, string];
/** What a formula gives, for each combination of answers to the questions that it reads. */
export type Cases<Result> = { answers: Answer[]; result: Result }[];

export interface Reading {
  number?: number;
  /** What a formula gives that is no number, such as a truth or a roll. */
  words?: string;
  /** The question whose answer set it. */
  question?: Question;
  isComputed?: boolean;
  /** It is a guess, or is computed from one. */
  isGuess?: boolean;
  /** It has no number because a formula fails, as by dividing by zero, and not for lack of a guess. */
  hasFault?: boolean;
  /** The answers that it was computed for, where the reader has given others. */
  computedFor?: Answer[];
}

/** Null where a record lacks what the formula reads. */
export type HeldReading = number | Reading | null;

export interface Tag {
  /** Of the thematic break that stands for it. */
  line: number;
  kind: "delegated" | "personalization" | "ruleset";
  id: string;
  isInitial: boolean;
}

/** What a line of a `formulas` fence gives. */
export interface Outcome {
  /** A figure's result, or why the line has none, or why a check fails. */
  words?: Prose;
  /** Of a check. Any other line has one only where it has no result. */
  state?: "holds" | "fails" | "unknown";
  isGuess?: boolean;
  arithmetic?: string;
  /** What the design holds in place of a figure's result. */
  stored?: string;
  /** From chart_html. A plot has a second form, for a phone. */
  charts?: string[];
}

export interface Formula {
  /** Its first line in the chapter, and the one after its last. */
  lines: [number, number];
  role: "figure" | "function" | "check" | "view";
  name: string;
  cases: Cases<Outcome>;
}

export interface Chapter {
  path: string;
  markdown: string;
  tags: Tag[];
  /** Each at the line of its heading. */
  tests: { line: number; body: FreeGroup }[];
  formulas: Formula[];
  /** Each file as a link spells it, and its path. */
  files: [string, string][];
  /** A line, and an index into the changes. */
  changes: [number, number][];
}

export interface Quantity {
  address: string;
  /** The value or the guess. */
  written?: number;
  range?: [number, number];
  isOpen?: boolean;
  isWhole?: boolean;
  isFaulty?: boolean;
  /** What a build computes it from, unless an answer sets it. */
  formula?: { rule: string; steps: Steps };
  /** Or else the results of its formula, and its place in each. */
  held?: { cases: Cases<HeldReading[]>; index: number };
  /** The figure or the column that computes it, also where its result is stored. */
  line?: string;
}

export type Comparison = "==" | "!=" | "<" | "<=" | ">" | ">=";

export interface Sides {
  left: Steps;
  comparison: Comparison;
  right: Steps;
}

export interface Rule {
  name: string;
  /** Its line, as text and addresses in turn. */
  parts: string[];
  /** Missing when the line has an error. */
  sides?: Sides;
}

export interface Option {
  id: string;
  label: string;
  notes: Prose;
  sets: [string, number][];
}

export interface Question {
  id: string;
  prompt: string;
  notes: Prose;
  type: "choice" | "number" | "text";
  /** What a number question sets, or empty. */
  key: string;
  options: Option[];
  usual: string;
  given?: string;
}

export interface Field {
  name: string;
  type: "number" | "integer" | "string" | "grid" | "link" | "list";
  description: Prose;
  to: string;
  of?: Field[];
}

export interface CheckVerdict {
  /** Of records. */
  counts: Partial<Record<"holds" | "fails" | "unknown" | "skipped", number>>;
  /** The first few of each, as an id and a reason. */
  fails: [string, string][];
  unknown: [string, string][];
}

export interface Collection {
  id: string;
  fields: Field[];
  /** A result has a reading for each record. A stored column has no cases, and counts its outdated cells. */
  columns: { name: string; line: string; cases?: Cases<HeldReading[]>; outdated?: number }[];
  checks: { name: string; line: string; cases: Cases<CheckVerdict> }[];
  records: {
    id: string;
    fields?: Free;
    /** The field that holds its display name. */
    nameField?: string;
  }[];
}

export interface Palette {
  id: string;
  colors: { id: string; hex: string }[];
}

export interface Contract {
  id: string;
  summary: string;
  mechanism?: Free;
  decisions: { asks: string; answer?: string }[];
  values: { id: string; description: string }[];
  rows?: Free;
  tests: { title: string; body?: Free }[];
}

export interface Change {
  /** As `diff --json` has it. */
  subject: string;
  heading: string;
  kind: "added" | "removed" | "changed" | "newly false" | "renamed";
  isProse: boolean;
  /** A passage is, unless it is in a block of code. */
  isMarkdown: boolean;
  /** What a formula gives under the default answers. Under the reader's own, the number may not have moved. */
  isComputed: boolean;
  /** The answers under which it holds, or nothing for the defaults. */
  preset: string;
  /** An address, or the passage itself. */
  name: string;
  /** Of a record, each side is a group with only its `name`. */
  before: string;
  after: string;
}

/** What decides the numbers of a build. */
export interface Tuning {
  numbers: Quantity[];
  questions: Question[];
  collections: Collection[];
}

interface PageData extends Tuning {
  title: string;
  manifest?: Free;
  errors: { count: number; shown: { file: string; line: number; message: string }[] };
  /** Of `earlier`, only the ids and numbers that a Build reads are there. */
  since?: { revision: string; obstacle?: string; changes: Change[]; earlier?: Tuning };
  chapters: Chapter[];
  rules: Rule[];
  clocks?: Free;
  palettes: Palette[];
  direction?: Free;
  contracts: Contract[];
  /** Each has a `data:` address, or the reason why it has none. */
  pictures: { path: string; source?: string; failure?: string }[];
}

export const data = JSON.parse(document.getElementById("data")?.textContent ?? "") as PageData;

export function isGroup(value: Free | undefined): value is FreeGroup {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Empty for anything but a group. */
export function membersOf(value: Free | undefined): [string, Free][] {
  return isGroup(value) ? (Object.entries(value) as [string, Free][]) : [];
}

export function memberOf(value: Free | undefined, name: string): Free | undefined {
  return isGroup(value) && Object.hasOwn(value, name) ? value[name] : undefined;
}

/** A lone value counts as a list of one. */
export function itemsOf(value: Free | undefined): Free[] {
  if (Array.isArray(value)) return value;
  return value === undefined ? [] : [value];
}

export function textOf(value: Free | undefined): string {
  return typeof value === "string" ? value : "";
}
