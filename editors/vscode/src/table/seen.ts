// What the user saw when making a gesture. The server refuses one that would replace anything else.

import type { Column, Row, TableUpdate } from "../protocol";
import type { Seen } from "./protocol";

export function seenIn(columns: Column[], rows: Iterable<Row>): Seen {
  const textsOf = ({ cells }: Row) => Object.fromEntries(columns.map(({ name }, index) => [name, cells[index] ?? ""]));
  return Object.fromEntries(Array.from(rows, (row) => [row.cells[0], textsOf(row)]));
}

/**
 * The cells as the view's own actions left them. A quick typist makes the next gesture before the last one is drawn,
 * and its outcome then counts as seen.
 */
export class OwnOutcomes {
  private columns: Column[] = [];
  private readonly rows = new Map<string, Seen[string]>();

  /** To be told of every update, and whether it directly follows an action of the view. */
  note({ columns = this.columns, rows }: TableUpdate, isOwn: boolean): void {
    this.columns = columns;
    if (!isOwn && this.rows.size === 0) return;
    for (const [id, texts] of Object.entries(seenIn(columns, rows))) {
      const own = isOwn ? texts : this.rows.get(id);
      if (own)
        this.rows.set(id, Object.fromEntries(Object.entries(own).filter(([name, text]) => texts[name] === text)));
    }
  }

  addTo(seen: Seen): Seen {
    return Object.fromEntries(Object.entries(seen).map(([id, texts]) => [id, { ...texts, ...this.rows.get(id) }]));
  }
}
