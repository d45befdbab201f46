// What has changed since the revision that the page was compared with.

import { type Change, data } from "./data";

const byName = new Map<string, Change[]>();
for (const change of data.since?.changes ?? []) byName.set(change.name, [...(byName.get(change.name) ?? []), change]);

export function changesTo(address: string): Change[] {
  return byName.get(address) ?? [];
}
