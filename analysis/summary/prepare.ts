import type { StatedFacts } from '../read/types.ts';
import { scratch } from '../scratch.ts';
import type { Line, Outline } from '../structure/types.ts';
import { codesOf } from '../text/codes.ts';
import { detectLanguage } from '../text/detect-language.ts';
import { LANGUAGE_SAMPLE } from '../text/limits.ts';
import { scanTokens } from '../text/tokens.ts';
import { findAbbreviations } from './abbreviations.ts';
import { ContextFinder, refersBack } from './context.ts';
import { hasCues } from './cues.ts';
import { MAX_SENTENCES } from './limits.ts';
import {
  ASKS,
  BACK_MATTER,
  BLOCKS,
  CLUTTER,
  CUT_BEFORE,
  HEADING,
  type Passages,
  type PreparedPage,
  REFERS_BACK,
  emptyPassages,
  textOf,
} from './prepared-page.ts';
import { type Piece, splitLine } from './split-line.ts';
import { shareOutTokens, vocabularyOf } from './vocabulary.ts';

interface ShownLine {
  line: Line;
  /** In `Outline.lines`, or -1. */
  index: number;
  /** In the page's text. */
  start: number;
}

/** The lines that may be shown, with the clutter back in its places. */
function linesInPageOrder({ lines, clutter }: Outline): ShownLine[] {
  const all: ShownLine[] = [];
  for (let main = 0, other = 0, start = 0; main < lines.length || other < clutter.length;) {
    const isMain = other === clutter.length || (main < lines.length && lines[main].unit < clutter[other].unit);
    const index = isMain ? main++ : -1;
    const line = isMain ? lines[index] : clutter[other++];
    if (line.noSnippet || line.inConsentBanner) continue;
    all.push({ line, index, start });
    start += line.text.length + 1;
  }
  return all;
}

const isWithheld = ({ noSnippet }: Line): boolean => noSnippet === true;

function factsOf({ published, modified, author, siteName, price, rating }: StatedFacts): StatedFacts | undefined {
  const facts = { published, modified, author, siteName, price, rating };
  return Object.values(facts).some(Boolean) ? facts : undefined;
}

/** Prose from all over the page, since a translated page often keeps a part in the original. */
function languageOf({ title, lines, meta }: Outline): string {
  const prose = lines.filter(({ text, block }) => block !== 'code' && text.length > 40);
  const from = prose.length > 0 ? prose : lines;
  const step = Math.ceil(from.length / 8);
  const sample = from.filter((_, index) => index % step === 0);
  const detectIn = (length: number): string =>
    detectLanguage(sample.map(({ text }) => text.slice(0, length / sample.length)).join(' ') || title, meta.language);
  // English shows at a glance. Close relatives, such as Danish and Norwegian, take more to tell apart.
  return detectIn(LANGUAGE_SAMPLE / 3) === 'en' ? 'en' : detectIn(LANGUAGE_SAMPLE);
}

/** Fills the columns of a page's passages, a line at a time. */
class PassageWriter {
  readonly passages: Passages;
  readonly anchors: string[] = [''];
  readonly rows: PreparedPage['rows'] = new Map();
  readonly definitions: PreparedPage['definitions'] = [];
  /** Of the main content. */
  words: number = 0;
  readonly #context: ContextFinder;
  readonly #passageOfLine: Int32Array;
  #count = 0;

  constructor(outline: Outline, count: number, language: string) {
    this.passages = emptyPassages(count);
    this.#context = new ContextFinder(this.passages, language);
    this.#passageOfLine = scratch.integers(outline.lines.length).fill(-1);
  }

