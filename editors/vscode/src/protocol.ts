// Generated from server/lsp/requests.hpp and table_requests.hpp by `UPDATE_DOCS=1 build/unit-tests`. Do not edit.

import { NotificationType, type Position, RequestType, type WorkspaceEdit } from "vscode-languageclient";

export interface PackageStatus {
  /** The package's folder. */
  uri: string;
  /** Null once the folder is no longer a package. */
  verdict: "PASS" | "PASS WITH WARNINGS" | "FAIL" | null;
  errors: number;
  warnings: number;
}

export interface Resource {
  uri: string;
}

export interface Drafts {
  /** All that hold unsaved changes. */
  uris: string[];
}

export interface DocumentParams {
  textDocument: { uri: string };
}

export interface RenderedPage {
  html: string;
  /** What its sender should know, as sentences. */
  notes: string[];
}

export const statusNotification = new NotificationType<PackageStatus>("opengdd/status");
export const dataChangedNotification = new NotificationType<Resource>("opengdd/dataChanged");
export const draftsNotification = new NotificationType<Drafts>("opengdd/drafts");
export const packagesRequest = new RequestType<object, string[], void>("opengdd/packages");
export const citationsRequest = new RequestType<DocumentParams, Record<string, string> | null, void>("opengdd/citations");
export const pageRequest = new RequestType<DocumentParams, RenderedPage | null, void>("opengdd/page");
