import { markBlock } from "./changes";
import { prose } from "./citations";
import { type Chapter, data, type Formula, type FreeGroup, memberOf, membersOf, type Tag } from "./data";
import { append, code, type Content, element } from "./elements";
import { Footnotes } from "./footnotes";
import { formulasFence } from "./formulas";
import { headingTagFor, Html, type Part, withHtml } from "./html";
import { addTarget } from "./links";
import { inlineParts, mathematics, plainText } from "./markdown";
import { answerSwitch } from "./questions";
import { withCheckbox } from "./sentences";
import { type Branch, readChapter, type Token } from "./syntax";
import { scroller } from "./table";
import { testSteps } from "./tests";
import { languageOf, titleOf, wordsOf } from "./words";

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

/** Takes the `[!NOTE]` out of a quote that is one of GitHub's alerts, and gives its word. */
function takeAlert(quote: Branch): string | undefined {
  const text = quote.children[0]?.token.tag === "p" ? quote.children[0].children[0] : undefined;
  const word = /^\[!(note|tip|important|warning|caution)\] *(\n|$)/i.exec(text?.token.content ?? "")?.[1];
  if (!word || !text) return undefined;
  text.children.splice(0, 2);
  if (text.children.length === 0) quote.children.shift();
  return word.toLowerCase();
}

class ChapterWriter {
  readonly footnotes: Footnotes;
  private readonly tags: Map<number, Tag>;
  private readonly tests: Map<number, FreeGroup>;
  private readonly formulas: Map<number, Formula>;
  private readonly changes = new Map<number, number[]>();

  constructor(readonly chapter: Chapter) {
    this.footnotes = new Footnotes(chapter);
    this.formulas = new Map(chapter.formulas.map((formula) => [formula.lines[0], formula]));
    this.tags = new Map(chapter.tags.map((tag) => [tag.line, tag]));
    this.tests = new Map(chapter.tests.map(({ line, body }) => [line, body]));
    for (const [line, index] of chapter.changes) this.changes.set(line, [...(this.changes.get(line) ?? []), index]);
  }

  blocks(branches: Branch[]): Content {
    const testUnder = (index: number) => {
      const heading = branches[index];
      return heading && isFence(branches[index + 1], "test") ? this.tests.get(lineOf(heading.token)) : undefined;
    };
    const parts = branches.flatMap((branch, index): Part[] => {
      const { token, children } = branch;
      if (token.type === "inline") return inlineParts(children, this).map((part) => this.markedInHtml(part, token));
      const body = testUnder(index);
      if (!body) return testUnder(index - 1) ? [] : [this.block(branch)];
      const test = element("article", "test", this.heading(branch), testSteps(body));
      return [this.marked(test, [lineOf(token), branches[index + 1]?.token.map?.[1] ?? 0])];
    });
    return withHtml(parts, this.chapter);
  }

