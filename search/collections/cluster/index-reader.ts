import { z } from 'zod';
import { faultOfOutcome } from '../../providers/elasticsearch.ts';
import { MAX_COMPLETED_WORDS, MAX_OFFERED_PLACES } from '../limits.ts';
import { labelWords } from '../ranking/completions.ts';
import { type CollectionQuery, decisiveWord } from '../ranking/query.ts';
import type { Candidate, Candidates, Index, OfferedPlace, StoredPage, StoredSections } from '../ranking/scope.ts';
import { FACTS } from '../types.ts';
import { Cluster, type ClusterAddress, ClusterError } from './client.ts';
import { indexOf } from './indexes.ts';
import { clusterQuery, having, havingAny, PAGES } from './query.ts';
import { ClusterStore, found } from './store.ts';

export { ClusterError };

/** What a page of format 1 is taken to weigh, as it is read from its analysis. */
const UNKNOWN_SIZE = 20_000;

const buckets = z.object({ buckets: z.array(z.object({ key: z.string().optional(), doc_count: z.number() })) });
const counted = z.object({ aggregations: z.object({ counts: buckets }).optional() });
const suggested = counted.extend({
  suggest: z.object({ like: z.array(z.object({ options: z.array(z.object({ text: z.string() })) })) }).optional(),
});

/** The ranking's questions, put to a collection's index in a cluster. */
export class ClusterIndex implements Index {
  readonly #cluster: Cluster;
  readonly #store: ClusterStore;
  readonly #index: string;
  readonly #timeoutMs: number;

  constructor({ timeoutMs, ...address }: ClusterAddress & { timeoutMs: number }, collection: string) {
    this.#cluster = new Cluster(address);
    this.#store = new ClusterStore(this.#cluster, collection);
    this.#index = indexOf(collection);
    this.#timeoutMs = timeoutMs;
  }

  async candidates(query: CollectionQuery, wanted: number): Promise<Candidates> {
    const [pages, ...pagesWithWord] = await this.#count([PAGES, ...query.words.map(havingAny)]);
    const ask = (lenient: boolean, needed = query.needed): Promise<z.output<typeof found>> =>
      this.#search(found, {
        query: clusterQuery({ ...query, needed }, lenient, decisiveWord(pagesWithWord, pages)),
        size: wanted,
        collapse: { field: 'hash' },
        _source: ['path', 'hash', 'size'],
      });
    const listed = ({ hits }: z.output<typeof found>, partial: boolean): Candidate[] =>
      hits.hits.map(({ _source: { path, hash, size = UNKNOWN_SIZE }, _score }) => ({
        path,
        hash,
        size,
        score: _score ?? 0,
        partial,
      }));
    const reply = await ask(false);
    let candidates = listed(reply, false);
    if (candidates.length === 0) candidates = listed(await ask(true), false);
    else if (candidates.length < query.limit && query.needed > 1) {
      const full = new Set(candidates.map(({ hash }) => hash));
      candidates.push(...listed(await ask(false, 1), true).filter(({ hash }) => !full.has(hash)));
    }
    return { found: candidates.slice(0, wanted), pages, pagesWithWord, fault: faultOfOutcome(reply) };
  }

  pagesWithRuns(lists: string[][]): Promise<number[]> {
    return this.#count(lists.map((runs) => having(runs, true)));
  }

  pagesWithWords(words: string[]): Promise<number[]> {
    return this.#count(words.map((word) => ({ term: { words: word } })));
  }

  async wordsLike(word: string): Promise<string[]> {
    const term = {
      field: 'words',
      max_edits: 2,
      prefix_length: 0,
      min_word_length: 3,
      size: 50,
      suggest_mode: 'always',
    };
    const json = {
      size: 0,
      query: { prefix: { words: word } },
      // A word has no sign that a regular expression would heed.
      aggs: { counts: { terms: { field: 'words', include: `${word}.*`, size: MAX_COMPLETED_WORDS } } },
      suggest: { like: { text: word, term } },
    };
    const reply = await this.#search(suggested, json).catch((error: unknown): z.output<typeof suggested> => {
      // An index of format 1 has no field of words to suggest from.
      if (error instanceof ClusterError && /^(illegal_argument|search_phase_execution)_/.test(error.type)) return {};
      throw error;
    });
    const near = (reply.suggest?.like[0]?.options ?? []).map(({ text }) => text);
    return [...near, ...(reply.aggregations?.counts.buckets ?? []).map(({ key }) => key!)];
  }

  async sections(paths: string[]): Promise<(StoredSections | undefined)[]> {
    const saved = await this.#store.fields(paths, ['path', 'sections', 'inbound'], { timeoutMs: this.#timeoutMs });
    return saved.map((each) => each && { sections: fromBase64(each.sections), inbound: each.inbound ?? '' });
  }

  async pages(paths: string[], withAnalysis: boolean): Promise<(StoredPage | undefined)[]> {
    const fields = withAnalysis ? [...FACTS, 'analysis' as const] : FACTS;
    const saved = await this.#store.fields(paths, fields, { timeoutMs: this.#timeoutMs });
    return saved.map((each) => each && { ...each, analysis: fromBase64(each.analysis) });
  }

  async placesWith(starts: string[]): Promise<OfferedPlace[]> {
    const prefix = (field: string, value: string, boost = 1): object => ({
      prefix: { [`terms.${field}`]: { value, boost } },
    });
    const key = starts.join('');
    const should = [prefix('names', key, 2), prefix('title', starts[0], 2), { term: { 'terms.names': key } }];
    const { hits } = await this.#search(found, {
      query: { bool: { filter: starts.map((start) => prefix('places', start)), should } },
      size: MAX_OFFERED_PLACES,
      _source: ['path', 'places', 'linkedFrom'],
    });
    return hits.hits.flatMap(({ _source: { path, places = [], linkedFrom = 0 } }) =>
      places.flatMap((place, at) => {
        const words = labelWords(place.label);
        const fits = starts.every((start) => words.some((word) => word.startsWith(start)));
        return fits ? { ...place, path, at, linkedFrom } : [];
      }),
    );
  }

  /** How many pages each filter lets through. */
  async #count(filters: object[]): Promise<number[]> {
    const { aggregations } = await this.#search(counted, { size: 0, aggs: { counts: { filters: { filters } } } });
    return filters.map((_, at) => aggregations?.counts.buckets[at].doc_count ?? 0);
  }

  #search<T>(schema: z.ZodType<T>, json: object): Promise<T> {
    return this.#cluster.ask(`${this.#index}/_search`, schema, {
      json: { track_total_hits: false, ...json },
      timeoutMs: this.#timeoutMs,
    });
  }
}

function fromBase64(text: string | undefined): Uint8Array | undefined {
  return text === undefined ? undefined : Buffer.from(text, 'base64');
}
