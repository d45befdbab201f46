// Art direction (§9).

import { prose, swatch } from "./citations";
import { data, type Free, isGroup, itemsOf, memberOf, membersOf, type Palette, textOf } from "./data";
import { bullets, code, commas, type Content, element, type Fact, facts, note, part } from "./elements";
import { colors, directionGroups } from "./names";
import { free, freeMember, otherFacts, picture } from "./values";
import { titleOf } from "./words";

type Group = (typeof directionGroups)[number];

function entry(address: string, id: string, ...content: Content[]): HTMLElement {
  return element("article", { id: address, class: "entry" }, element("h4", "", titleOf(id)), content);
}

function paletteEntry(palette: Palette): HTMLElement {
  const address = `palette.${palette.id}`;
  const chips = palette.colors.map(({ id, hex }) =>
    element(
      "li",
      { id: id ? `${address}.${id}` : undefined },
      swatch(hex),
      element("strong", "", titleOf(id)),
      " ",
      code(hex),
    ),
  );
  return entry(address, palette.id, element("ul", "palette plain", chips));
}

/** A borrowing or an anti-reference, under its picture if it has one. */
function reference(written: Free): Content {
  if (!isGroup(written)) return free(written);
  const subject = textOf(written.from ?? written.not);
  const words = [prose(subject), written.what !== undefined && [": ", commas(itemsOf(written.what), free)]];
  if (typeof written.image !== "string") return words;
  const caption = element("figcaption", "", words, " ", note(textOf(written.license)));
  return element("figure", "", picture(written.image, subject), caption);
}

function references(list: Free | undefined): Content {
  const items = itemsOf(list).map(reference);
  return items.length > 1 ? bullets(items) : items;
}

function mood(written: Free): Content {
  return [
    element("p", "intent", freeMember(written, "intent")),
    facts([
      ["Palette", freeMember(written, "palette")],
      ["Borrows", references(memberOf(written, "borrows"))],
      ["Avoids", references(memberOf(written, "anti"))],
    ]),
  ];
}

function contrastSamples(written: Free): Content {
  const hexOf = (cited: Free | undefined) => colors.get(textOf(cited).replaceAll("`", ""))?.hex ?? "";
  return itemsOf(memberOf(written, "colors")).map((color) => {
    const sample = element("span", "sample", "Aa");
    sample.style.color = hexOf(color);
    sample.style.backgroundColor = hexOf(memberOf(written, "against"));
    return sample;
  });
}

/** A promise about what is on the screen. `rows` say what it promises. */
function promise(written: Free, ...rows: Fact[]): Content {
  return facts([["Where", freeMember(written, "where")], ["While", freeMember(written, "while")], ...rows]);
}

const sentence = (written: Free) => element("div", "", reference(written));

const groups: Record<Group, [string, (written: Free) => Content]> = {
  pillars: ["Pillars", sentence],
  mood: ["Moods", mood],
  must_keep: ["Must keep", sentence],
  anti: ["Must avoid", sentence],
  colors: [
    "Promised colors",
    (written) =>
      promise(written, ["Color", freeMember(written, "is")], ["Within", [freeMember(written, "within"), " ΔE"]]),
  ],
  contrast: [
    "Promised contrast",
    (written) =>
      promise(
        written,
        ["Colors", [freeMember(written, "colors"), " against ", freeMember(written, "against")]],
        ["At least", [freeMember(written, "at_least"), " : 1 ", contrastSamples(written)]],
      ),
  ],
  timing: ["Promised timing", (written) => promise(written, ["Lasts", freeMember(written, "key")])],
};

function section(id: string, title: string, content: Content[]): Content {
  return content.length > 0 && element("section", "", element("h3", { id: `direction/${id}` }, title), content);
}

function groupSection(group: Group): Content {
  const [title, show] = groups[group];
  const members = membersOf(memberOf(data.direction, group));
  return section(
    group,
    title,
    members.map(([id, written]) => entry(`${group}.${id}`, id, show(written))),
  );
}

export function directionPart(): Content {
  const viewing = facts(otherFacts(memberOf(data.direction, "viewing")));
  const sections = [
    section("palettes", "Palettes", data.palettes.map(paletteEntry)),
    ...directionGroups.map(groupSection),
    section("viewing", "How it is judged", viewing ? [viewing] : []),
  ];
  return sections.some(Boolean) && part("direction", "Art direction", false, sections);
}
