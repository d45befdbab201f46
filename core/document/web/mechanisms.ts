// Clocks and contracts.

import { cite } from "./citations";
import { type Contract, data, type Free, itemsOf, memberOf, membersOf, textOf } from "./data";
import { bullets, commas, type Content, element, facts, note, part } from "./elements";
import { sectionLink } from "./links";
import { type Column, table } from "./table";
import { testSteps } from "./tests";
import { free } from "./values";
import { countOf, titleOf } from "./words";

export function clocksPart(): Content {
  const clocks = membersOf(data.clocks);
  if (clocks.length === 0) return false;
  const modes = new Set(clocks.flatMap(([, clock]) => membersOf(memberOf(clock, "modes")).map(([mode]) => mode)));
  const columns: Column<[string, Free]>[] = [
    { title: "Clock", cell: ([id]) => titleOf(id) },
    { title: "Counts", cell: ([, clock]) => textOf(memberOf(clock, "unit")) },
    { title: "Advances", cell: ([, clock]) => commas(itemsOf(memberOf(clock, "advances")).map(textOf), cite) },
    ...[...modes].map((mode) => ({
      title: titleOf(mode),
      cell: ([, clock]: [string, Free]) => textOf(memberOf(memberOf(clock, "modes"), mode)),
    })),
  ];
  const shown = table("Clocks", columns, clocks, ([id]) => ({ id: `clocks.${id}` }));
  return part("clocks", "Clocks", "What each clock does in each mode of play.", shown);
}

function rowsTable([name, written]: [string, Free]): Content {
  const rows = itemsOf(written);
  const fields = new Set(rows.flatMap((row) => membersOf(row).map(([field]) => field)));
  const columns = [...fields].map((field) => ({
    title: titleOf(field),
    cell: (row: Free) => sectionLink(textOf(memberOf(row, field))) ?? free(memberOf(row, field) ?? ""),
  }));
  return fields.size > 0 && [element("h4", "", titleOf(name)), table(titleOf(name), columns, rows)];
}

/** A contract's own text is long, and the same in every design that adopts it. */
function smallPrint(title: string, content: Content): HTMLElement {
  return element("details", "small-print", element("summary", "", title), content);
}

function contractSection(contract: Contract): HTMLElement {
  const address = `contracts.${contract.id}`;
  const tests = contract.tests.map(({ title, body }) =>
    element("article", "test", element("h4", "", title), testSteps(body)),
  );
  const mechanism = bullets(itemsOf(contract.mechanism).map((sentence) => free(sentence)));
  return element(
    "section",
    "",
    element("h3", { id: address }, titleOf(contract.id)),
    element("p", "", contract.summary),
    facts(
      contract.decisions.map(({ asks, answer }) => [asks, answer ?? "Not answered yet."]),
      "decisions",
    ),
    facts(
      contract.values.map(({ id, description }) => [titleOf(id), [cite(`${address}.${id}`), " ", note(description)]]),
    ),
    membersOf(contract.rows).map(rowsTable),
    mechanism && smallPrint("The mechanism in full", mechanism),
    tests.length > 0 && smallPrint(`Its ${countOf(tests.length, "test")}`, tests),
  );
}

export function contractsPart(): Content {
  const introduction = "Ready-made mechanisms, with the choices that this design makes in them.";
  return data.contracts.length > 0 && part("contracts", "Contracts", introduction, data.contracts.map(contractSection));
}
