import type { MarkdownIt } from 'markdown-it';
import { KNOWN_TAGS } from './html/tags.ts';

// What GitHub and the generators of manuals add to CommonMark. Left alone, their marks would show up as text.

type BlockRule = Parameters<MarkdownIt['block']['ruler']['before']>[2];
type InlineRule = Parameters<MarkdownIt['inline']['ruler']['before']>[2];
type Token = ReturnType<MarkdownIt['parse']>[number];

/** Each opens a box, with its kind and perhaps a title: `> [!NOTE]`, `:::tip Title`, `!!! note "Title"`, `=== "Tab"`. */
const BOX = /^(?:\[!(\w+)\][+-]?|:{3,} ?\{?([\w-]*)\}?|(?:!!!|\?\?\?\+?) ([\w-]+)|===(?= "))(.{0,200})$/;
const IMPORT = /^import (?:.{1,300} from )?['"][^'"]+['"];?$/;
const FORMULA = /\$\$([^$]{1,2000})\$\$|\$(?!\s)([^$\n`]{0,300}[^$\s`\\])\$(?!\d)/y;

export function extensions(markdown: MarkdownIt): void {
  markdown.block.ruler.before('table', 'box', box, { alt: ['paragraph'] });
  markdown.inline.ruler.before('escape', 'formula', formula);
  markdown.core.ruler.after('inline', 'placeholders', ({ tokens }) => {
    for (const { children } of tokens) if (children) keepPlaceholders(children);
  });
}

/** Writes a box's title as a term above its content. The line that closes a box, and MDX's imports, give nothing. */
const box: BlockRule = (state, line, endLine, isProbe) => {
  const text = state.src.slice(state.bMarks[line] + state.tShift[line], state.eMarks[line]).trimEnd();
  const match = BOX.exec(text);
  if (state.sCount[line] - state.blkIndent >= 4 || !(match || IMPORT.test(text))) return false;
  if (isProbe) return true;
  const kind = (match?.[1] ?? match?.[2] ?? match?.[3] ?? '').toLowerCase();
  const title = match?.[4].trim().replace(/^["[]|["\]]$/g, '') || kind.charAt(0).toUpperCase() + kind.slice(1);
  if (title) {
    state.push('title_open', 'dt', 1);
    Object.assign(state.push('inline', '', 0), { content: title, children: [] });
    state.push('title_close', 'dt', -1);
  }
  state.line = line + 1;
  if (/^[!?=]/.test(text)) {
    // Its content is indented, and would otherwise be code.
    state.blkIndent += 4;
    state.md.block.tokenize(state, line + 1, endLine);
    state.blkIndent -= 4;
  }
  return true;
};

/** TeX stays as it is written, or the stars in `$2*3*4$` would be read as emphasis. */
const formula: InlineRule = (state, isProbe) => {
  FORMULA.lastIndex = state.pos;
  const match = FORMULA.exec(state.src);
  if (!match || FORMULA.lastIndex > state.posMax) return false;
  if (!isProbe) state.pending += match[0];
  state.pos = FORMULA.lastIndex;
  return true;
};

/** The `<name>` in "npm install <name>" and the `<T>` in "List<T>" are words, though they look like tags. */
function keepPlaceholders(tokens: Token[]): void {
  const closed = new Set(tokens.filter(({ type }) => type === 'html_inline').map(({ content }) => content));
  for (const token of tokens) {
    const name = token.type === 'html_inline' ? /^<([\w-]+)>$/.exec(token.content)?.[1] : undefined;
    if (name && !KNOWN_TAGS.get(name.toLowerCase())?.empty && !closed.has(`</${name}>`) && !KNOWN_TAGS.get(name)?.block)
      token.type = 'text';
  }
}
