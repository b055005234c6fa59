import type { Database } from 'better-sqlite3';
import { nodesInOrder } from '../analysis/summary/plain-text.ts';
import { createPageService } from '../fetching/service.ts';
import type { PageService } from '../fetching/types.ts';
import { Signer, signingKey } from '../files/signing.ts';
import { Collections } from '../search/collections/collections.ts';
import { ListedPages } from '../search/listed-pages.ts';
import { RESULTS_PER_PAGE } from '../search/providers/limits.ts';
import { createSearch } from '../search/search.ts';
import { storedUrl } from '../search/stored-url.ts';
import { Summaries, type SummaryAnswer } from '../search/summaries.ts';
import type { Search, SearchReply, SearchResult } from '../search/types.ts';
import type { Settings } from '../settings/schema.ts';
import { liveProviders } from './definition/presets.ts';
import type { Condition } from './definition/schema.ts';
import { FREEZE_TIME_MS } from './limits.ts';
import { ensureIndex, frozenCollection } from './search-index.ts';
import { withoutRemarks } from './sessions/stimulus.ts';
import { findPage, readRanking } from './store/material.ts';
import type { Study } from './store/rows.ts';

const SNIPPET_WORDS = 30;

/** What a person typed, in the task of a topic and a condition. */
export interface TaskQuery {
  topic: string;
  condition: Condition;
  query: string;
  page: number;
  signal: AbortSignal;
}

export interface TaskResults {
  reply: SearchReply;
  /** Starts one for each result, in a condition that has them. */
  summaries?: () => Promise<SummaryAnswer>[];
}

interface Opened {
  collections: Collections;
  summaries: Summaries;
  /** By condition. */
  searches: Map<string, Search>;
}

/** The addresses of the live providers that a condition asks. A study that came in a bundle has none. */
export function providerAddresses(study: Study, condition: Condition): string[] | undefined {
  if (!liveProviders(study.definition, condition)) return [];
  return (JSON.parse(study.providers ?? '{}') as Record<string, string[]>)[condition.providers ? condition.name : ''];
}

/**
 * The searches of search studies. They take nothing from the server's settings that could change a result or a summary,
 * such as its providers, a cluster or a model.
 */
export class TaskSearches {
  readonly #settings: Settings;
  /** By the study's hash and its providers. */
  readonly #open = new Map<string, Promise<Opened>>();
  #pages?: PageService;

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  /** With an empty query it only gets ready, so that the threads start before a task's clock does. */
  async search(db: Database, study: Study, asked: TaskQuery): Promise<TaskResults | undefined> {
    const { condition, query, page, signal } = asked;
    const { summaries, searches } = await this.#of(db, study);
    if (!query) return undefined;
    const live = liveProviders(study.definition, condition);
    const collection = live ? undefined : frozenCollection(study, condition);
    // A run's reply is that of an empty query, with the run's pages put in.
    const found = await searches
      .get(condition.name)!
      .search({ query: condition.run ? '' : query, page, collection }, signal);
    const reply = {
      ...found,
      ...(condition.run && (await runPage(db, study, asked, summaries))),
      suggestions: [],
      corrections: [],
    };
    if (condition.show !== 'summary') return { reply };
    const { method, structure, words } = condition;
    // A summary that missed the usual deadline would change the condition. But a live site may never answer.
    const deadlineMs = live ? this.#settings.summaryDeadlineMs : FREEZE_TIME_MS;
    const options = { query: reply.query, method, structure, words, signal, deadlineMs, onPage: true };
    const plain = (answer: SummaryAnswer): SummaryAnswer =>
      answer.problem ? answer : { ...answer, summary: withoutRemarks(answer.summary) };
    return { reply, summaries: () => summaries.forResults(reply.results, options).map((answer) => answer.then(plain)) };
  }

  async close(): Promise<void> {
    await Promise.allSettled([...this.#open.values()].map(async (opening) => (await opening).collections.close()));
    await this.#pages?.close();
  }

  async #of(db: Database, study: Study): Promise<Opened> {
    const key = `${study.hash} ${study.providers}`;
    const known = this.#open.get(key);
    if (known) {
      await known;
      // The study may have been deleted and imported again meanwhile.
      await ensureIndex(db, study, this.#settings.data);
      return known;
    }
    const opening = this.#openFor(db, study);
    this.#open.set(key, opening);
    opening.catch(() => this.#open.delete(key));
    return opening;
  }

  async #openFor(db: Database, study: Study): Promise<Opened> {
    const settings = this.#settings;
    const collections = new Collections({ data: await ensureIndex(db, study, settings.data) });
    this.#pages ??= createPageService({ ...settings, model: undefined, render: false });
    collections.warm();
    await this.#pages.start();
    // Conditions that ask the same providers share their limits.
    const byProviders = new Map<string, Search>();
    const searches = study.definition.conditions.map((condition): [string, Search] => {
      const providers = providerAddresses(study, condition)!;
      const search = byProviders.get(providers.join()) ?? createSearch({ ...settings, providers }, collections);
      byProviders.set(providers.join(), search);
      return [condition.name, search];
    });
    const summaries = new Summaries(this.#pages, new ListedPages(new Signer(signingKey(settings)), collections));
    return { collections, summaries, searches: new Map(searches) };
  }
}

/** A page of a condition's run. The query decides only its snippets and summaries. */
async function runPage(
  db: Database,
  study: Study,
  { topic, condition, query, page, signal }: TaskQuery,
  summaries: Summaries,
): Promise<Pick<SearchReply, 'query' | 'results' | 'hasMore'>> {
  const collection = frozenCollection(study, condition);
  const ranked = readRanking(db, study.name, condition.name, topic).flatMap((id) => {
    const frozen = findPage(db, study.name, id);
    return frozen?.hash ? frozen : [];
  });
  const first = (page - 1) * RESULTS_PER_PAGE;
  const results = ranked.slice(first, first + RESULTS_PER_PAGE).map(async (frozen, index): Promise<SearchResult> => {
    const stored = { collection, path: frozen.id };
    const listed = { url: storedUrl(stored), stored, originalUrl: frozen.url ?? undefined };
    const made = await summaries.forPage(listed, { query, method: 'snippet', words: SNIPPET_WORDS, signal });
    const nodes = made.problem ? [] : nodesInOrder(made.summary.sections);
    const snippet = nodes.map(({ text }) => text).join(' ');
    return { ...listed, title: frozen.title, snippet, providers: [], positions: [first + index + 1], score: 0 };
  });
  return { query, results: await Promise.all(results), hasMore: ranked.length > first + RESULTS_PER_PAGE };
}
