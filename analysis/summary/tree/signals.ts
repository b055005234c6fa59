import { scratch } from '../../scratch.ts';
import { MAX_CANDIDATES } from '../limits.ts';
import type { Matches } from '../match.ts';
import {
  BACK_MATTER,
  CLUTTER,
  DEFINITION,
  HEADING,
  LIST_ITEM,
  PARAGRAPH,
  type PreparedPage,
  TERM,
  isSentence,
  lastCharacter,
  textOf,
} from '../prepared-page.ts';
import { bestOf, contentSentences } from '../ranking.ts';
import { type SubjectOf, definingSentence, otherNames, subjectsIn } from './named.ts';
import { type Covers, coversOf, type RarityLevels } from './rarity.ts';
import type { Stretch } from './setting.ts';
import { numberAskedFor } from './wording.ts';

/** What one pass over a page tells about each passage's place and surroundings. */
export interface Signals extends Covers {
  /** For each passage: its `cover`, and that scaled for its length as in BM25. */
  own: Float32Array;
  bm25: Float32Array;
  /** The query's words in the headings above it, in its line, and in the line that introduces its list or answer. */
  inPath: Int32Array;
  inLine: Int32Array;
  inLeadIn: Int32Array;
  /** How well the passages before and after it in its section match, fading with distance. */
  before: Float32Array;
  after: Float32Array;
  /** The passages of the content next to it, or -1, and the words between its heading or lead-in and it. */
  previous: Int32Array;
  next: Int32Array;
  wordsIntoSection: Int32Array;
  wordsAfterLeadIn: Int32Array;
  /** How many sentences of the content come before it, and how many words of its post. */
  sentencesBefore: Int32Array;
  wordsIntoPost: Int32Array;
  subjectOf: SubjectOf;
  /** The sentence that says what the query names. */
  defining: number | undefined;
  /** For each heading, one place up so that the top of the page is 0: of the sentences right under it. */
  sectionWords: Int32Array;
  inSection: Int32Array;
  sectionMatch: Float32Array;
  /** A plain formula's score, all that may be shown, and the best of those in order, which the model scores. */
  rough: Float32Array;
  showable: number[];
  candidates: number[];
}

/** A passage with the kind of number that is asked for is a candidate on a weaker match. */
const NUMBER_FACTOR = 1.5;
const FADE = 0.65;
const SHORTEST_RESCUED = 8;
const RESCUE_MATCH = 0.4;

/** A question, a term, a line that ends in a colon, or a short line that may be a heading that was not found. */
function introduces(page: PreparedPage, passage: number): boolean {
  const { block, words, start, lineStart } = page.passages;
  const last = lastCharacter(page, passage);
  if (':?：？'.includes(last) || block[passage] === TERM) return true;
  return (
    start[passage] === lineStart[passage] &&
    block[passage] === PARAGRAPH &&
    words[passage] <= 8 &&
    !'.!。'.includes(last)
  );
}

function passForward(page: PreparedPage, { exact, loose }: Matches, signals: Signals): void {
  const { flags, parent, words, lineStart, block, post } = page.passages;
  const { own, bm25, cover, sharp, inPath, inLine, before, previous, next, sectionWords } = signals;
  let last = -1;
  let leadIn = -1;
  let sinceLeadIn = 0;
  let inTerm = 0;
  let sentences = 0;
  for (let passage = 0; passage < page.count; passage++) {
    if (loose[passage] !== 0) {
      own[passage] =
        (cover(exact[passage]) + cover(loose[passage]) + sharp(exact[passage]) + sharp(loose[passage])) / 4;
      bm25[passage] = own[passage] / (0.66 + (0.34 * words[passage]) / 20);
    }
    const continuesLine = passage > 0 && lineStart[passage - 1] === lineStart[passage];
    inLine[passage] = loose[passage] | (continuesLine ? inLine[passage - 1] : 0);
    signals.sentencesBefore[passage] = sentences;
    if (flags[passage] & BACK_MATTER) continue;
    if (flags[passage] & CLUTTER) {
      if (passage > 0 && flags[passage - 1] & CLUTTER) {
        next[(previous[passage] = passage - 1)] = passage;
        before[passage] = Math.max(own[passage - 1], before[passage - 1] * FADE);
      }
      continue;
    }

    const heading = parent[passage];
    if (heading >= 0) inPath[passage] = inPath[heading] | loose[heading];
    if (last >= 0) next[(previous[passage] = last)] = passage;
    if (post[passage] >= 0 && post[passage] === post[last])
      signals.wordsIntoPost[passage] = signals.wordsIntoPost[last] + words[last];
    if (flags[passage] & HEADING) {
      leadIn = -1;
      inTerm = 0;
    } else {
      if (last >= 0 && parent[last] === heading) before[passage] = Math.max(own[last], before[last] * FADE);
      if (isSentence(page, passage)) sentences++;
      signals.wordsIntoSection[passage] = sectionWords[heading + 1];
      sectionWords[heading + 1] += words[passage];
      signals.inSection[heading + 1] |= loose[passage];
      signals.sectionMatch[heading + 1] += own[passage] ** 2 * words[passage];
      if (!continuesLine && block[passage] === PARAGRAPH && sinceLeadIn > (block[last] === LIST_ITEM ? 0 : 60))
        leadIn = -1;
      if (leadIn >= 0) {
        signals.inLeadIn[passage] = loose[leadIn];
        signals.wordsAfterLeadIn[passage] = sinceLeadIn + 1;
      }
      if (block[passage] === DEFINITION) signals.inLeadIn[passage] |= inTerm;
      else if (block[passage] === TERM) inTerm = loose[passage];
      sinceLeadIn += words[passage];
      if (introduces(page, passage)) {
        leadIn = passage;
        sinceLeadIn = 0;
      }
    }
    last = passage;
  }
}

