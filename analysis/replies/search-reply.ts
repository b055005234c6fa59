import { toMarkdown } from '../formats/markdown.ts';
import type { Outline } from '../structure/types.ts';
import { nodesInOrder } from '../summary/plain-text.ts';
import type { Summary, SummaryNode } from '../summary/types.ts';
import { markWords, queryWords } from '../text/query.ts';
import { countWords } from '../text/words.ts';
import { ELSEWHERE, inlineText, MIN_PASSAGE_WORTH, pageLine, plainLine, withoutInvisible } from './frame.ts';
import { labelOf, type Section, titleOf } from './sections.ts';
import { estimateTokens, mostThatFit } from './tokens.ts';

/** Passages may take the whole of a reply this short. Of any more tokens, a share is kept for the results that show none. */
const SHORT_REPLY_TOKENS = 600;
const LISTING_SHARE = 1 / 4;
/** The share that one result's list of other sections may take. */
const OTHER_SECTIONS_SHARE = 1 / 50;
const TITLE_TOKENS = 30;
/** The title of a result without a passage is cut down to this if a short reply is full. */
const QUIET_TITLE_TOKENS = 12;
const SNIPPET_TOKENS = 90;
/** A provider's snippet stands in for a page that was not read, and counts as a passage that is this likely to answer. */
const SNIPPET_SCORE = 0.2;
/** A page that is worth less than this share of the best passage has nothing to say. */
const QUIET_SHARE = 0.1;
/** A passage that is worth less than this share of the best comes only once every result is named. */
const WEAK_SHARE = 0.01;
/** What the query's words add to the logarithm of a page's weight, if its title has them, and if it uses them often. */
const TITLE_WEIGHT = 3;
const USES_WEIGHT = 5;
/** So many uses of a word earn half of that. */
const HALF_USES = 3;
/** Scores are rounded to this. */
const MIN_SCORE = 0.001;
/** Shorter passages, such as "Default: off", mean something else on each page, so they are no repeats. */
const REPEAT_WORDS = 6;

export interface FoundPage {
  title: string;
  url: string;
  date?: string;
  snippet: string;
  summary?: Summary;
  sections?: Section[];
  /** Why the page was not read, or not whole. */
  caveat?: string;
}

/** A sentence, a row or a piece of code, with all that the reply needs to place it. */
interface Passage {
  page: FoundPage;
  node: Pick<SummaryNode, 'text' | 'block' | 'line' | 'start' | 'end' | 'ordinal' | 'post'>;
  /** Its place among its page's passages. */
  place: number;
  /** The line that says where in the page it stands, if any. */
  under: string;
  worth: number;
}

/**
 * A search's results as Markdown, within a budget of tokens that goes to the passages most likely to answer. Each line of
 * a page's text starts with `>`, so none can pass for a result or for one of the `notes`.
 */
