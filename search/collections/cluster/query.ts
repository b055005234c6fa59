import { addressOf } from '../../sites.ts';
import { type Clause, type CollectionQuery, PAIR_GAP } from '../ranking/query.ts';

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

/** The pages that have all of these runs of terms in their main content or, if `lenient`, around it. */
export function having(runs: string[], lenient: boolean): object {
  return {
    bool: { filter: runs.map((run) => some([phrase('text', run), ...(lenient ? [phrase('clutter', run)] : [])])) },
  };
}

export function havingAny(runs: string[]): object {
  return some(runs.map((run) => phrase('text', run)));
}

function scored({ field, runs, near, weight }: Clause): object {
  // Lucene scores a phrase by the sum of its words' rarities.
  if (near) return phrase(field, runs.join(' '), weight / 2, PAIR_GAP);
  return { dis_max: { queries: runs.map((run) => phrase(field, run, weight)) } };
}

/** A `lenient` one is for when the first found nothing: any word will do, in any language, outside the content too. */
export function clusterQuery(query: CollectionQuery, lenient: boolean, decisive: number): object {
  const present = (run: string): object => having([run], lenient);
  const wordAt = (spellings: string[], word: number): object =>
    some([
      ...spellings.map(present),
      ...query.clauses.filter(({ field, words }) => /names|links/.test(field) && words.includes(word)).map(scored),
    ]);
  const filter = [PAGES, ...query.phrases.map(present)];
  const words = query.words.map(wordAt);
  const enough = [some(words, lenient ? 1 : query.needed), ...(decisive < 0 ? [] : [words[decisive]])];
  if (words.length > 0) filter.push(some(enough));
  if (query.sites.length > 0) filter.push(some(query.sites.map(onSite)));
  if (query.since) filter.push({ range: { modified: { gte: query.since } } });
  if (query.language && !lenient) filter.push({ terms: { language: [query.language, ''] } });
  const barred = [...query.excluded.map((terms) => phrase('text', terms)), ...query.excludedSites.map(onSite)];
  return { bool: { filter, should: query.clauses.map(scored), must_not: barred } };
}
