// Two number columns, plotted against each other.

import { element } from "../elements";
import { select } from "./controls";
import { extentOf, idOf, isNumeric, numberIn, type Rows, textInForce } from "./rows";

const margin = { left: 56, right: 24, top: 12, bottom: 24 };

function shape(tag: string, attributes: Record<string, string | number>, ...children: (Node | string)[]): SVGElement {
  const created = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, String(value));
  created.append(...children);
  return created;
}

/** A few round numbers that span `numbers`, and where a number lies between the pixels `from` and `to`. */
function axisFor(numbers: number[], from: number, to: number): { ticks: number[]; place(number: number): number } {
  const [least, greatest] = extentOf(numbers);
  const rough = (greatest - least || Math.abs(greatest) || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  const count = Math.max(Math.ceil(greatest / step) - first, 1);
  return {
    ticks: Array.from({ length: count + 1 }, (_, index) => Number(((first + index) * step).toPrecision(12))),
    place: (number) => from + ((number / step - first) / count) * (to - from),
  };
}

export class Plot {
  private readonly across = select("Across", []);
  private readonly up = select("Up", []);
  private readonly picture = shape("svg", { role: "img" });
  private readonly caption = element("span", "faint");
  private readonly controls = element("div", "controls", this.up, "against", this.across, this.caption);
  readonly element = Object.assign(element("section", "plot", this.controls, this.picture), { hidden: true });
  private points = new Map<string, SVGElement>();
  private marked: string[] = [];

  constructor(
    private readonly rows: Rows,
    private readonly onPick: (row: string, column: string) => void,
  ) {
    this.controls.addEventListener("change", () => this.draw());
    new ResizeObserver(() => this.draw()).observe(this.element);
  }

  /** Starts with these columns, as far as they hold numbers. */
  open(columns: string[]): void {
    this.element.hidden = false;
    const wanted = columns.filter((name) => this.numberColumns().includes(name));
    this.offerColumns(wanted.length > 1 ? wanted[0] : this.across.value, wanted.at(-1) ?? this.up.value);
    this.draw();
  }

  draw(): void {
    if (this.element.hidden) return;
    this.offerColumns(this.across.value, this.up.value);
    const [xName, yName] = [this.across.value, this.up.value];
    const [xIndex = -1, yIndex = -1] = [xName, yName].map((name) =>
      this.rows.columns.findIndex((c) => c.name === name),
    );
    const points = this.rows.shown.flatMap((row) => {
      const [x, y] = [xIndex, yIndex].map((index) => numberIn(textInForce(row, index)));
      return x === undefined || y === undefined ? [] : [{ id: idOf(row), x, y }];
    });
    this.caption.textContent = `${points.length} of ${this.rows.shown.length} rows have both.`;
    this.picture.ariaLabel = `${yName} against ${xName}`;
    this.picture.replaceChildren();
    if (points.length === 0) return;

    const { clientWidth: width, clientHeight: height } = this.picture;
    const [left, right, top, bottom] = [margin.left, width - margin.right, margin.top, height - margin.bottom];
    const xs = axisFor(
      points.map(({ x }) => x),
      left,
      right,
    );
    const ys = axisFor(
      points.map(({ y }) => y),
      bottom,
      top,
    );
    for (const tick of xs.ticks) {
      const x = xs.place(tick);
      const label = shape("text", { x, y: bottom + 16, "text-anchor": "middle" }, String(tick));
      this.picture.append(shape("line", { x1: x, x2: x, y1: top, y2: bottom }), label);
    }
    for (const tick of ys.ticks) {
      const y = ys.place(tick);
      const label = shape("text", { x: left - 8, y: y + 4, "text-anchor": "end" }, String(tick));
      this.picture.append(shape("line", { x1: left, x2: right, y1: y, y2: y }), label);
    }
    this.points = new Map();
    for (const { id, x, y } of points) {
      const title = shape("title", {}, `${id}: ${xName} ${x}, ${yName} ${y}`);
      const point = shape("circle", { cx: xs.place(x), cy: ys.place(y), r: 4 }, title);
      point.addEventListener("click", () => this.onPick(id, yName));
      this.points.set(id, point);
      this.picture.append(point);
    }
    this.mark(this.marked);
  }

  mark(rows: string[]): void {
    for (const id of this.marked) this.points.get(id)?.classList.remove("marked");
    for (const id of rows) this.points.get(id)?.classList.add("marked");
    this.marked = rows;
  }

  private numberColumns(): string[] {
    return this.rows.columns.filter(isNumeric).map(({ name }) => name);
  }

  private offerColumns(across: string | undefined, up: string): void {
    const names = this.numberColumns();
    const offer = (list: HTMLSelectElement, chosen: string | undefined, rival: string | undefined) => {
      const isSame = [...list.options].map(({ value }) => value).join("\n") === names.join("\n");
      if (!isSame) list.replaceChildren(...names.map((name) => new Option(name, name)));
      list.value = names.find((name) => name === chosen) ?? names.find((name) => name !== rival) ?? names[0] ?? "";
    };
    offer(this.across, across, up);
    offer(this.up, up, this.across.value);
  }
}
