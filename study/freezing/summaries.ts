import { resolve } from 'node:path';
import type { Database } from 'better-sqlite3';
import type { PageLabels } from '../../analysis/labels/labels.ts';
import type { Summary, SummaryNode } from '../../analysis/summary/types.ts';
import { markWords, queryWords } from '../../analysis/text/query.ts';
import { countWords } from '../../analysis/text/words.ts';
import { insert, sql } from '../../files/database.ts';
import { sha256 } from '../../files/signing.ts';
import { inOrder } from '../../workers/in-order.ts';
import type { SummaryJob } from '../../workers/study-tasks.ts';
import { type Condition, HAND_MARKED, NO_STRUCTURE } from '../definition/schema.ts';
import { type ImportedNode, type ImportedSummary, readImportedSummaries } from '../inputs/summaries.ts';
import { PAGES_AT_ONCE } from '../limits.ts';
import type { Stimulus } from '../sessions/stimulus.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { findPage, findTopic, readItems, readLabels, readPageSource } from '../store/material.ts';
import type { ItemRow, PageRow, Study, SummaryRow } from '../store/rows.ts';
import { changeDraft } from './draft.ts';
import { isPageFault, type StudyPool } from './pages.ts';
import type { OnProgress } from './supplies/supply.ts';

/** What a summary is made from: work for a thread, or the thing itself. Nothing, if it cannot be made yet. */
type Recipe = { job: SummaryJob } | { made: Stimulus } | undefined;

interface Order {
  key: { study: string; topic: string; page: string; condition: string };
  recipe: Recipe;
  recipeHash: string | undefined;
}

export interface SummaryWork {
  db: Database;
  study: Study;
  pool: StudyPool;
  conditions: Condition[];
  /** By condition. */
  imported?: Map<string, FindImported>;
  onProgress?: OnProgress;
}

const THE_SUMMARY = 'WHERE study = @study AND topic = @topic AND page = @page AND condition = @condition';

function recipeFor(work: SummaryWork, condition: Condition, item: ItemRow, page: PageRow, labels?: PageLabels): Recipe {
  const { query } = findTopic(work.db, work.study.name, item.topic);
  const head = { title: page.title, url: page.url };
  if (condition.show === 'snippet') {
    const { snippet } = item;
    return snippet ? { made: { ...head, snippet, marks: markWords(snippet, queryWords(query)) } } : undefined;
  }
  if (condition.show === 'imported') {
    const found = work.imported?.get(condition.name)?.(item.topic, page);
    return found && { made: { ...head, summary: toSummary(found, query, page) } };
  }
  const { method, structure, lengthOf } = condition;
  const other = { study: work.study.name, topic: item.topic, page: page.id, condition: lengthOf };
  const stored = sql<SummaryRow>(work.db, `SELECT words FROM summaries ${THE_SUMMARY}`);
  const words = lengthOf ? stored.get(other)?.words : condition.words;
  if (lengthOf && !words) return undefined;
  const job = { query, method, words, nearest: Boolean(lengthOf) };
  if (structure === HAND_MARKED) return labels && { job: { ...job, labels: labels.lines } };
  return { job: structure === NO_STRUCTURE ? { ...job, flat: true } : { ...job, structure } };
}

/** The page's summaries that are not stored as their recipes now have them. */
function ordersFor(work: SummaryWork, page: PageRow, items: ItemRow[], labels?: PageLabels): Order[] {
  const { db, study, conditions } = work;
  const stored = sql<SummaryRow>(db, `SELECT recipe FROM summaries ${THE_SUMMARY}`);
  return items.flatMap((item) =>
    conditions.flatMap((condition) => {
      const key = { study: study.name, topic: item.topic, page: page.id, condition: condition.name };
      const recipe = recipeFor(work, condition, item, page, labels);
      const recipeHash = recipe && sha256(JSON.stringify([recipe, page.hash, page.title, page.url, study.summariser]));
      return stored.get(key)?.recipe === recipeHash ? [] : { key, recipe, recipeHash };
    }),
  );
}

