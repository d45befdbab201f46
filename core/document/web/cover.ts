// What opens the page: its errors, the fantasy, and the key to its marks.

import { type Standing, standingOf, swatches } from "./citations";
import { data, memberOf, textOf } from "./data";
import { bullets, type Content, element, type Fact, facts, fill, separated, withCode } from "./elements";
import { followAnswers, readingOf } from "./numbers";
import { standingWords } from "./tuning";
import { capitalized, countOf, languageOf, rounded } from "./words";

export function errorsNotice(): Content {
  const { count, shown } = data.errors;
  if (count === 0) return false;
  const items = shown.map(({ file, line, message }): Content => [
    element("strong", "", line > 0 ? `${file}, line ${line}` : file),
    ": ",
    withCode(message),
  ]);
  if (count > shown.length) items.push(`And ${count - shown.length} more.`);
  const summary = `This design has ${countOf(count, "error")}, so parts of this page may be missing or wrong.`;
  return element("details", "errors", element("summary", "", summary), bullets(items));
}

/** §1a */
function fantasyWords(fantasy: string): Content {
  const sentences: string[] = [];
  const labelled: Fact[] = [];
  for (const line of fantasy.split("\n")) {
    const [, label, entries = ""] = /^\s*(feel|not|anti-references):(.*)/i.exec(line) ?? [];
    if (!label) sentences.push(line);
    else labelled.push([label.toLowerCase() === "feel" ? "Feel" : "Not", entries.trim().replace(/\.$/, "")]);
  }
  return [element("p", { class: "fantasy", dir: "auto" }, sentences.join(" ").trim()), facts(labelled, "feel")];
}

function byline(): Content {
  const { manifest } = data;
  const target = memberOf(manifest, "target");
  const designer = textOf(memberOf(memberOf(manifest, "designer"), "name"));
  const minutes = memberOf(target, "session_minutes");
  const version = textOf(memberOf(manifest, "version"));
  const audience = textOf(memberOf(target, "audience"));
  const parts = [
    designer && `By ${designer}`,
    version && `Version ${version}`,
    typeof minutes === "number" && element("span", "whole", `${rounded(minutes)} minutes a sitting`),
    audience && `Audience: ${audience}`,
  ];
  return element("p", "byline", separated(parts.filter(Boolean), " · "));
}

/** Only the marks that this design has, and none if all its numbers are decided. */
function keyItems(): Content {
  const present = new Set(data.numbers.map((quantity) => standingOf(quantity, readingOf(quantity.address))));
  const standings = (["decided", "ranged", "guess", "open", "answered"] satisfies Standing[]).filter((each) =>
    present.has(each),
  );
  const items = standings.map((each) => {
    const sample = element("span", `number ${each}`, each === "open" ? "…" : "12");
    return element("li", "", element("span", "sign", sample), " ", standingWords[each]);
  });
  const hint = element("li", "on-screen", "Point at a number, or tap it, to learn more.");
  return [standings.length > 1 && items, hint];
}

export function cover(fantasy: string): HTMLElement {
  const genre = textOf(memberOf(memberOf(data.manifest, "target"), "genre"));
  const key = element("ul", { class: "key plain", "aria-label": "How to read the numbers" });
  followAnswers(() => fill(key, keyItems()));
  const [palette] = data.palettes;
  return element(
    "header",
    { id: "cover", lang: languageOf(fantasy) },
    element("p", "genre", capitalized(genre) || "Game design"),
    element("h1", { dir: "auto" }, data.title),
    palette && swatches(palette),
    fantasyWords(fantasy),
    byline(),
    data.numbers.length > 0 && key,
  );
}