  private block(branch: Branch): Part {
    const { token } = branch;
    if (token.type === "math_block" || isFence(branch, "math"))
      return this.marked(mathematics(token.content, true), token.map);
    const lines = token.content.split("\n");
    if (isFence(branch, "formulas") && lines.some((_, index) => this.formulas.has(lineOf(token) + 1 + index)))
      return formulasFence(lines, lineOf(token) + 1, this.formulas, (item, own) => this.marked(item, own));
    switch (token.type) {
      case "html_pre":
        return new Html(token.content);
      case "footnote_open":
        this.footnotes.define(token.info, this.blocks(branch.children));
        return false;
      case "heading_open":
        return this.marked(this.heading(branch), token.map);
      case "blockquote_open":
        return this.quote(branch);
      case "list_item_open": {
        const opening = branch.children[0]?.children[0]?.children[0]?.token;
        if (opening?.type === "text") opening.content = withCheckbox(opening.content);
        return this.container(branch);
      }
      case "hr":
        return element("hr", "");
      case "fence":
      case "code_block":
        return this.marked(element("pre", { tabindex: "0" }, code(token.content)), token.map);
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
    if (tag === "td" && /^\W?[\d.,]+ ?%?$/.test(made.textContent)) made.className = "whole";
    if (tag === "table") return scroller(made, "Table");
    return tag === "p" || tag === "tr" ? this.marked(made, token.map) : made;
  }

  private heading(branch: Branch): HTMLElement {
    const spellings = [plainText(branch), branch.children[0]?.token.content ?? ""];
    const marks = takeMarks(branch);
    const pills = marks.modes.map((mode) => [" ", element("span", "mode", wordsOf(mode.toLowerCase()))]);
    const heading = element(headingTagFor(branch.token.tag), "", this.blocks(branch.children), pills);
    addTarget(heading, this.chapter.path, ...spellings, plainText(branch), ...marks.ids);
    return heading;
  }

  /** §2: a tag covers the rest of its quote, or up to the next tag of its sort. */
  private quote(branch: Branch): HTMLElement {
    const alert = takeAlert(branch);
    const quote = alert
      ? element("div", `alert alert-${alert}`, element("div", "tag", titleOf(alert)))
      : element("blockquote", "");
    const open: { isRuleset: boolean; holder: HTMLElement }[] = [];
    const untagged: Branch[] = [];
    const add = (content: Content) => append(open.at(-1)?.holder ?? quote, content);
    for (const child of branch.children) {
      const tag = child.token.type === "hr" ? this.tags.get(lineOf(child.token)) : undefined;
      if (!tag) {
        untagged.push(child);
        continue;
      }
      add(this.blocks(untagged.splice(0)));
      const isRuleset = tag.kind === "ruleset";
      const ended = open.findIndex((each) => each.isRuleset === isRuleset);
      if (ended >= 0) open.splice(ended);
      const holder = passage(tag);
      add(holder);
      open.push({ isRuleset, holder });
    }
    add(this.blocks(untagged));
    if (quote.firstElementChild?.classList.contains("passage")) quote.className = "tagged";
    return quote;
  }

  /** A block of HTML may be only a part of an element, so its words are highlighted instead. */
  private markedInHtml(part: Part, block: Token): Part {
    const canChange = this.changes.size > 0 && block.info === "html" && typeof part === "string" && part.trim();
    return canChange ? this.marked(element("span", "", part), block.map) : part;
  }

  private marked(block: HTMLElement, lines: [number, number] | null): HTMLElement {
    const [first, end] = this.changes.size > 0 && lines ? lines : [0, 0];
    for (let line = first; line < end; line++)
      for (const index of this.changes.get(line) ?? []) markBlock(block, index);
    return block;
  }
}

const overview = data.chapters.find(({ path }) => path === "01-overview.md");
const readOverview = readChapter(overview?.markdown ?? "");
const fantasyIndex = readOverview.branches.findIndex((branch) => isFence(branch, "fantasy"));

/** The cover shows it, and not its chapter. */
export function fantasy(): string {
  return readOverview.branches[fantasyIndex]?.token.content ?? "";
}

export function chapterSection(chapter: Chapter): Content {
  const { properties, branches: all } = chapter === overview ? readOverview : readChapter(chapter.markdown);
  const branches = chapter === overview ? all.filter((_, index) => index !== fantasyIndex) : all;
  const hasOnlyTitle =
    branches.length === fantasyIndex && fantasyIndex <= 1 && branches.every(({ token }) => token.tag === "h1");
  if (chapter === overview && hasOnlyTitle) return false;

  const writer = new ChapterWriter(chapter);
  const stated = /^lang(?:uage)?: *["']?([a-z]{2,3}(?:-\w+)*)["']? *$/m.exec(properties.join("\n"))?.[1];
  const lang = stated ?? languageOf(chapter.markdown);
  const section = element("section", { class: "part", lang }, writer.blocks(branches), writer.footnotes.list());
  for (const block of section.children) if (!block.matches("pre, .formulas, [dir]")) block.setAttribute("dir", "auto");
  const fileTitle = titleOf(chapter.path.replace(/^\d+-|\.md$/g, ""));
  if (!section.querySelector("h2")) section.prepend(element("h2", "", fileTitle));
  const heading = section.querySelector("h2") ?? section;
  // The cover has already said the game's name.
  if (heading.textContent.trim().toLowerCase() === data.title.toLowerCase()) heading.textContent = fileTitle;
  addTarget(heading, chapter.path, "");
  if (properties.length > 0) heading.after(element("p", "note", prose(properties.join(" · "))));
  return section;
}