export function searchReply(query: string, pages: FoundPage[], notes: string[], maxTokens: number): string {
  const passages = byWorth(query, pages);
  const headsWithin = (titleTokens: number): string[] =>
    pages.map((page, rank) => {
      const caveat = page.caveat ? ` · ${inlineText(page.caveat, TITLE_TOKENS)}` : '';
      return `## ${rank + 1}. ${pageLine(page, Math.min(titleTokens, maxTokens / 8))}${caveat}`;
    });
  const heads = headsWithin(TITLE_TOKENS);
  const quietHeads = headsWithin(Math.min(TITLE_TOKENS, Math.max(QUIET_TITLE_TOKENS, maxTokens / 100)));

  /** With so many passages, and a line each for so many of the pages that show none. */
  const write = (taken: number, quiet: number, lines = quietHeads): string => {
    const shown = passages.slice(0, taken);
    let quietSeen = 0;
    const results = pages.flatMap((page, rank) => {
      const own = shown.filter((passage) => passage.page === page).sort((a, b) => a.place - b.place);
      if (own.length === 0) return quietSeen++ < quiet ? lines[rank] : [];
      return [heads[rank], ...writePassages(own), ...otherSections(page, own, maxTokens), ''].join('\n');
    });
    const left = pages.length - results.length;
    const said = left > 0 ? [...notes, `${left} more ${left === 1 ? 'result' : 'results'} did not fit.`] : notes;
    return [results.join('\n').trimEnd(), said.join('\n')].filter(Boolean).join('\n\n---\n');
  };
  const assured = mostThatFit(pages.length, (maxTokens - SHORT_REPLY_TOKENS) * LISTING_SHARE, (count) =>
    quietHeads.slice(0, count).join('\n'),
  );
  const strong = passages.filter(({ worth }) => worth >= passages[0].worth * WEAK_SHARE).length;
  let taken = mostThatFit(strong, maxTokens, (count) => write(count, assured));
  const quiet = mostThatFit(pages.length, maxTokens, (count) => write(taken, count));
  if (quiet === pages.length) taken = mostThatFit(passages.length, maxTokens, (count) => write(count, quiet), taken);
  const named = Math.max(quiet, Number(taken === 0));
  const roomy = write(taken, named, heads);
  return withoutInvisible(estimateTokens(roomy) <= maxTokens ? roomy : write(taken, named));
}

/** The passages of all pages, the best first. One that a better page has already given is left out. */
function byWorth(query: string, pages: FoundPage[]): Passage[] {
  const weights = weightsOf(query, pages);
  const all = pages.map((page, rank) => passagesOf(page, weights[rank]));
  const best = Math.max(...all.map(([first]) => first?.worth ?? 0));
  const given = new Set<string>();
  const isNew = ({ node: { text } }: Passage): boolean => {
    const words = text.toLowerCase().replace(/[\s…]+/g, '');
    return countWords(text) < REPEAT_WORDS || given.size < given.add(words).size;
  };
  return all
    .filter(([first]) => first && (!first.page.summary || first.worth >= best * QUIET_SHARE))
    .flat()
    .filter(({ worth }) => worth >= best * MIN_PASSAGE_WORTH)
    .sort((a, b) => b.worth - a.worth)
    .filter(isNew);
}

/**
 * A passage's score assumes that its page has the answer. How likely that is falls with the page's rank, and rises with
 * its best passage and with how much it is about the query. A word counts the more, the fewer of the pages have it.
 */
function weightsOf(query: string, pages: FoundPage[]): number[] {
  const summaries = pages.flatMap(({ summary }) => summary ?? []);
  const rarityOf = (word: string): number =>
    Math.log(1 + (summaries.length + 1) / (summaries.filter(({ missing }) => !missing.includes(word)).length + 0.5));
  const fitOf = (title: string, { sections, language }: Summary): number => {
    const nodes = nodesInOrder(sections);
    const marked = nodes.flatMap(({ text, marks }) => marks.map(({ start, end }) => text.slice(start, end))).join(' ');
    let [about, most] = [0, 0];
    for (const word of queryWords(query, language)) {
      const [inTitle, uses] = [title, marked].map((text) => markWords(text, [word], language).length);
      const rarity = rarityOf(word.text);
      about += rarity * (TITLE_WEIGHT * Math.sign(inTitle) + (USES_WEIGHT * uses) / (uses + HALF_USES));
      most += rarity;
    }
    const best = nodes.reduce((top, { score = 0 }) => Math.max(top, score), MIN_SCORE);
    return Math.sqrt(best) * Math.exp(about / (most || 1));
  };
  const fits = pages.map(({ title, summary }) => summary && fitOf(title, summary));
  const best = Math.max(...fits.map((fit) => fit ?? 0));
  return fits.map((fit, rank) => (fit === undefined ? 1 : fit / best) / Math.sqrt(rank + 1));
}

