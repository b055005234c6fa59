import { addressOf } from '../../sites.ts';
import { type CollectionQuery, PAIR_GAP, PAIR_WEIGHTS, WORD_WEIGHTS } from '../query.ts';

export const PAGES = { term: { kind: 'page' } };

const phrase = (field: string, query: string, boost = 1, slop = 0): object => ({
  match_phrase: { [`terms.${field}`]: { query, boost, slop } },
});
const some = (should: object[], least = 1): object => ({ bool: { should, minimum_should_match: least } });

/** The two fields by which `site:` finds a path: its host with each domain above it, and the rest. */
export function placeOf(path: string): { hosts: string[]; folder: string } {
  const [host, ...steps] = addressOf(path).split(/[/?#]/);
  const labels = host.split('.');
  return { hosts: labels.map((_, at) => labels.slice(at).join('.')), folder: ['', ...steps, ''].join('/') };
}

function onSite(site: string): object {
  const { hosts, folder } = placeOf(site);
  return { bool: { filter: [{ term: { hosts: hosts[0] } }, { prefix: { folder } }] } };
}

/** A `lenient` one is for when the first found nothing: any word will do, in any language, outside the content too. */
export function clusterQuery(query: CollectionQuery, lenient: boolean): object {
  const present = (terms: string): object =>
    lenient ? some([phrase('text', terms), phrase('clutter', terms)]) : phrase('text', terms);
  const filter = [PAGES, ...query.phrases.map(present)];
  if (query.words.length > 0)
    filter.push(
      some(
        query.words.map((spellings) => some(spellings.map(present))),
        lenient ? 1 : query.needed,
      ),
    );
  if (query.sites.length > 0) filter.push(some(query.sites.map(onSite)));
  if (query.since) filter.push({ range: { modified: { gte: query.since } } });
  if (query.language && !lenient) filter.push({ terms: { language: [query.language, ''] } });
  const should = (['title', 'headings', 'text'] as const).flatMap((field) => [
    ...query.words.map((spellings) => ({
      dis_max: { queries: spellings.map((word) => phrase(field, word, WORD_WEIGHTS[field])) },
    })),
    // Lucene scores a phrase by the sum of its words' rarities.
    ...query.pairs.map((pair) => phrase(field, pair.join(' '), PAIR_WEIGHTS[field] / 2, PAIR_GAP)),
    ...query.runs.map((run) => phrase(field, run, WORD_WEIGHTS[field] / 2)),
  ]);
  const barred = [...query.excluded.map((terms) => phrase('text', terms)), ...query.excludedSites.map(onSite)];
  return { bool: { filter, should, must_not: barred } };
}
