// Builds the page from its data.

import { offerCards } from "./cards";
import { changesPart } from "./changelog";
import { readChapters } from "./chapters";
import { collectionsPart } from "./collections";
import { cover, errorsNotice } from "./cover";
import { directionPart } from "./direction";
import { element } from "./elements";
import { resolveLinks } from "./links";
import { clocksPart, contractsPart } from "./mechanisms";
import { contents, sidebar } from "./navigation";
import { answersPanel, questionsPart } from "./questions";
import { rulesPart } from "./rules";
import { numbersPart } from "./tuning";

const { sections, fantasy } = readChapters();
const opening = cover(fantasy);
const main = element("main", { id: "main", tabindex: "-1" }, [
  errorsNotice(),
  opening,
  sections,
  directionPart(),
  collectionsPart(),
  questionsPart(),
  numbersPart(),
  rulesPart(),
  clocksPart(),
  contractsPart(),
]);
document.body.append(main, offerCards());
resolveLinks();
opening.after(changesPart() ?? "");
opening.after(element("div", "on-paper front", answersPanel(), contents(main)));
main.before(element("a", { href: "#main", class: "skip" }, "Skip to the design"), sidebar(main));
