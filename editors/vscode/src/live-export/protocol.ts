import { RequestType, type TextDocumentIdentifier } from "vscode-languageclient";

/** What one build decides, as it was typed: answers by question, and numbers by key. */
export interface Choices {
  answers: Record<string, string>;
  numbers: Record<string, string>;
}

export interface Question {
  id: string;
  prompt: string;
  /** None for a question that takes a number. */
  options: { id: string; label: string }[];
  default: string;
}

/** An open number that no build can do without. */
export interface UnguessedNumber {
  key: string;
  /** In words. */
  range: string | null;
}

export interface ExportParams extends Partial<Choices> {
  textDocument: TextDocumentIdentifier;
  /** The file to be written, whose ending gives the language. Without it, there is no `text`. */
  target?: string;
}

export interface ExportResult {
  /** The package's folder. */
  package: string;
  questions: Question[];
  unguessed: UnguessedNumber[];
  /** False while a file does not parse, when those two lists may be incomplete. */
  isReadable: boolean;
  /** Why the target must never be written. */
  refusal: string | null;
  /** Why there is no text for now. */
  problems: string[];
  text: string | null;
}

export const exportRequest = new RequestType<ExportParams, ExportResult | null, void>("opengdd/export");
