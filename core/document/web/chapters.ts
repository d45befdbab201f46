import { markBlock } from "./changes";
import { prose } from "./citations";
import { type Chapter, data, type FreeGroup, memberOf, membersOf, type Tag } from "./data";
import { append, type Content, element } from "./elements";
import { addTarget } from "./links";
import { type Branch, drawCheckbox, inline, plainText, readMarkdown, splitFrontMatter, type Token } from "./markdown";
import { answerSwitch } from "./questions";
import { scroller } from "./table";
import { testSteps } from "./tests";
import { titleOf, wordsOf } from "./words";

/** The cover has the only h1. */
const headingTags = ["h2", "h3", "h4", "h5", "h6"] as const;
const containerTags = ["ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td", "p"] as const;

const modes = new Set(
  membersOf(data.clocks).flatMap(([, clock]) =>
    membersOf(memberOf(clock, "modes")).map(([mode]) => mode.toLowerCase()),
  ),
);

function lineOf(token: Token): number {
  return token.map?.[0] ?? -1;
}

function isFence(branch: Branch | undefined, language: string): boolean {
  return branch?.token.type === "fence" && branch.token.info.trim().toLowerCase().split(/\s/)[0] === language;
}

function passage(tag: Tag): HTMLElement {
  const question = tag.kind === "personalization" ? data.questions.find(({ id }) => id === tag.id) : undefined;
  const label = {
    delegated: "Delegated to the builder",
    personalization: "Personalized",
    ruleset: `Ruleset · ${wordsOf(tag.id)}${tag.isInitial ? " · play starts here" : ""}`,
  }[tag.kind];
  return element("div", `passage ${tag.kind}`, element("div", "tag", label), question && answerSwitch(question));
}

/** Takes the time modes, as in `[NIGHT]`, and an `{#id}` out of a heading's words. */
function takeMarks(heading: Branch): { modes: string[]; ids: string[] } {
  const marks = { modes: [] as string[], ids: [] as string[] };
  for (const { token } of heading.children[0]?.children ?? []) {
    if (token.type !== "text") continue;
    token.content = token.content.replace(/\[([\w-]+)\]|\{:? *#([\w-]+)\}/g, (mark, mode?: string, id?: string) => {
      if (id) marks.ids.push(id);
      else if (mode && modes.has(mode.toLowerCase())) marks.modes.push(mode);
      else return mark;
      return "";
    });
  }
  return marks;
}

class ChapterWriter {
  private readonly tags: Map<number, Tag>;
  private readonly tests: Map<number, FreeGroup>;
  private readonly changes = new Map<number, number[]>();

  constructor(private readonly chapter: Chapter) {
    this.tags = new Map(chapter.tags.map((tag) => [tag.line, tag]));
    this.tests = new Map(chapter.tests.map(({ line, body }) => [line, body]));
    for (const [line, index] of chapter.changes) this.changes.set(line, [...(this.changes.get(line) ?? []), index]);
  }

  blocks(branches: Branch[]): Content[] {
    const testUnder = (index: number) => {
      const heading = branches[index];
      return heading && isFence(branches[index + 1], "test") ? this.tests.get(lineOf(heading.token)) : undefined;
    };
    return branches.map((branch, index) => {
      const body = testUnder(index);
      if (!body) return !testUnder(index - 1) && this.block(branch);
      const test = element("article", "test", this.heading(branch), testSteps(body));
      return this.marked(test, [lineOf(branch.token), branches[index + 1]?.token.map?.[1] ?? 0]);
    });
  }

  private block(branch: Branch): Content {
    const { token } = branch;
    switch (token.type) {
      case "inline":
        return inline(branch, this.chapter);
      case "heading_open":
        return this.marked(this.heading(branch), token.map);
      case "blockquote_open":
        return this.quote(branch.children);
      case "list_item_open":
        drawCheckbox(branch);
        return this.container(branch);
      case "hr":
        return element("hr", "");
      case "fence":
      case "code_block":
        return this.marked(element("pre", { tabindex: "0" }, element("code", "", token.content)), token.map);
      default:
        return this.container(branch);
    }
  }