/** In the order in which the summary took them, so that a sentence never comes before the one that it leans on. */
function passagesOf(page: FoundPage, weight: number): Passage[] {
  const { summary, sections = [], snippet } = page;
  if (!summary) {
    const text = snippet.slice(
      0,
      mostThatFit(snippet.length, SNIPPET_TOKENS, (end) => snippet.slice(0, end)),
    );
    const node = { text, block: 'paragraph', line: -1, start: 0, end: 0 } as const;
    return text ? [{ page, node, place: 0, under: 'The provider’s snippet:', worth: SNIPPET_SCORE * weight }] : [];
  }
  const texts = (nodes: SummaryNode[]): SummaryNode[] =>
    nodes.flatMap((node) => (node.children?.length ? texts(node.children) : node));
  let worth = Infinity;
  return texts(summary.sections)
    .map((node, place) => ({ node, place }))
    .sort((a, b) => a.node.budget - b.node.budget)
    .map(({ node, place }) => {
      worth = Math.min(worth, (node.score ?? 0) * weight);
      return { page, node, place, under: placeOf(node, sections), worth };
    });
}

const headingsOver = (line: number, sections: Section[]): Section[] =>
  sections.filter(({ start, end }) => start <= line && line < end);

function placeOf({ line, post }: SummaryNode, sections: Section[]): string {
  const [nearest, above] = headingsOver(line, sections).reverse();
  // A heading such as "Examples" needs the one above it.
  const leans = above && (nearest.ambiguous || countWords(nearest.title) < 2);
  const path = nearest ? [...(leans ? [titleOf(above)] : []), labelOf(nearest)] : [];
  if (post && post.role !== 'opening') {
    const name = post.accepted ? 'Accepted answer' : post.role === 'comment' ? 'A reader’s comment' : 'Reply';
    path.push(post.author ? `${name} by ${titleOf({ title: post.author })}` : name);
  }
  return path.length > 0 ? `### ${path.join(' › ')}` : '';
}

/** Sentences of one paragraph share a line, with an ellipsis where some are left out. */
function writePassages(passages: Passage[]): string[] {
  const blocks: { under: string; node: Passage['node'] }[] = [];
  for (const { under, node } of passages) {
    const last = blocks.at(-1);
    if (last?.node.line !== node.line || node.line < 0) {
      blocks.push({ under, node });
      continue;
    }
    const adjoins = node.start - last.node.end <= 1;
    const space = node.block === 'code' ? '\n' : ' ';
    const text = `${last.node.text.replace(/…$/, '')}${space}${adjoins ? '' : `…${space}`}${node.text.replace(/^…/, '')}`;
    last.node = { ...last.node, text, end: node.end };
  }
  return blocks.flatMap(({ under, node }, i) => {
    const moves = under !== (blocks[i - 1]?.under ?? '');
    return [...(moves ? [under || `### ${ELSEWHERE}`] : []), quoted(node)];
  });
}

function quoted({ text, block, ordinal }: Passage['node']): string {
  const kept = block === 'code' || block === 'list-item' ? block : 'paragraph';
  const markdown = toMarkdown({ title: '', lines: [plainLine({ text, block: kept, ordinal })] } as Outline);
  // The bars between a row's cells make no table here, and each escape would cost a token.
  return (block === 'table-row' ? markdown.replace(/(?<!\S)\\\|(?!\S)/g, '|') : markdown).replace(/^|(?<=\n)/g, '> ');
}

/** The highest sections that show no passage: at least two, and more in a longer reply. */
function otherSections({ sections = [] }: FoundPage, shown: Passage[], maxTokens: number): string[] {
  const isShown = ({ start, end }: Section): boolean => shown.some(({ node }) => start <= node.line && node.line < end);
  const others = sections.filter((section) => !isShown(section)).sort((a, b) => a.depth - b.depth);
  const names: string[] = [];
  for (const section of others) {
    if (names.length > 1 && estimateTokens(names.join('; ')) > maxTokens * OTHER_SECTIONS_SHARE) break;
    names.push(titleOf(section));
  }
  const more = others.length > names.length ? `; and ${others.length - names.length} more` : '';
  return names.length > 0 ? [`Other sections: ${names.join('; ')}${more}`] : [];
}
