import type { Balance, FigureQuery } from "../src/balance-protocol";
import type { BalancePlot, EvalResult } from "../src/protocol";
import { element, setChildren } from "./elements";
import { type FigureActions, FigureRow } from "./figure-row";

function plotRow({ line, svg }: BalancePlot): HTMLElement {
  // The server's writer escapes the package's text, and the page's policy would let none of it run.
  const picture = new DOMParser().parseFromString(svg, "image/svg+xml").documentElement;
  return element("li", "plot", element("code", "summary", line), picture);
}

function headingCell(scope: "row" | "col", text: string): HTMLElement {
  const cell = element("th", "", text);
  cell.scope = scope;
  return cell;
}

/** A column for each option of each question, with the other answers as they are. */
function presetsTable({ figures, presets }: Balance): HTMLElement {
  const row = (title: string, cells: HTMLElement[]) => element("tr", "", headingCell("row", title), ...cells);
  const headings = presets.map(({ question, option, label, isChosen }) => {
    const cell = headingCell("col", label || option);
    cell.title = `${question}=${option}`;
    cell.ariaCurrent = String(isChosen);
    return cell;
  });
  const figureRows = figures.map(({ name }, index) =>
    row(
      name,
      presets.map((preset) => element("td", "", preset.figures[index]?.text ?? "")),
    ),
  );
  const verdicts = presets.map(({ failing }) =>
    failing.length > 0 ? element("td", "fails", `✗ ${failing.join(", ")}`) : element("td", "holds", "✓"),
  );
  return element("table", "", row("", headings), ...figureRows, row("Rules and checks", verdicts));
}

/** What the numbers lead to: figures, presets and plots. It stays in sight while the sliders scroll. */
export class Results {
  private readonly figureList = element("ul", "");
  private readonly presetList = element("ul", "");
  private readonly plotList = element("ul", "");
  readonly element = element("details", "results", element("summary", "", "Results"));
  private figures = new Map<string, FigureRow>();

  constructor(private readonly actions: FigureActions) {
    const sections = { Figures: this.figureList, Plots: this.plotList, Presets: this.presetList };
    const parts = Object.entries(sections).flatMap(([name, list]) => [element("h2", "", name), list]);
    this.element.append(element("div", "", ...parts));
    this.element.open = this.element.hidden = true;
  }

  draw(balance: Balance): void {
    const { figures, presets, plots = [] } = balance;
    const rows = figures.map((figure) => {
      const row = this.figures.get(figure.name) ?? new FigureRow(figure, this.actions);
      row.draw(figure);
      return [figure.name, row] as const;
    });
    this.figures = new Map(rows);
    setChildren(
      this.figureList,
      rows.map(([, row]) => row.element),
    );
    this.plotList.replaceChildren(...plots.map(plotRow));
    this.presetList.replaceChildren(...(presets.length > 0 ? [element("li", "presets", presetsTable(balance))] : []));
    this.element.hidden = figures.length + plots.length === 0;
  }

  /** For after a change of the files or the answers. */
  refreshInfluences(): void {
    for (const row of this.figures.values()) row.askForInfluences();
  }

  receive(query: FigureQuery, result: EvalResult): void {
    this.figures.get(query.figure)?.receive(query, result);
  }
}