  private container({ token, children }: Branch): Content {
    const tag = containerTags.find((each) => each === token.tag);
    if (!tag) return this.blocks(children);
    const made = element(tag, { start: token.attrGet("start") ?? undefined }, this.blocks(children));
    if (token.hidden) made.className = "tight";
    const alignment = token.attrGet("style")?.split(":")[1];
    if (alignment) made.style.textAlign = alignment;
    if (tag === "table") return scroller(made, "Table");
    return tag === "p" || tag === "tr" ? this.marked(made, token.map) : made;
  }

  private heading(branch: Branch): HTMLElement {
    const spellings = [plainText(branch), branch.children[0]?.token.content ?? ""];
    const marks = takeMarks(branch);
    const pills = marks.modes.map((mode) => [" ", element("span", "mode", wordsOf(mode.toLowerCase()))]);
    const tag = headingTags[Number(branch.token.tag.slice(1)) - 1] ?? "h6";
    const heading = element(tag, "", this.blocks(branch.children), pills);
    addTarget(heading, this.chapter.path, ...spellings, plainText(branch), ...marks.ids);
    return heading;
  }

  /** §2: a tag covers the rest of its quote, or up to the next tag of its sort. */
  private quote(children: Branch[]): HTMLElement {
    const quote = element("blockquote", "");
    const open: { isRuleset: boolean; holder: HTMLElement }[] = [];
    for (const child of children) {
      const tag = child.token.type === "hr" ? this.tags.get(lineOf(child.token)) : undefined;
      const isRuleset = tag?.kind === "ruleset";
      const ended = tag ? open.findIndex((each) => each.isRuleset === isRuleset) : -1;
      if (ended >= 0) open.splice(ended);
      const holder = tag && passage(tag);
      append(open.at(-1)?.holder ?? quote, holder ?? this.block(child));
      if (holder) open.push({ isRuleset, holder });
    }
    if (quote.firstElementChild?.classList.contains("passage")) quote.className = "tagged";
    return quote;
  }

  private marked(block: HTMLElement, lines: [number, number] | null): HTMLElement {
    const [first, end] = this.changes.size > 0 && lines ? lines : [0, 0];
    for (let line = first; line < end; line++)
      for (const index of this.changes.get(line) ?? []) markBlock(block, index);
    return block;
  }
}

function chapterSection(chapter: Chapter, branches: Branch[], properties: string[]): HTMLElement {
  const section = element("section", "part", new ChapterWriter(chapter).blocks(branches));
  const fileTitle = titleOf(chapter.path.replace(/^\d+-|\.md$/g, ""));
  if (!section.querySelector("h2")) section.prepend(element("h2", "", fileTitle));
  const heading = section.querySelector("h2") ?? section;
  // The cover has already said the game's name.
  if (heading.textContent.trim().toLowerCase() === data.title.toLowerCase()) heading.textContent = fileTitle;
  addTarget(heading, chapter.path, "");
  if (properties.length > 0) heading.after(element("p", "note", prose(properties.join(" · "))));
  return section;
}

/** The chapters, and the fantasy that was taken out of the overview for the cover. */
export function readChapters(): { sections: HTMLElement[]; fantasy: string } {
  let fantasy = "";
  const sections = data.chapters.flatMap((chapter) => {
    const { properties, body } = splitFrontMatter(chapter.markdown.replace(/^\uFEFF/, ""));
    const branches = readMarkdown(body);
    const index = chapter.path === "01-overview.md" ? branches.findIndex((branch) => isFence(branch, "fantasy")) : -1;
    if (index < 0) return [chapterSection(chapter, branches, properties)];
    fantasy = branches.splice(index, 1)[0]?.token.content ?? "";
    const hasOnlyTitle = branches.length === index && index <= 1 && branches.every(({ token }) => token.tag === "h1");
    return hasOnlyTitle ? [] : [chapterSection(chapter, branches, properties)];
  });
  return { sections, fantasy };
}