function passBackward({ passages, count }: PreparedPage, { own, after, next, inLine }: Signals): void {
  for (let passage = count - 2; passage >= 0; passage--) {
    if (passages.lineStart[passage + 1] === passages.lineStart[passage]) inLine[passage] = inLine[passage + 1];
    const following = next[passage];
    if (
      following >= 0 &&
      passages.parent[following] === passages.parent[passage] &&
      !(passages.flags[following] & HEADING)
    ) {
      after[passage] = Math.max(own[following], after[following] * FADE);
    }
  }
}

/**
 * Clutter that reads as prose, in a line that has much of the query: the content step may have erred. A comment must
 * also have a word of the query that the page's own text lacks.
 */
function rescued(page: PreparedPage, { loose, inTitle }: Matches, { cover, inLine, before }: Signals): number[] {
  const { flags, words, capitals, post } = page.passages;
  const found: number[] = [];
  let inContent = inTitle;
  for (let passage = 0; passage < page.count; passage++) if (!(flags[passage] & CLUTTER)) inContent |= loose[passage];
  for (let passage = 0; passage < page.count; passage++) {
    if ((flags[passage] & (CLUTTER | BACK_MATTER)) !== CLUTTER) continue;
    if (words[passage] < SHORTEST_RESCUED || capitals[passage] * 2 > words[passage]) continue;
    if (post[passage] >= 0 && cover(inLine[passage] & ~inContent) < RESCUE_MATCH / 2) continue;
    if (Math.max(cover(inLine[passage]), before[passage]) < RESCUE_MATCH || introduces(page, passage)) continue;
    // A trail of links ends with the page's title.
    if (page.title === '' || !textOf(page, passage).endsWith(page.title)) found.push(passage);
  }
  return found;
}

function roughScore(signals: Signals, passage: number): number {
  const nearHeading = 1 / (1 + signals.wordsIntoSection[passage] / 100);
  const inAbove = signals.inPath[passage] | signals.inLeadIn[passage];
  const above = inAbove === 0 ? 0 : (signals.cover(inAbove) + signals.sharp(inAbove)) / 2;
  const around = 0.4 * signals.before[passage] + 0.2 * signals.after[passage];
  const prior = 0.03 * nearHeading + 0.1 / (1 + passage / 10);
  const { defining = Infinity } = signals;
  const opening = passage < defining ? 0 : 1 / (1 + passage - defining);
  return signals.own[passage] + 0.8 * above * nearHeading + around + prior + opening;
}

export function readSignals(page: PreparedPage, matches: Matches, rarity: RarityLevels, section?: Stretch): Signals {
  const size = page.count + 1;
  const subjectOf = subjectsIn(page, matches);
  const covers = coversOf(page, matches, rarity, otherNames(page, subjectOf));
  const { byPage, byLanguage, cover, sharp, topic, rarities } = covers;
  const signals: Signals = {
    byPage,
    byLanguage,
    cover,
    sharp,
    topic,
    rarities,
    own: scratch.floats(size),
    bm25: scratch.floats(size),
    inPath: scratch.integers(size),
    inLine: scratch.integers(size),
    inLeadIn: scratch.integers(size),
    before: scratch.floats(size),
    after: scratch.floats(size),
    previous: scratch.integers(size).fill(-1),
    next: scratch.integers(size).fill(-1),
    wordsIntoSection: scratch.integers(size),
    wordsAfterLeadIn: scratch.integers(size),
    sentencesBefore: scratch.integers(size),
    wordsIntoPost: scratch.integers(size),
    subjectOf,
    defining: definingSentence(page, matches, covers, subjectOf),
    sectionWords: scratch.integers(size),
    inSection: scratch.integers(size),
    sectionMatch: scratch.floats(size),
    rough: scratch.floats(size),
    showable: [],
    candidates: [],
  };
  passForward(page, matches, signals);
  passBackward(page, signals);

  signals.showable = contentSentences(page, BACK_MATTER).concat(rescued(page, matches, signals));
  for (const passage of signals.showable) {
    const hasNumber = numberAskedFor(page, matches, passage) === 1;
    signals.rough[passage] = roughScore(signals, passage) * (hasNumber ? NUMBER_FACTOR : 1);
  }
  for (let passage = section?.first ?? 0; passage < (section?.end ?? 0); passage++) signals.rough[passage] *= 2;
  signals.candidates = bestOf(signals.showable, signals.rough, MAX_CANDIDATES);
  return signals;
}
