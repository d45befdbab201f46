// The filter box. The server reads what is typed there, as it reads `table --where`.

import { element, sentence } from "../elements";
import { call, savedState, saveState } from "./extension";

export class Filter {
  readonly box = Object.assign(element("input", "filter"), {
    type: "search",
    ariaLabel: "Filter",
    placeholder: "Filter: eel kind=food price>10",
    value: savedState().filter ?? "",
  });
  /** Why the text cannot be read. No row is hidden meanwhile. */
  readonly reason = Object.assign(element("p", "refusal"), { role: "alert" });
  /** The ids of the rows to show. Missing when all are. */
  kept: ReadonlySet<string> | undefined = this.text === "" ? undefined : new Set();
  private isAsking = false;

  constructor(private readonly onApplied: () => void) {
    this.box.addEventListener("input", () => void this.apply());
  }

  private get text(): string {
    return this.box.value.trim();
  }

  clear(): void {
    this.box.value = "";
    void this.apply();
  }

  /** Without a text, it takes effect before it returns. */
  async apply(): Promise<void> {
    const { text } = this;
    saveState({ filter: this.box.value });
    if (text === "") {
      this.show(undefined);
    } else if (!this.isAsking) {
      // One question at a time, so that typing does not queue up a search of a large table for each key.
      this.isAsking = true;
      const answer = await call("filter", text).catch((error: unknown) => error as Error);
      this.isAsking = false;
      if (this.text === text) this.show(answer);
      else if (this.text !== "") await this.apply();
    }
  }

  private show(answer: string[] | Error | undefined): void {
    this.kept = Array.isArray(answer) ? new Set(answer) : undefined;
    this.reason.replaceChildren(...(answer instanceof Error ? sentence(answer.message) : []));
    this.onApplied();
  }
}
