import type { LinkEvidence, PageEvidence, SectionEvidence } from './evidence.ts';
import type { Matcher } from './matcher.ts';

/** A page's words, and its best section's, are each worth up to about 1. The rest is set against those. */
export const WEIGHTS = {
  /** BM25's k1 and b. */
  saturation: 1.5,
  pageLength: 0.55,
  sectionLength: 0.15,

  /** What a word counts for in each place, against one in the text. */
  inTitle: 3,
  inHeadings: 1.5,
  inLabel: 2,
  above: 1,
  inLinks: 1,

  /** For two of the query's words that stand close together. */
  pairs: 0.3,
  /** For a section that has the whole query in one clause, as the sentence that answers a question often does. */
  together: 0.5,

  /** For a title or a section's label that names the query, and more if it is a defined term or the very query. */
  title: 0.5,
  label: 0.35,
  definition: 0.15,
  same: 0.3,
  /** For a first sentence that names the query, as "rm - remove files" does under the title of a command. */
  lead: 0.5,
  /** For a row or list item that starts with the query. */
  entry: 0.3,

  /** For links whose words name the query. */
  pageVotes: 0.2,
  sectionVotes: 0.15,

  /** These two scale the whole score: up for a page that many link to, down for one that is mostly links. */
  linkedFrom: 0.05,
  linkShare: 0.5,
  /** Release notes mention everything and explain little. They lose this share, but less if their title is asked for. */
  changelog: 0.2,
};

export interface Scored {
  score: number;
  /** The index of its best section. */
  section: number;
  /** That section's label is what was asked for. */
  named: boolean;
}

type Field = [counts: Float32Array | undefined, weight: number];

/** What a page is judged against: the others that match. */
export interface Company {
  /** The average lengths, in tokens. */
  page: number;
  headings: number;
  section: number;
  /** How many of them define a name that the query has. */
  defining: number;
}

export function companyOf(pages: PageEvidence[]): Company {
  const total = (part: (page: PageEvidence) => number): number => pages.reduce((sum, page) => sum + part(page), 1);
  return {
    page: total(({ text }) => text.length) / pages.length,
    headings: total(({ headings }) => headings.length) / pages.length,
    section: total(({ text }) => text.length) / total(({ sectionCount }) => sectionCount),
    defining: pages.filter(({ sections }) => sections.some(({ defines, label }) => defines && label.precision > 0.9))
      .length,
  };
}

export function scorePage(page: PageEvidence, matcher: Matcher, company: Company): Scored {
  const { sections, lead, headings, text, links, linkedFrom, linkShare, isChangelog } = page;
  const title = sections[0].label;
  const fields: Field[] = [
    [title.counts, WEIGHTS.inTitle],
    [headings.counts, WEIGHTS.inHeadings * shortness(headings.length / company.headings, WEIGHTS.pageLength)],
    [text.counts, shortness(text.length / company.page, WEIGHTS.pageLength)],
    [links.counts, WEIGHTS.inLinks],
  ];
  const byTitle = WEIGHTS.title * title.recall * title.precision;
  // A single word in a sentence is a mention like any other.
  const byLead = matcher.words > 1 ? WEIGHTS.lead * lead.recall ** 2 * Math.sqrt(lead.precision) : 0;
  const asWhole = bm25f(fields, matcher) + Math.max(byTitle, byLead) + WEIGHTS.pageVotes * backing(links);
  const scores = sections.map((section) => scoreSection(section, matcher, company));
  const best = scores.reduce((most, score, at) => (score > scores[most] ? at : most), 0);
  const standing =
    (1 + WEIGHTS.linkedFrom * Math.log(1 + linkedFrom)) *
    (1 - WEIGHTS.linkShare * linkShare ** 3) *
    (isChangelog ? 1 - WEIGHTS.changelog * (1 - title.recall) : 1);
  const { at, label } = sections[best];
  return { score: (asWhole + scores[best]) * standing, section: at, named: label.recall > 0.9 };
}

function scoreSection(section: SectionEvidence, matcher: Matcher, company: Company): number {
  const { label, defines, above, text, entry, links } = section;
  const fields: Field[] = [
    [label.counts, WEIGHTS.inLabel],
    [above, WEIGHTS.above],
    [text.counts, shortness(text.length / company.section, WEIGHTS.sectionLength)],
    [links.counts, WEIGHTS.inLinks],
  ];
  const fit = label.recall * label.precision;
  // A name that many pages define, as an option or a parameter may be, is at home in none of them.
  const definition = defines ? (WEIGHTS.definition * fit) / Math.sqrt(Math.max(1, company.defining)) : 0;
  return (
    bm25f(fields, matcher) +
    (WEIGHTS.label + definition) * fit +
    (matcher.words > 1 ? WEIGHTS.together * Math.max(text.together ?? 0, label.recall) ** 4 : 0) +
    WEIGHTS.same * label.same +
    WEIGHTS.entry * entry +
    WEIGHTS.sectionVotes * backing(links)
  );
}

/** Each word's counts in the fields are added up before they saturate, so no field can make up for a missing word. */
function bm25f(fields: Field[], { weights, words }: Matcher): number {
  let score = 0;
  for (let at = 0; at < weights.length; at++) {
    let count = 0;
    for (const [counts, weight] of fields) if (counts) count += counts[at] * weight;
    score += ((at < words ? 1 : WEIGHTS.pairs) * weights[at] * count) / (count + WEIGHTS.saturation);
  }
  return score;
}

function shortness(relativeLength: number, strength: number): number {
  return 1 / (1 - strength + strength * relativeLength);
}

/** From 0 to 1. Each further link adds less. */
function backing({ votes }: LinkEvidence): number {
  return votes / (votes + 2);
}
