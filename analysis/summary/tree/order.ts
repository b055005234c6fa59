import { MOST_CONTEXT } from '../limits.ts';
import { HEADING, type PreparedPage } from '../prepared-page.ts';
import { byScore, contentSentences } from '../ranking.ts';
import type { Cover } from './signals.ts';

/** Up to this share of its words, a passage is on the subject of one already picked. Past it, it repeats that one. */
const HARMLESS_OVERLAP = 0.6;
const LEAST_NOVELTY = 0.1;
/** A shorter passage, such as a price, is news again under another heading. */
const SHORTEST_REPEAT = 8;
/** What a further line costs a reader, in words. It keeps out scraps. */
const LINE_COST = 1;
/** After the first pick, a passage is worth more for the query's words that no pick has yet. */
const NEW_WORDS_BONUS = 2;

/** The share of a passage's words that are marked with the stamp. */
function overlap(
  { tokens, passages }: PreparedPage,
  passage: number,
  stamps: Int32Array,
  stamp: number,
  withStopWords: boolean,
): number {
  let shared = 0;
  let total = 0;
  for (let at = passages.firstToken[passage], end = passages.endToken[passage]; at < end; at++) {
    if (tokens[at] & 1 && !withStopWords) continue;
    total++;
    if (stamps[tokens[at]] === stamp) shared++;
  }
  return shared / (total || 1);
}

export interface Prices {
  headingCost(heading: number): number;
  /** The query's words in each passage, and what a set of them weighs. */
  wordsOf: Int32Array;
  cover: Cover;
}

/**
 * Takes the candidates by the evidence that they promise for each word that they cost. A sentence pays for its heading
 * and for what it refers to until those are in, and loses its worth as far as it repeats a picked one.
 */
export function* byWorth(
  page: PreparedPage,
  candidates: number[],
  scores: Float32Array,
  { headingCost, wordsOf, cover }: Prices,
): Generator<number> {
  const { words, needs, parent, firstToken, endToken } = page.passages;
  const left = [...candidates];
  const picks: number[] = [];
  const isIn = new Uint8Array(page.count);
  const novelty = new Float32Array(page.count).fill(1);
  const comparedWith = new Int32Array(page.count);
  const stamps = new Int32Array(page.termStarts.length * 2);
  let stamp = 0;
  let seen = -1;

  const worthOf = (passage: number): number => {
    let evidence = scores[passage] * words[passage] * novelty[passage];
    let cost = words[passage] + LINE_COST;
    for (let needed = needs[passage], depth = 0; needed >= 0 && !isIn[needed] && depth < MOST_CONTEXT; depth++) {
      evidence += scores[needed] * words[needed];
      cost += words[needed];
      needed = needs[needed];
    }
    if (parent[passage] >= 0 && !isIn[parent[passage]]) cost += headingCost(parent[passage]);
    return evidence / cost;
  };

  while (left.length > 0) {
    let best = 0;
    for (let place = 0, most = -1; place < left.length; place++) {
      // No passage is worth more than its score, unless what it needs is better and so comes first anyway.
      const unseen = wordsOf[left[place]] & ~seen;
      const bonus = unseen === 0 ? 1 : 1 + NEW_WORDS_BONUS * cover(unseen);
      if (scores[left[place]] * bonus <= most) continue;
      const worth = worthOf(left[place]) * bonus;
      if (worth <= most) continue;
      best = place;
      most = worth;
    }
    const passage = left[best];
    // Only the leader is compared with the picks, since a penalty can only keep the others behind it.
    const earlier = novelty[passage];
    for (; comparedWith[passage] < picks.length; comparedWith[passage]++) {
      const pick = picks[comparedWith[passage]];
      if (words[passage] < SHORTEST_REPEAT && parent[pick] !== parent[passage]) continue;
      stamp++;
      for (let at = firstToken[pick]; at < endToken[pick]; at++) stamps[page.tokens[at]] = stamp;
      const fresh = (1 - overlap(page, passage, stamps, stamp, false)) / (1 - HARMLESS_OVERLAP);
      // Only a copy is worth nothing: a stop word, such as "not", may be all the news.
      const isCopy = fresh === 0 && overlap(page, passage, stamps, stamp, true) === 1;
      novelty[passage] = Math.min(novelty[passage], isCopy ? 0 : Math.max(fresh, LEAST_NOVELTY));
    }
    if (novelty[passage] < earlier) continue;

    left.splice(best, 1);
    if (novelty[passage] === 0) continue;
    seen = (picks.length > 0 ? seen : 0) | wordsOf[passage];
    picks.push(passage);
    for (const shown of [passage, needs[passage], parent[passage]]) if (shown >= 0) isIn[shown] = 1;
    yield passage;
  }
}

const OPENING_SENTENCES = 2;
const SHORTEST_SENTENCE = 6;

/** For a page without the query's words: its opening, then each section's first sentence, then each one's second. */
export function outlineAndOpening(page: PreparedPage): { order: number[]; scores: Float32Array } {
  const { parent, words, flags } = page.passages;
  const sentences = contentSentences(page);
  const scores = new Float32Array(page.count);
  const seenInSection = new Int32Array(page.count + 1);
  let seen = 0;
  for (const sentence of sentences) {
    if (words[sentence] < SHORTEST_SENTENCE && !(flags[sentence] & HEADING)) continue;
    const place = ++seenInSection[parent[sentence] + 1];
    scores[sentence] = seen++ < OPENING_SENTENCES ? 1 : 1 / (1 + place);
  }
  return { order: byScore(sentences, scores), scores };
}
