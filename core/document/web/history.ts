// A page in a preview or a sandboxed frame may not change its address, and must work all the same.

function attempt(change: () => void): void {
  try {
    change();
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}

export function replaceAddress(address: URL): void {
  attempt(() => history.replaceState(null, "", address));
}

/** Call before scrolling, so that Back returns to where the reader is now. */
export function pushPlace(id: string): void {
  attempt(() => history.pushState(null, "", `#${id}`));
}
