import { InputError, chooseFrom } from '../../files/input-error.ts';
import { Draft, type Shown } from './draft.ts';
import { DEFAULT_WORDS } from './limits.ts';
import { type Matches, matchQuery } from './match.ts';
import { DEFAULT_SUMMARY_METHOD, SUMMARY_METHODS } from './methods.ts';
import { foldedHeadings, toSections } from './nodes.ts';
import type { PreparedPage } from './prepared-page.ts';
import type { Ranking, SummaryMethod } from './ranking.ts';
import { fillWithWholePassages } from './steps.ts';
import type { Explanation, Summary, SummaryOptions } from './types.ts';

interface Selection {
  matches: Matches;
  ranking: Ranking;
  shown: Shown[];
}

/** A page is about something else if the words that it lacks are this share of the query. */
const OFF_TOPIC_SHARE = 0.5;

function missingShare({ words, inPage, framing }: Matches, { weights }: Ranking): number {
  const weightOf = (bits: number): number =>
    words.reduce((sum, _, word) => sum + ((bits >> word) & 1) * (weights?.[word] ?? 1), 0);
  return weightOf(~inPage & ~framing) / weightOf(~framing);
}

function threadOf({ posts }: PreparedPage): Summary['thread'] {
  if (posts.every(({ role }) => role === 'comment')) return undefined;
  const replies = posts.filter(({ role }) => role === 'reply');
  return { replies: replies.length, accepted: replies.some(({ accepted }) => accepted) };
}

function methodOf({ method = DEFAULT_SUMMARY_METHOD }: SummaryOptions): SummaryMethod {
  return chooseFrom(SUMMARY_METHODS, method, 'summary method');
}

function select(page: PreparedPage, options: SummaryOptions, method: SummaryMethod): Selection {
  const { query, words = DEFAULT_WORDS } = options;
  if (typeof query !== 'string') throw new InputError('A summary needs a query, as text. It may be empty.');
  if (!(words >= 1)) throw new InputError(`A summary needs a length of one word or more, not ${words}.`);
  const matches = matchQuery(page, query);
  const ranking = method.rank(page, matches, options);
  const draft = new Draft(page, matches, method);
  const { fill = fillWithWholePassages } = method;
  fill(draft, ranking.order, Math.min(Math.floor(words), method.mostWords ?? Infinity));
  return { matches, ranking, shown: draft.finish() };
}

/** Summarises by a method that need not be in the table, such as one with a model that was just trained. */
export function summarizeBy(method: SummaryMethod, page: PreparedPage, options: SummaryOptions): Summary {
  const { matches, ranking, shown } = select(page, options, method);
  const flat = !method.showsHeading;
  const missing = page.withheld
    ? []
    : matches.words.filter((_, word) => !((matches.inPage | matches.framing) & (1 << word)));
  return {
    title: page.title,
    sections: toSections(page, matches, shown, flat, method.takesModel && ranking.scores),
    folded: flat ? [] : foldedHeadings(page, matches, shown),
    words: shown.reduce((sum, { words }) => sum + words, 0),
    pageWords: page.words,
    language: page.language,
    missing: missing.map(({ text }) => text),
    matched: matches.inPage !== 0,
    offTopic: (missing.length > 0 && missingShare(matches, ranking) >= OFF_TOPIC_SHARE) || undefined,
    facts: page.facts,
    thread: threadOf(page),
    truncated: page.truncated,
  };
}

/** A page's own sentences that answer a query, under their headings, in at most `words` words. */
export function summarize(prepared: PreparedPage, options: SummaryOptions): Summary {
  return summarizeBy(methodOf(options), prepared, options);
}

/** Why each node of the same summary is there, in page order. */
export function explain(page: PreparedPage, options: SummaryOptions): Explanation[] {
  const { ranking, shown } = select(page, options, methodOf(options));
  const { line, lineStart } = page.passages;
  return shown.map(({ passage, start, end, budget, role }) => ({
    text: page.text.slice(start, end),
    line: line[passage],
    start: start - lineStart[passage],
    end: end - lineStart[passage],
    budget,
    role,
    score: ranking.scores[passage],
    reasons: role === 'sentence' ? ranking.reasons(passage) : [],
  }));
}
