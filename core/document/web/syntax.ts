// markdown-it, with the rules for what GitHub adds to CommonMark. It only reads: its HTML writer is never used.

import MarkdownIt from "markdown-it";
import "./notices";

export type Token = ReturnType<MarkdownIt["parse"]>[number];
type BlockRule = Parameters<MarkdownIt["block"]["ruler"]["push"]>[1];
type InlineRule = Parameters<MarkdownIt["inline"]["ruler"]["push"]>[1];
type BlockState = Parameters<BlockRule>[0];

/** A token, with those between it and the one that closes it. */
export interface Branch {
  token: Token;
  children: Branch[];
}

/** Those that GitHub allows and that end a paragraph. */
const blockTags =
  "blockquote caption center dd details div dl dt figcaption figure h1 h2 h3 h4 h5 h6 hr li ol p pre summary table tbody td tfoot th thead tr ul";
const inlineTags =
  "a abbr b bdo br cite code del dfn em i img ins kbd mark picture q rp rt ruby s samp small source span strike strong sub sup time tt u var wbr";
export const allowedTags = `${blockTags} ${inlineTags}`.split(" ");
/** These go, and their text stays. */
const droppedTags = "article big col colgroup font footer header nav nobr section".split(" ");
export const opensHtmlBlock = new RegExp(`^</?(${blockTags.replaceAll(" ", "|")})(\\s|/?>|$)`, "i");

/** Any other, such as `<script>` or `<player>`, shows as the text that it is. */
export function isKnownTag(name: string): boolean {
  return [allowedTags, droppedTags].some((tags) => tags.includes(name.toLowerCase()));
}

/** Without its indentation. */
function lineAt(state: BlockState, line: number): string {
  return state.src.slice((state.bMarks[line] ?? 0) + (state.tShift[line] ?? 0), state.eMarks[line]);
}

/** Beyond that of the list item that it is in. A line that has left the item or its quote has less than none. */
function indentAt(state: BlockState, line: number): number {
  return (state.sCount[line] ?? 0) - state.blkIndent;
}

/** The line after `start` and those that continue it. */
function endOfRun(
  state: BlockState,
  start: number,
  end: number,
  continues: (line: string, last: string) => boolean,
): number {
  let next = start + 1;
  const isInside = () => state.isEmpty(next) || indentAt(state, next) >= 0;
  while (next < end && isInside() && continues(lineAt(state, next), lineAt(state, next - 1))) next++;
  return next;
}

function takeLines(state: BlockState, type: string, start: number, end: number): Token {
  const token = state.push(type, "", 0);
  token.content = state.getLines(start, end, state.blkIndent, false);
  token.map = [start, end];
  token.children = [];
  state.line = end;
  return token;
}

/**
 * CommonMark reads no Markdown in a block of HTML. OpenGDD still sees citations, headings, fences and tags there, so
 * this reads its text as a paragraph's, and ends it before any of the other three.
 */
const htmlBlock: BlockRule = (state, start, end, isLookingAhead) => {
  const tag = indentAt(state, start) < 4 ? opensHtmlBlock.exec(lineAt(state, start))?.[0] : undefined;
  if (!tag || isLookingAhead) return tag !== undefined;
  if (/^<pre/i.test(tag)) {
    const next = endOfRun(state, start, end, (_, last) => !/<\/pre>/i.test(last));
    takeLines(state, "html_pre", start, next);
  } else {
    const next = endOfRun(state, start, end, (line) => !/^($|#{1,6} |```|\*\*\*$|> \*\*\*$)/.test(line));
    takeLines(state, "inline", start, next).info = "html";
  }
  return true;
};

const mathBlock: BlockRule = (state, start, end, isLookingAhead) => {
  if (indentAt(state, start) >= 4 || !lineAt(state, start).startsWith("$$")) return false;
  const isClosed = lineAt(state, start).includes("$$", 2);
  const last = isClosed ? start : endOfRun(state, start, end, (line) => line !== "" && !line.includes("$$"));
  const tex = /^\s*\$\$((?:(?!\$\$).)+)\$\$\s*$/s.exec(
    state.getLines(start, Math.min(last + 1, end), state.blkIndent, false),
  )?.[1];
  if (tex && !isLookingAhead) takeLines(state, "math_block", start, last + 1).content = tex;
  return tex !== undefined;
};

/** Single dollars hug their formula and stand apart from words, which tells them from two prices. */
const mathForms = /\$`([^`]+)`\$|\$\$([^`$]+)\$\$|\$(?!\s)((?:\\.|[^`$\\])+)\$(?![\p{L}\p{N}`])/suy;

const inlineMath: InlineRule = (state, isLookingAhead) => {
  if (state.src[state.pos] !== "$" || /\w/.test(state.src[state.pos - 1] ?? "")) return false;
  mathForms.lastIndex = state.pos;
  const [written, quoted, displayed, plain] = mathForms.exec(state.src) ?? [];
  if (!written || state.pos + written.length > state.posMax || (plain && /[\s/(–-]$/.test(plain))) return false;
  if (!isLookingAhead)
    state.push(displayed ? "math_block" : "math", "", 0).content = quoted ?? displayed ?? plain ?? "";
  state.pos += written.length;
  return true;
};

function footnotesOf(state: { env: unknown }): Set<string> {
  return (state.env as { footnotes: Set<string> }).footnotes;
}

/** Its text is read as that of a list item which is indented by four. */
const footnote: BlockRule = (state, start, end, isLookingAhead) => {
  const [opening, label = ""] = /^\[\^([^\s\]]+)\]:\s*/.exec(lineAt(state, start)) ?? [];
  if (!opening || indentAt(state, start) >= 4) return false;
  if (isLookingAhead) return true;
  footnotesOf(state).add(label.toLowerCase());
  const [begin = 0, shift = 0, indent = 0] = [state.bMarks[start], state.tShift[start], state.sCount[start]];
  state.push("footnote_open", "", 1).info = label.toLowerCase();
  state.blkIndent += 4;
  [state.bMarks[start], state.tShift[start], state.sCount[start]] = [
    begin + shift + opening.length,
    0,
    state.blkIndent,
  ];
  state.md.block.tokenize(state, start, end);
  state.blkIndent -= 4;
  [state.bMarks[start], state.tShift[start], state.sCount[start]] = [begin, shift, indent];
  state.push("footnote_close", "", -1);
  return true;
};

const footnoteMarkForm = /\[\^([^\s\]]+)\]/y;

