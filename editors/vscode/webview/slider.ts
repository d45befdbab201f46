import type { Draft } from "./editing-keys";
import { element } from "./elements";
import { nearestStop, type Scale, stopForKey } from "./stops";

export interface SliderActions {
  try(value: number): void;
  write(value: number): void;
  /** The tried values are given up. */
  cancel(): void;
}

/** A drag or a held key only tries values. Letting go writes one, so that one Undo takes the whole move back. */
export class Slider implements Draft {
  readonly input = element("input", "");
  private value: number | null = null;
  private tried: number | undefined;
  /** The browser goes on with a cancelled drag until the button is let go. */
  private pointer: "up" | "down" | "cancelled" = "up";

  constructor(
    key: string,
    private scale: Scale,
    private readonly actions: SliderActions,
  ) {
    const { input } = this;
    input.type = "range";
    input.step = "any";
    input.ariaLabel = key;

    input.addEventListener("pointerdown", () => (this.pointer = "down"));
    input.addEventListener("input", () => {
      if (this.pointer === "cancelled") this.place(this.value);
      else this.try(nearestStop(this.scale, input.valueAsNumber));
    });
    // A drag that ends where it began sends no `change`.
    for (const end of ["change", "pointerup", "blur"]) {
      input.addEventListener(end, () => {
        this.pointer = "up";
        this.commit();
      });
    }
    input.addEventListener("keydown", (event) => this.moveByKey(event));
    input.addEventListener("keyup", () => {
      if (this.pointer === "up") this.commit();
    });
  }

  get isMoving(): boolean {
    return this.tried !== undefined;
  }

  show(value: number | null, scale: Scale): void {
    this.value = value;
    this.scale = scale;
    this.input.min = String(scale.low);
    this.input.max = String(scale.high);
    this.place(value);
  }

  commit(): void {
    const { tried } = this;
    this.tried = undefined;
    if (tried !== undefined) this.actions.write(tried);
  }

  cancel(): boolean {
    if (!this.isMoving) return false;
    this.tried = undefined;
    if (this.pointer === "down") this.pointer = "cancelled";
    this.actions.cancel();
    return true;
  }

  private moveByKey(event: KeyboardEvent): void {
    const stop = stopForKey(this.scale, this.input.valueAsNumber, event.key);
    if (stop === undefined) return;
    event.preventDefault();
    // With these it is a shortcut of VS Code's, such as Ctrl+Page Down for the next tab.
    if (!event.ctrlKey && !event.metaKey && !event.altKey) this.try(stop);
  }

  private try(value: number): void {
    this.place(value);
    if (value === this.tried) return;
    this.tried = value;
    this.actions.try(value);
  }

  private place(value: number | null): void {
    this.input.value = String(value ?? this.scale.low);
    this.input.ariaValueText = String(value ?? "no guess");
  }
}
