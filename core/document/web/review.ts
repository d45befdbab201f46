export function markBlock(block: HTMLElement, index: number): void {
  block.classList.add("changed");
  block.dataset.change = String(index);
}
