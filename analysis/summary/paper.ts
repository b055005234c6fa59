import type { Matches } from './match.ts';
import { CLUTTER, HEADING, type PreparedPage } from './prepared-page.ts';
import { type Ranking, byScore, contentSentences, passagesWithout } from './ranking.ts';

/** Pembe and Güngör (2015), section 5, give no weights. These let the query count as much as the rest together. */
const WEIGHTS = { heading: 1, location: 1, 'term frequency': 1, query: 3 };
type Scores = Record<keyof typeof WEIGHTS, Float32Array>;
const NAMES = Object.keys(WEIGHTS) as (keyof Scores)[];

/** Without structure, the title is the only heading and the page the only section. */
function rawScores(page: PreparedPage, matches: Matches, sentences: number[], structured: boolean): Scores {
  const { tokens, passages, count } = page;
  const tokensOf = (passage: number): Uint16Array | Uint32Array =>
    tokens.subarray(passages.firstToken[passage], passages.endToken[passage]);
  const isHeadingWord = new Uint8Array(page.termStarts.length * 2);
  const frequency = new Int32Array(page.termStarts.length * 2);
  for (const token of tokens.subarray(page.firstTitleToken)) isHeadingWord[token] = 1;
  for (let passage = 0; structured && passage < count; passage++) {
    if (passages.flags[passage] & HEADING) for (const token of tokensOf(passage)) isHeadingWord[token] = 1;
  }
  for (const sentence of sentences) for (const token of tokensOf(sentence)) frequency[token]++;

  const scores = Object.fromEntries(NAMES.map((name) => [name, new Float32Array(count)])) as Scores;
  const opened = new Set<number>();
  for (const sentence of sentences) {
    for (const token of tokensOf(sentence)) {
      if (token & 1) continue;
      scores.heading[sentence] += isHeadingWord[token];
      scores['term frequency'][sentence] += frequency[token];
    }
    const section = structured ? passages.parent[sentence] : -1;
    scores.location[sentence] = Number(!opened.has(section));
    opened.add(section);
    scores.query[sentence] = matches.hits[sentence];
  }
  return scores;
}

/** The weighted sum of the four methods' scores, each divided by its highest in the page. */
function scoreSentences(
  page: PreparedPage,
  matches: Matches,
  sentences: number[],
  structured: boolean,
): Omit<Ranking, 'order'> {
  const parts = rawScores(page, matches, sentences, structured);
  const scores = new Float32Array(page.count);
  for (const name of NAMES) {
    const highest = parts[name].reduce((most, score) => Math.max(most, score), 1);
    for (const sentence of sentences) scores[sentence] += parts[name][sentence] *= WEIGHTS[name] / highest;
  }
  return {
    scores,
    reasons: (passage) =>
      NAMES.map((name) => ({ name, value: parts[name][passage] })).sort((a, b) => b.value - a.value),
  };
}

/** A section, or the sentences that a section has outside its subsections. */
interface Claimant {
  score: number;
  /** How many sentences it has, and how many of them its quota holds so far. */
  size: number;
  quota: number;
  parts: Claimant[];
  /** The best first. */
  sentences: number[];
}

function claimantsOf({ passages }: PreparedPage, sentences: number[], scores: ArrayLike<number>): Claimant {
  const create = (): Claimant => ({ score: 0, size: 0, quota: 0, parts: [], sentences: [] });
  const sections = new Map<number, Claimant>();
  const sectionAt = (heading: number): Claimant => {
    let section = sections.get(heading);
    if (!section) {
      sections.set(heading, (section = { ...create(), parts: [create()] }));
      if (heading >= 0) sectionAt(passages.parent[heading]).parts.push(section);
    }
    return section;
  };
  const credit = (claimant: Claimant, sentence: number): void => {
    claimant.score += scores[sentence];
    claimant.size++;
  };
  for (const sentence of byScore(sentences, scores)) {
    const [own] = sectionAt(passages.parent[sentence]).parts;
    own.sentences.push(sentence);
    credit(own, sentence);
    let above = sentence;
    do credit(sectionAt((above = passages.parent[above])), sentence);
    while (above >= 0);
  }
  return sectionAt(-1);
}

/**
 * Shares the summary's sentences among the sections in proportion to their scores, level by level. Sainte-Laguë's
 * rule does the rounding, since under it a larger summary never takes a sentence from a section.
 */
function* byQuota(page: Claimant): Generator<number> {
  const claim = ({ score, size, quota }: Claimant): number => (quota < size ? score / (2 * quota + 1) : -1);
  while (page.quota < page.size) {
    let claimant = page;
    while (claimant.parts.length > 0) {
      claimant.quota++;
      claimant = claimant.parts.reduce((best, part) => (claim(part) > claim(best) ? part : best));
    }
    yield claimant.sentences[claimant.quota++];
  }
}

export function rankBySections(page: PreparedPage, matches: Matches): Ranking {
  const sentences = contentSentences(page);
  const scored = scoreSentences(page, matches, sentences, true);
  return { ...scored, order: byQuota(claimantsOf(page, sentences, scored.scores)) };
}

export function rankFlat(page: PreparedPage, matches: Matches, withClutter: boolean): Ranking {
  const sentences = passagesWithout(page, withClutter ? 0 : CLUTTER);
  const scored = scoreSentences(page, matches, sentences, false);
  return { ...scored, order: byScore(sentences, scored.scores) };
}