const footnoteMark: InlineRule = (state, isLookingAhead) => {
  footnoteMarkForm.lastIndex = state.pos;
  const [written, label = ""] = footnoteMarkForm.exec(state.src) ?? [];
  if (!written || !footnotesOf(state).has(label.toLowerCase())) return false;
  if (!isLookingAhead) state.push("footnote_mark", "", 0).info = label.toLowerCase();
  state.pos += written.length;
  return true;
};

const reader = new MarkdownIt({ html: true, linkify: true });
reader.linkify.set({ fuzzyLink: false, fuzzyEmail: false });
reader.normalizeLink = (destination) => destination;
const endsParagraphs = { alt: ["paragraph", "reference", "blockquote"] };
reader.block.ruler.at("html_block", htmlBlock, endsParagraphs);
reader.block.ruler.before("table", "math_block", mathBlock, endsParagraphs);
reader.block.ruler.before("table", "footnote", footnote, endsParagraphs);
reader.inline.ruler.before("backticks", "math", inlineMath);
reader.inline.ruler.before("link", "footnote_mark", footnoteMark);

/** markdown-it 10, which Debian has, gives a table's rows no lines, and keeps the backslash of `\|` in a cell's code. */
function mendTable(tokens: Token[]): void {
  let line = 0;
  for (const [index, token] of tokens.entries()) {
    if (token.type === "tbody_open") line = token.map?.[0] ?? 0;
    if (token.type === "tr_open") token.map ??= [line, ++line];
    if (!/^t[hd]_open$/.test(tokens[index - 1]?.type ?? "")) continue;
    for (const child of token.children ?? []) {
      if (child.type === "code_inline" || child.type === "math") child.content = child.content.replaceAll("\\|", "|");
    }
  }
}

/** GitHub sees no emphasis in a block of HTML, where `2*3*4` must not read 234. */
function undoEmphasis(block: Token): void {
  for (const token of block.children ?? []) {
    if (/^(em|strong|s)_/.test(token.type)) Object.assign(token, { type: "text", nesting: 0, content: token.markup });
  }
}

function treeOf(tokens: Token[]): Branch[] {
  const top: Branch[] = [];
  const open = [top];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    const branch = { token, children: treeOf(token.children ?? []) };
    open.at(-1)?.push(branch);
    if (token.nesting > 0) open.push(branch.children);
  }
  return top;
}

export function readSentence(markdown: string): Branch[] {
  return treeOf(reader.parseInline(markdown, { footnotes: new Set() })[0]?.children ?? []);
}

/** As core/syntax/comments.cpp finds it: the first line between its marks has a key. */
const frontMatter = /^--- *\r?\n(\s*\S.*:(?: .*)?\r?\n(?:.*\r?\n)*?)(?:---|\.\.\.) *(?=\r?\n|$)/;

/** Note-taking programs put properties above the title, where CommonMark sees a heading. They keep their lines. */
export function readChapter(markdown: string): { properties: string[]; branches: Branch[] } {
  const text = markdown.replace(/^\uFEFF/, "");
  const [front = "", inner = ""] = frontMatter.exec(text) ?? [];
  const tokens = reader.parse(front.replace(/.+/g, "") + text.slice(front.length), { footnotes: new Set() });
  mendTable(tokens);
  tokens.filter(({ type, info }) => type === "inline" && info === "html").forEach(undoEmphasis);
  return { properties: inner.match(/\S.*/g) ?? [], branches: treeOf(tokens) };
}