async function fillOrders({ db, study, pool }: SummaryWork, page: PageRow, orders: Order[]): Promise<void> {
  const jobs = orders.flatMap(({ recipe }) => (recipe && 'job' in recipe ? recipe.job : []));
  const run = jobs.length > 0 ? pool.run('summarizePage', { source: readPageSource(db, page), jobs }) : undefined;
  // A page that cannot be summarised shows up among the missing summaries.
  const summaries = await run?.catch((error: unknown) => (isPageFault(error) ? [] : Promise.reject(error)));

  function stimulusFrom(recipe: Recipe): Stimulus | undefined {
    if (!recipe || 'made' in recipe) return recipe?.made;
    const summary = summaries![jobs.indexOf(recipe.job)];
    // Folded headings are links, which a trial has none of.
    return summary && { title: page.title, url: page.url, summary: { ...summary, folded: [] } };
  }

  changeDraft(db, study.name, () => {
    for (const { key, recipe, recipeHash } of orders) {
      sql(db, `DELETE FROM summaries ${THE_SUMMARY}`).run(key);
      const stimulus = stimulusFrom(recipe);
      const words = stimulus && ('summary' in stimulus ? stimulus.summary.words : countWords(stimulus.snippet));
      if (!words) continue;
      const content = JSON.stringify(stimulus);
      insert(db, 'summaries', { ...key, recipe: recipeHash, hash: sha256(content), words, content });
    }
  });
}

/** Brings the summaries of these conditions up to date. A page is read only if it has to be. */
export async function makeSummaries(work: SummaryWork): Promise<void> {
  const { db, study, onProgress } = work;
  const labels = readLabels(db, study.name);
  const itemsByPage = groupBy(readItems(db, study.name), (item) => item.page);
  // A condition that takes its length from another comes after it.
  const rounds = [false, true].map((later) => work.conditions.filter(({ lengthOf }) => Boolean(lengthOf) === later));
  let done = 0;
  await inOrder(itemsByPage, PAGES_AT_ONCE, async ([id, items]) => {
    const page = findPage(db, study.name, id)!;
    for (const conditions of rounds) {
      const orders = ordersFor({ ...work, conditions }, page, items, labels.get(id));
      if (orders.length > 0) await fillOrders(work, page, orders);
    }
    onProgress?.('Summarising', ++done, itemsByPage.size);
  });
}

/** Finds the summary that a condition's file has for a page. */
export type FindImported = (topic: string, page: PageRow) => ImportedSummary | undefined;

export async function readImported({ file }: Condition, folder: string): Promise<FindImported> {
  const summaries = await readImportedSummaries(resolve(folder, file!));
  const byKey = new Map(summaries.map((summary) => [`${summary.topic ?? ''} ${summary.page}`, summary]));
  return (topic, { id, url }) =>
    [`${topic} ${id}`, `${topic} ${url}`, ` ${id}`, ` ${url}`].map((key) => byKey.get(key)).find(Boolean);
}

/** Gives another summariser's text our shape, with the query's words marked as in every other condition. */
export function toSummary({ sections }: ImportedSummary, query: string, page: PageRow): Summary {
  const wanted = queryWords(query);
  let words = 0;
  const toNode = ({ kind, text, children }: ImportedNode): SummaryNode => {
    words += countWords(text);
    const place = { budget: 0, line: -1, start: 0, end: text.length };
    const block = kind === 'heading' ? 'heading' : 'paragraph';
    return { kind, text, block, marks: markWords(text, wanted), ...place, children: children?.map(toNode) };
  };
  const nodes = sections.map(toNode);
  const remarks = { language: '', missing: [], matched: true, truncated: false };
  return { title: page.title, sections: nodes, folded: [], words, pageWords: page.words ?? 0, ...remarks };
}
