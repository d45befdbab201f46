// What the server adds to the Language Server Protocol.

import { NotificationType, RequestType, type TextDocumentIdentifier } from "vscode-languageclient";

export interface PackageStatus {
  /** The package's folder. */
  uri: string;
  /** Null once the folder is no longer a package. */
  verdict: "PASS" | "PASS WITH WARNINGS" | "FAIL" | null;
  errors: number;
  warnings: number;
}

/** Sent whenever it changes, to a client that declares `experimental.opengddStatus`. */
export const statusNotification = new NotificationType<PackageStatus>("opengdd/status");

/** Sent after any change of a package's files or findings, to a client that declares `experimental.opengddDataChanged`. */
export const dataChangedNotification = new NotificationType<{ uri: string }>("opengdd/dataChanged");

/** All the documents that hold unsaved changes. */
export const draftsNotification = new NotificationType<{ uris: string[] }>("opengdd/drafts");

/** The folder of each package. */
export const packagesRequest = new RequestType<object, string[], void>("opengdd/packages");

/** From each address that a chapter cites to the label of its value, such as `12`, or `≈3` for a guess. */
export type CitationLabels = Record<string, string>;

export const citationsRequest = new RequestType<{ textDocument: TextDocumentIdentifier }, CitationLabels | null, void>(
  "opengdd/citations",
);

export interface RenderedPage {
  html: string;
  /** What its sender should know, as sentences. */
  notes: string[];
}

/** The page of the package that holds a file. */
export const pageRequest = new RequestType<{ textDocument: TextDocumentIdentifier }, RenderedPage | null, void>(
  "opengdd/page",
);
