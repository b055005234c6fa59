import { scratch } from '../../scratch.ts';
import { MAX_CONTEXT } from '../limits.ts';
import { BACK_MATTER, HEADING, type PreparedPage, TABLE_ROW } from '../prepared-page.ts';
import { byScore, contentSentences } from '../ranking.ts';
import { Picks } from './picks.ts';
import type { Cover } from './rarity.ts';

/** What a further line costs a reader, in words. It keeps out scraps. */
const LINE_COST = 2;
/**
 * A passage is worth more for the query's words that no pick has yet. The scores already count them, so for the first
 * pick the bonus only settles a near tie, in which half the query could win over all of it.
 */
const NEW_WORDS_BONUS = { first: 0.4, later: 2 };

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
  prices: Prices,
): Generator<number> {
  const { words, needs, parent, block } = page.passages;
  const { headingCost, wordsOf, cover } = prices;
  const left = byScore(candidates.slice(), scores);
  const picks = new Picks(page);
  const isIn = scratch.integers(page.count);
  const novelty = scratch.floats(page.count).fill(1);
  const asked = left.reduce((all, passage) => all | wordsOf[passage], 0);
  let seen = 0;

  const worthOf = (passage: number): number => {
    let evidence = scores[passage] * words[passage] * novelty[passage];
    let cost = words[passage] + LINE_COST;
    for (let needed = needs[passage], depth = 0; needed >= 0 && !isIn[needed] && depth < MAX_CONTEXT; depth++) {
      // Column heads are a part of what a row says.
      evidence += scores[block[passage] === TABLE_ROW ? passage : needed] * words[needed];
      cost += words[needed];
      needed = needs[needed];
    }
    if (parent[passage] >= 0 && !isIn[parent[passage]]) cost += headingCost(parent[passage]);
    return evidence / cost;
  };

  const placeOfLeader = (): number => {
    const weight = picks.count === 0 ? NEW_WORDS_BONUS.first : NEW_WORDS_BONUS.later;
    const mostBonus = 1 + weight * cover(asked & ~seen);
    let leader = 0;
    // No passage is worth more than its score, unless what it needs is better and so comes first anyway.
    for (let place = 0, most = -1; place < left.length && scores[left[place]] * mostBonus > most; place++) {
      const bonus = 1 + weight * cover(wordsOf[left[place]] & ~seen);
      const worth = scores[left[place]] * bonus > most ? worthOf(left[place]) * bonus : most;
      if (worth <= most) continue;
      leader = place;
      most = worth;
    }
    return leader;
  };

  while (left.length > 0) {
    const place = placeOfLeader();
    const passage = left[place];
    // Only the leader is compared with the picks, since a penalty can only keep the others behind it.
    const earlier = novelty[passage];
    novelty[passage] = Math.min(earlier, picks.noveltyOf(passage));
    if (novelty[passage] < earlier) continue;

    left.splice(place, 1);
    if (novelty[passage] === 0) continue;
    seen |= wordsOf[passage] | (parent[passage] < 0 ? 0 : wordsOf[parent[passage]]);
    picks.add(passage);
    isIn[passage] = 1;
    if (needs[passage] >= 0) isIn[needs[passage]] = 1;
    if (parent[passage] >= 0) isIn[parent[passage]] = 1;
    yield passage;
  }
}

const OPENING_SENTENCES = 2;
const SHORTEST_SENTENCE = 6;

/** For a page without the query's words: its opening, then each section's first sentence, then each one's second. */
export function outlineAndOpening(page: PreparedPage): { order: number[]; scores: Float32Array } {
  const { parent, words, flags } = page.passages;
  const sentences = contentSentences(page, BACK_MATTER);
  const scores = scratch.floats(page.count);
  const seenInSection = scratch.integers(page.count + 1);
  let seen = 0;
  for (const sentence of sentences) {
    if (words[sentence] < SHORTEST_SENTENCE && !(flags[sentence] & HEADING)) continue;
    const place = ++seenInSection[parent[sentence] + 1];
    scores[sentence] = seen++ < OPENING_SENTENCES ? 1 : 1 / (1 + place);
  }
  return { order: byScore(sentences, scores), scores };
}
