// Builds the page from its data.

import { offerCards } from "./cards";
import { changesPart } from "./changelog";
import { chapterSection, fantasy } from "./chapters";
import { collectionsPart } from "./collections";
import { cover, errorsNotice } from "./cover";
import { data } from "./data";
import { directionPart } from "./direction";
import { append, element } from "./elements";
import { resolveLinks } from "./links";
import { clocksPart, contractsPart } from "./mechanisms";
import { contents, offerHeadingLinks, sidebar } from "./navigation";
import { revealTargets } from "./places";
import { offerPrinting } from "./printing";
import { answersPanel, questionsPart } from "./questions";
import { rulesPart } from "./rules";
import { atLast, later, startSteps } from "./steps";
import { numbersPart } from "./tuning";
import { answersWarning } from "./warning";

const opening = cover(fantasy());
const main = element("main", { id: "main", tabindex: "-1" }, errorsNotice(), opening);

const [firstChapter, ...chapters] = data.chapters.map((chapter) => () => chapterSection(chapter));
append(main, firstChapter?.());
for (const part of [
  ...chapters,
  directionPart,
  collectionsPart,
  questionsPart,
  numbersPart,
  rulesPart,
  clocksPart,
  contractsPart,
])
  later(() => append(main, part()));
atLast(resolveLinks);
atLast(() => opening.after(changesPart() ?? ""));
atLast(() => offerHeadingLinks(main));
atLast(() => opening.after(element("div", "on-paper front", answersPanel(), answersWarning(), contents(main))));
atLast(revealTargets);

append(document.body, [
  element("a", { href: "#main", class: "skip" }, "Skip to the design"),
  sidebar(main),
  main,
  offerCards(),
]);
offerPrinting(main);
startSteps();