  write({ line, index, start: lineStart }: ShownLine, pieces: Piece[]): void {
    const { passages, anchors } = this;
    const { text, block, parent, anchor = '', ordinal = -1, post = -1, group = -1, confidence } = line;
    const first = this.#count;
    const kind = index < 0 ? CLUTTER : line.kind === 'heading' ? HEADING : 0;
    const isProse = kind !== HEADING && block !== 'code' && block !== 'table-row';
    if (pieces.length === 0) return;
    if (anchor !== anchors[anchors.length - 1]) anchors.push(anchor);
    for (let place = 0; place < pieces.length; place++) {
      const { start, end, words, flags } = pieces[place];
      const passage = this.#count++;
      passages.start[passage] = lineStart + start;
      passages.end[passage] = lineStart + end;
      passages.lineStart[passage] = lineStart;
      passages.line[passage] = index;
      passages.parent[passage] = index < 0 || parent < 0 ? -1 : this.#passageOfLine[parent];
      passages.group[passage] = group < 0 ? -1 : this.#passageOfLine[group];
      passages.flags[passage] =
        flags |
        (line.backMatter ? BACK_MATTER : 0) |
        (place > 0 ? kind & ~HEADING : kind) |
        (isProse && !(flags & CUT_BEFORE) && refersBack(text.slice(start, end)) ? REFERS_BACK : 0);
      passages.block[passage] = BLOCKS.indexOf(block);
      passages.anchor[passage] = anchors.length - 1;
      passages.post[passage] = post;
      passages.ordinal[passage] = place === 0 ? ordinal : -1;
      passages.confidence[passage] = Math.round(confidence * 100);
      passages.words[passage] = words;
      if (index >= 0) this.words += words;
    }
    if (index >= 0) this.#passageOfLine[index] = first;
    if (line.cells && pieces.length === 1) this.rows.set(first, { cells: line.cells, labels: line.labels });
    if (line.defines) this.definitions.push({ name: line.defines, heading: first });
    this.#context.note(line, first, this.#count);
  }
}

const ASKING =
  /[?？؟]|\b(?:how|help|any(?:one|body| advice| ideas?| suggestions?)|I(?:['’]m| am) (?:trying|getting|looking)|I (?:want|need|get an?|can['’]?t|cannot)|problem|error)\b/i;
/** A longer post is an article, whatever it asks on the way. */
const MAX_QUESTION_LENGTH = 450;

/** Flags the opening post of a thread, if it asks something and has replies. */
function markQuestion(page: PreparedPage): void {
  const { posts, passages, title } = page;
  if (!posts.some(({ role }) => role === 'reply')) return;
  const opening = [...passages.post.keys()].filter((passage) => posts[passages.post[passage]]?.role === 'opening');
  const isShort = opening.reduce((sum, passage) => sum + passages.words[passage], 0) <= MAX_QUESTION_LENGTH;
  if (!ASKING.test(title) && !(isShort && opening.some((passage) => ASKING.test(textOf(page, passage))))) return;
  for (const passage of opening) passages.flags[passage] |= ASKS;
}

/** Does all the work on a page that no query changes. */
export function prepare(outline: Outline): PreparedPage {
  const lines = linesInPageOrder(outline);
  const text = lines.map(({ line }) => line.text).join('\n');
  const codes = codesOf(text).slice(0, text.length + 1);
  let count = 0;
  const pieces = lines.map(({ line, start }) => {
    const ofLine = splitLine(line, codes, start, MAX_SENTENCES - count);
    count += ofLine.length;
    return ofLine;
  });
  const language = languageOf(outline);
  const writer = new PassageWriter(outline, count, language);
  lines.forEach((line, at) => writer.write(line, pieces[at]));
  const { passages } = writer;

  // The window's title adds the site's name, which people put in their queries.
  const scan = scanTokens(`${text}\n${outline.title} ${outline.meta.title}`, language);
  const vocabulary = vocabularyOf(scan, hasCues(language));
  shareOutTokens(text, codes, scan, vocabulary, passages);

  const firstTitleToken = passages.endToken.at(-1) ?? 0;
  let endHeadlineToken = firstTitleToken;
  while (endHeadlineToken < scan.count && scan.starts[endHeadlineToken] <= text.length + outline.title.length)
    endHeadlineToken++;

  const page: PreparedPage = {
    title: outline.title,
    site: `${outline.url ?? ''} ${outline.meta.siteName ?? ''}`.toLowerCase(),
    language,
    truncated: outline.truncated,
    withheld: outline.lines.some(isWithheld) || outline.clutter.some(isWithheld),
    words: writer.words,
    text,
    anchors: writer.anchors,
    posts: outline.posts ?? [],
    rows: writer.rows,
    definitions: writer.definitions,
    facts: factsOf(outline.meta),
    passages,
    count,
    terms: vocabulary.terms,
    termStarts: vocabulary.termStarts,
    tokens: vocabulary.tokens,
    firstTitleToken,
    endHeadlineToken,
    abbreviations: findAbbreviations(text, scan, passages.endToken),
  };
  markQuestion(page);
  return page;
}
