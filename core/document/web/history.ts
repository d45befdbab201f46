/** A page in a preview or a sandboxed frame may not change its address, and must work all the same. */
export function changeAddress(method: "pushState" | "replaceState", address: URL | string): void {
  try {
    history[method](null, "", address);
  } catch (error) {
    if (!(error instanceof DOMException)) throw error;
  }
}
