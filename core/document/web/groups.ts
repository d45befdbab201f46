/** In the order in which the keys first appear. Safari 16 has no Map.groupBy. */
export function groupedBy<Item>(keyOf: (item: Item) => string, items: Item[]): Map<string, Item[]> {
  const groups = new Map<string, Item[]>();
  for (const item of items) {
    const group = groups.get(keyOf(item));
    if (group) group.push(item);
    else groups.set(keyOf(item), [item]);
  }
  return groups;
}
