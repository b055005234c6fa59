import { InputError } from '../../files/input-error.ts';
import { toMarkdown } from '../formats/markdown.ts';
import type { Line, Outline } from '../structure/types.ts';
import { nodesInOrder } from '../summary/plain-text.ts';
import { prepare } from '../summary/prepare.ts';
import type { PreparedPage } from '../summary/prepared-page.ts';
import { summarize } from '../summary/summarize.ts';
import type { SummaryNode } from '../summary/types.ts';
import { ELSEWHERE, inlineText, MIN_PASSAGE_WORTH, pageLine, plainLine, withoutInvisible } from './frame.ts';
import {
  depthsAmong,
  labelOf,
  listSections,
  type Range,
  rangesNamed,
  type Section,
  sectionsLike,
  titleOf,
  writeRange,
} from './sections.ts';
import { estimateTokens, likelyTokens, mostThatFit } from './tokens.ts';

/** The shares of a reply that its title and its list of sections may take. */
const TITLE_SHARE = 1 / 8;
const LIST_SHARE = 1 / 4;
/** About this share of a reply is the page's words and links. The rest is markup, notes and the margin for error. */
const TEXT_SHARE = 0.8;
/** For the list of sections in an error. */
const CHOICES_TOKENS = 500;
/** An entry in a list of sections takes about so many. */
const ENTRY_TOKENS = 15;
/** The sections of so many of the best passages are the first to be offered. */
const LIKELY_SECTIONS = 8;
/** A passage brings its whole paragraph, unless that would take more than this share of the reply. */
const PARAGRAPH_SHARE = 1 / 8;

export interface ReadOptions {
  /** The address to show. Links are resolved against it, unless the page has one of its own. */
  url: string;
  section?: string;
  /** The section to read if the page has it, from the address's fragment. */
  fragment?: string;
  query?: string;
  maxTokens: number;
  /** Something to say of the page as a whole, such as that only its start was read. */
  caveat?: string;
  /** The path of a summary model. */
  model?: string;
}

/**
 * A page, a section or the best passages as Markdown, within a budget of tokens. Our own notes follow a `---`, which a
 * page's text cannot produce outside a block of code.
 */
export function readReply(outline: Outline, prepared: () => PreparedPage, options: ReadOptions): string {
  const { section, fragment, query } = options;
  const reply = new PageReply(outline, options);
  const range = section ? reply.find(section) : fragment && !query ? reply.findFragment(fragment) : undefined;
  return withoutInvisible(query ? reply.passages(query, prepared, range) : reply.text(range));
}

class PageReply {
  readonly #outline: Outline;
  readonly #options: ReadOptions;
  readonly #sections: Section[];
  readonly #title: string;
  /** The tokens before each line. */
  #totals?: number[];

  constructor(outline: Outline, options: ReadOptions) {
    this.#outline = outline;
    this.#options = options;
    this.#sections = listSections(outline.lines);
    const page = { title: outline.title, url: options.url, date: outline.meta.published };
    this.#title = `# ${pageLine(page, options.maxTokens * TITLE_SHARE)}`;
  }

