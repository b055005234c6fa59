import type { LinkEvidence, PageEvidence, SectionEvidence } from './evidence.ts';
import type { Matcher } from './matcher.ts';

/** A page's words, and its best section's, are each worth up to about 1. The rest is set against those. */
export const WEIGHTS = {
  /** BM25's k1 and b. */
  saturation: 1.5,
  pageLength: 0.6,
  sectionLength: 0.6,

  /** What a word counts for in each place, against one in the text. */
  inTitle: 3,
  inHeadings: 1.5,
  inLabel: 3,
  above: 1,
  inLinks: 1,

  pagePairs: 0.2,
  sectionWords: 1,
  sectionPairs: 0.3,

  /** For a title or a section's label that names the query, and more if it is a defined term or the very query. */
  title: 0.3,
  label: 0.5,
  definition: 0.4,
  same: 0.3,
  /** For a row or list item that starts with the query. */
  entry: 0.3,

  /** For links whose words name the query. */
  pageVotes: 0.2,
  sectionVotes: 0.2,

  /** These two scale the whole score: up for a page that many link to, down for one that is mostly links. */
  linkedFrom: 0.02,
  linkShare: 0.5,
};

export interface Scored {
  score: number;
  /** The index of its best section. */
  section: number;
  /** That section's label is what was asked for. */
  named: boolean;
}

type Field = [counts: Float32Array | undefined, weight: number];

/** Scores pages against each other: one is long or short for the company that it is in. */
export function scorePages(pages: PageEvidence[], matcher: Matcher): Scored[] {
  const total = (part: (page: PageEvidence) => number): number => pages.reduce((sum, page) => sum + part(page), 1);
  const usual = {
    page: total(({ text }) => text.length) / pages.length,
    headings: total(({ headings }) => headings.length) / pages.length,
    section: total(({ text }) => text.length) / total(({ sectionCount }) => sectionCount),
  };
  const bm25f = (fields: Field[], pairWeight: number): number => {
    let score = 0;
    for (let at = 0; at < matcher.weights.length; at++) {
      let count = 0;
      for (const [counts, weight] of fields) if (counts) count += counts[at] * weight;
      score += ((at < matcher.words ? 1 : pairWeight) * matcher.weights[at] * count) / (count + WEIGHTS.saturation);
    }
    return score;
  };

  const scoreSection = ({ label, defines, above, text, entry, links }: SectionEvidence): number => {
    const fields: Field[] = [
      [label.counts, WEIGHTS.inLabel],
      [above, WEIGHTS.above],
      [text.counts, shortness(text.length / usual.section, WEIGHTS.sectionLength)],
      [links.counts, WEIGHTS.inLinks],
    ];
    const fit = label.recall * label.precision;
    return (
      WEIGHTS.sectionWords * bm25f(fields, WEIGHTS.sectionPairs) +
      (WEIGHTS.label + (defines ? WEIGHTS.definition * label.precision : 0)) * fit +
      (label.same ? WEIGHTS.same : 0) +
      WEIGHTS.entry * entry +
      WEIGHTS.sectionVotes * backing(links)
    );
  };

  return pages.map(({ sections, headings, text, links, linkedFrom, linkShare }) => {
    const title = sections[0].label;
    const fields: Field[] = [
      [title.counts, WEIGHTS.inTitle],
      [headings.counts, WEIGHTS.inHeadings * shortness(headings.length / usual.headings, WEIGHTS.pageLength)],
      [text.counts, shortness(text.length / usual.page, WEIGHTS.pageLength)],
      [links.counts, WEIGHTS.inLinks],
    ];
    const asWhole =
      bm25f(fields, WEIGHTS.pagePairs) +
      WEIGHTS.title * title.recall * title.precision +
      WEIGHTS.pageVotes * backing(links);
    const scores = sections.map(scoreSection);
    const best = scores.reduce((most, score, at) => (score > scores[most] ? at : most), 0);
    const standing = (1 + WEIGHTS.linkedFrom * Math.log(1 + linkedFrom)) * (1 - WEIGHTS.linkShare * linkShare);
    const { at, label } = sections[best];
    return { score: (asWhole + scores[best]) * standing, section: at, named: label.recall > 0.9 };
  });
}

function shortness(relativeLength: number, strength: number): number {
  return 1 / (1 - strength + strength * relativeLength);
}

/** From 0 to 1. Each further link adds less. */
function backing({ votes }: LinkEvidence): number {
  return votes / (votes + 2);
}
