// A change to a text, recorded with enough whole lines around it to be found again after other changes.

export interface Patch {
  before: string;
  after: string;
}

function onlyPlaceOf(part: string, text: string): number | undefined {
  const place = text.indexOf(part);
  return place >= 0 && place === text.lastIndexOf(part) ? place : undefined;
}

/** The patch that puts `replacement` between two offsets of `text`, and the text that results. */
export function patchFor(text: string, start: number, end: number, replacement: string): [Patch, string] {
  const changed = text.slice(0, start) + replacement + text.slice(end);
  for (let margin = 0; ; margin = 2 * margin + 16) {
    const from = text.slice(0, Math.max(start - margin, 0)).lastIndexOf("\n") + 1;
    const to = text.indexOf("\n", end + margin) + 1 || text.length;
    const before = text.slice(from, to);
    const after = text.slice(from, start) + replacement + text.slice(end, to);
    if (onlyPlaceOf(before, text) !== undefined && onlyPlaceOf(after, changed) !== undefined)
      return [{ before, after }, changed];
  }
}

/** The text with each patch applied in turn, or nothing if one of them has no single place in it. */
export function applyPatches(text: string, patches: Patch[]): string | undefined {
  for (const { before, after } of patches) {
    const place = onlyPlaceOf(before, text);
    if (place === undefined) return undefined;
    text = text.slice(0, place) + after + text.slice(place + before.length);
  }
  return text;
}

export function inverseOf(patches: Patch[]): Patch[] {
  return patches.map(({ before, after }) => ({ before: after, after: before })).reverse();
}