  find(name: string): Range {
    const found = rangesNamed(name, this.#outline.lines, this.#sections);
    if (found.length === 1) return found[0];
    const asked = `"${inlineText(name, 30)}"`;
    if (this.#sections.length === 0) throw new InputError('The page has no sections. Leave out "section".');
    const among = found.length > 0 ? (found as Section[]) : this.#sections;
    const choices = this.#list(among, CHOICES_TOKENS, labelOf, sectionsLike(name, among));
    const fault = found.length > 0 ? `Several sections match ${asked}.` : `The page has no section ${asked}.`;
    throw new InputError(withoutInvisible(`${fault} Give a "query" in its place, or one of these:\n${choices}`));
  }

  /** A link's fragment may well point outside the main content, and then stands for the whole page. */
  findFragment(fragment: string): Range | undefined {
    return rangesNamed(`#${fragment}`, this.#outline.lines, this.#sections)[0];
  }

  /** As many whole blocks as fit. Only a block that is too long by itself is cut. */
  text({ start, end, offset = 0 }: Range = { start: 0, end: this.#outline.lines.length }): string {
    const { lines } = this.#outline;
    const { maxTokens } = this.#options;
    if (start === end) return this.#write([], ['The page has no text.']);
    const taken = (upTo: number): [number, Line][] =>
      lines.slice(start, upTo).map((line, i) => [start + i, i === 0 && offset > 0 ? partOf(line, offset) : line]);
    const later = this.#sections.filter((section) => section.start > start && section.start < end);
    const goOn = (rest: Range): string => `More follows. To go on, read with section "${writeRange(rest)}".`;

    const writeBlocks = (count: number, listTokens: number): string => {
      const rest = { start: start + count, end };
      if (rest.start === end) return this.#write(taken(end), []);
      const remaining = later.filter((section) => section.start >= rest.start);
      return this.#write(taken(rest.start), [goOn(rest), this.#offer('Remaining', remaining, listTokens)]);
    };
    const whole = this.#tokensOf({ start, end }) < maxTokens * 2 && writeBlocks(end - start, 0);
    if (whole && estimateTokens(whole) <= maxTokens) return whole;
    // The list only shrinks as the text grows, so its room can be set aside at the start.
    const listTokens = estimateTokens(this.#offer('Remaining', later, maxTokens * LIST_SHARE));
    const room = maxTokens - listTokens;
    const guess = lines.findIndex((_, at) => at > start && this.#tokensOf({ start, end: at }) > room * TEXT_SHARE);
    let count = mostThatFit(end - start - 1, room, (tried) => writeBlocks(tried, 0), (guess < 0 ? end : guess) - start);
    const headings = count;
    while (count > 0 && lines[start + count - 1].kind === 'heading') count--;
    if (count > 0) return writeBlocks(count, listTokens);

    const cut = start + headings;
    const from = cut === start ? offset : 0;
    const { text } = lines[cut];
    const writePart = (to: number): string => {
      const rest = to < text.length ? { start: cut, offset: to, end } : { start: cut + 1, end };
      return this.#write([...taken(cut), [cut, partOf(lines[cut], from, to)]], rest.start < end ? [goOn(rest)] : []);
    };
    const length = mostThatFit(text.length - from, maxTokens, (tried) => writePart(from + tried));
    if (length > 0) return writePart(from + edgeBefore(text.slice(from), length));
    if (headings > 0) return writeBlocks(headings, 0);
    throw new InputError('The page’s address leaves no room for its text. Give a larger "max_tokens".');
  }

  /** The blocks that hold the best sentences for a query, in page order under their headings. */
  passages(query: string, prepared: () => PreparedPage, range?: Range): string {
    const { maxTokens, model } = this.#options;
    const { start = 0, end } = range ?? {};
    const inRange = this.#outline.lines.slice(start, end);
    const page = range
      ? prepare({ ...this.#outline, lines: renumbered(inRange.map((line, i) => [start + i, line])), clutter: [] })
      : prepared();
    const summary = summarize(page, { query, words: maxTokens, model });
    const nodes = nodesInOrder(summary.sections).filter(({ children }) => !children?.length);
    const least = nodes.reduce((most, { score = 0 }) => Math.max(most, score), 0) * MIN_PASSAGE_WORTH;
    const best = nodes.filter(({ score = 0 }) => score >= least).toSorted((a, b) => a.budget - b.budget);
    const missing = inlineText(summary.missing.join(', '), 20);
    const notes = [
      summary.matched ? 'These are the passages that best match the query.' : 'The page has none of the query’s words.',
      summary.matched && missing ? `It lacks: ${missing}.` : '',
    ].join(' ');
    const write = (count: number): string => this.#write(this.#linesWith(best.slice(0, count), start), [notes.trim()]);
    const around = ({ line }: SummaryNode): Section | undefined =>
      line < 0
        ? undefined
        : this.#sections.findLast((section) => section.start <= start + line && start + line < section.end);
    const likely = summary.matched ? best.slice(0, LIKELY_SECTIONS).flatMap((node) => around(node) ?? []) : [];
    const sections = this.#offer(
      'To read more, name one of these',
      this.#sections,
      maxTokens * LIST_SHARE * 0.6,
      likely,
    );
    const text = write(mostThatFit(best.length, maxTokens - estimateTokens(`\n${sections}`), write));
    return sections ? `${text}\n${sections}` : text;
  }

  /** The lines that hold these sentences, and the headings above them. Text from outside the main content comes last. */
  #linesWith(nodes: SummaryNode[], firstLine: number): [number, Line][] {
    const { lines } = this.#outline;
    const chosen: [number, Line][] = [];
    const whole = new Set<number>();
    const take = (index: number): void => {
      for (let at = index; at >= 0 && !whole.has(at); at = lines[at].parent) whole.add(at);
    };
    const outside: [number, Line][] = [];
    for (const { line, start, end, text, block, post } of joinNeighbours(nodes)) {
      const index = firstLine + line;
      if (line < 0) {
        const shown = post?.role === 'comment' ? `A reader’s comment: ${text}` : text;
        outside.push([-1, plainLine({ text: shown, block })]);
      } else if (this.#tokensOf({ start: index, end: index + 1 }) <= this.#options.maxTokens * PARAGRAPH_SHARE) {
        take(index);
      } else {
        take(lines[index].parent);
        chosen.push([
          index,
          lines[index].cells ? { ...partOf(lines[index], 0, 0), text } : partOf(lines[index], start, end),
        ]);
      }
    }
    if (outside.length > 0) outside.unshift([-1, plainLine({ kind: 'heading', text: ELSEWHERE })]);
    for (const index of whole) chosen.push([index, lines[index]]);
    return [...chosen.sort(([a], [b]) => a - b), ...outside];
  }

  #write(numbered: [number, Line][], notes: string[]): string {
    const { url, caveat } = this.#options;
    const base = this.#outline.url ?? url;
    const lines = renumbered(numbered.filter(([, line]) => !line.noSnippet)).map((line) => withLinksFrom(base, line));
    const body = toMarkdown({ ...this.#outline, title: '', lines });
    const said = [caveat && `${caveat}.`, ...notes].filter(Boolean).join('\n');
    return [this.#title, body, said && `---\n${said}`].filter(Boolean).join('\n\n');
  }

  #offer(words: string, sections: Section[], budget: number, likely: Section[] = []): string {
    const briefly = (section: Section): string => (section.ambiguous ? labelOf(section) : titleOf(section));
    const head = `${words} sections, with their sizes in tokens:\n`;
    const list = budget > 0 && this.#list(sections, budget - estimateTokens(`\n${head}`), briefly, likely);
    return list ? head + list : '';
  }

  /** As many of these sections as fit, in page order. The `likely` ones are chosen first, and then the highest. */
  #list(sections: Section[], budget: number, nameOf: (section: Section) => string, likely: Section[]): string {
    const levels = depthsAmong(sections);
    const byLevel = [...sections.keys()].sort((a, b) => levels[a] - levels[b]);
    const chosen = [...new Set([...likely.map((section) => sections.indexOf(section)), ...byLevel])];
    const entries: string[] = [];
    const entryOf = (i: number): string => (entries[i] ??= `- ${nameOf(sections[i])}: ${this.#tokensOf(sections[i])}`);
    const write = (count: number): string => {
      const listed = chosen.slice(0, count).sort((a, b) => a - b);
      const depths = depthsAmong(listed.map((i) => sections[i]));
      const lines = listed.map((i, at) => '  '.repeat(depths[at]) + entryOf(i));
      return [...lines, ...(count < sections.length ? [`and ${sections.length - count} more`] : [])].join('\n');
    };
    const count = mostThatFit(sections.length, budget, write, Math.ceil(budget / ENTRY_TOKENS));
    return count > 0 ? write(count) : '';
  }

  #tokensOf({ start, end }: Range): number {
    if (!this.#totals) {
      let total = 0;
      const sizeOf = ({ text, links = [] }: Line): number =>
        links.reduce((sum, { href }) => sum + likelyTokens(href), likelyTokens(text) + 1);
      this.#totals = [0, ...this.#outline.lines.map((line) => (total += sizeOf(line)))];
    }
    return Math.ceil(this.#totals[end] - this.#totals[start]);
  }
}

/** In page order, with the sentences that follow one another in a line made one. */
function joinNeighbours(nodes: SummaryNode[]): SummaryNode[] {
  const joined: SummaryNode[] = [];
  for (const node of nodes.toSorted((a, b) => a.line - b.line || a.start - b.start)) {
    const last = joined.at(-1);
    if (node.line < 0 || last?.line !== node.line || node.start - last.end > 1) joined.push(node);
    else joined[joined.length - 1] = { ...last, text: `${last.text} ${node.text}`, end: node.end };
  }
  return joined;
}

/** Lines, each given with its index in the page, as an outline of their own. */
function renumbered(numbered: [number, Line][]): Line[] {
  const places = new Map(numbered.map(([index], place) => [index, place]));
  places.delete(-1);
  return numbered.map(([, line]) => ({ ...line, parent: places.get(line.parent) ?? -1 }));
}

/** A part of a table's row is no row, so it loses its cells. */
function partOf(line: Line, from: number, to: number = line.text.length): Line {
  if (from === 0 && to === line.text.length) return line;
  const links = line.links
    ?.filter(({ start, end }) => start >= from && end <= to)
    .map(({ start, end, href }) => ({ start: start - from, end: end - from, href }));
  const block = line.cells ? 'paragraph' : line.block;
  return { ...line, text: line.text.slice(from, to), block, links, cells: undefined, labels: undefined };
}

/** Where to cut a text at or before `most`: after a line, a sentence or a word if one ends near, and never in a character. */
function edgeBefore(text: string, most: number): number {
  if (most >= text.length) return most;
  const edges = [/^[^]*\n/, /^[^]*(?:[.!?]\s|[。！？])/, /^[^]*\s/, /^[^]*[^\ud800-\udbff]/];
  const lengths = edges.map((edge) => edge.exec(text.slice(0, most))?.[0].length ?? 0);
  return lengths.find((length) => length > most / 2) ?? most;
}

/** Links are absolute, except that one within the page is just the `#anchor` that `section` takes. */
function withLinksFrom(base: string, line: Line): Line {
  if (!line.links) return line;
  const page = `${base.split('#')[0]}#`;
  const links = line.links.map((link) => {
    const href = URL.parse(link.href, base)?.href ?? link.href;
    return { ...link, href: href.startsWith(page) ? href.slice(page.length - 1) : href };
  });
  return { ...line, links };
}
