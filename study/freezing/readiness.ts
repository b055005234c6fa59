import type { Database } from 'better-sqlite3';
import { LENGTH_TOLERANCE } from '../../analysis/summary/match-length.ts';
import { sql } from '../../files/statements.ts';
import { type Condition, HAND_MARKED } from '../definition/schema.ts';
import type { Design } from '../design/design.ts';
import { designOf } from '../design/stored.ts';
import { MAX_TRIALS_PER_PARTICIPANT } from '../limits.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readItems, readPages, readTopics } from '../store/material.ts';
import type { PageRow, PlannedTrial, Study } from '../store/rows.ts';
import { summariserFault } from '../summariser.ts';

export interface ConditionState {
  name: string;
  summaries: number;
  meanWords: number | null;
}

export interface Readiness {
  topics: number;
  pages: number;
  failedPages: PageRow[];
  /** Of a judgment study. */
  conditions: ConditionState[];
  designRows: number;
  trials: number;
  /** Why nobody can go through it, not even as a pilot or a preview. */
  faults: string[];
  /** Why it cannot be launched: the faults, and what a pilot can do without. */
  blockers: string[];
  warnings: string[];
  /** All that people can see to differ between its conditions. */
  differences: string[];
}

const EXAMPLES = 3;

function some(names: string[]): string {
  return names.slice(0, EXAMPLES).join(', ') + (names.length > EXAMPLES ? ` and ${names.length - EXAMPLES} more` : '');
}

function remedy({ show, structure, file, lengthOf }: Condition): string {
  if (lengthOf) return `It needs those of "${lengthOf}" first.`;
  if (show === 'imported') return `Add them to ${file} and run \`skimtree study create\` again.`;
  if (show === 'snippet') return 'The source of the pages gave no snippet. For one of our own, use "method: snippet".';
  if (structure === HAND_MARKED) return 'Mark their outlines in the editor, from the researcher’s page.';
  return 'The method found no text to show in them.';
}

function missingSummaries(db: Database, { name }: Study, condition: Condition): string[] {
  const missing = sql<{ topic: string; page: string }>(
    db,
    `SELECT topic, page FROM items WHERE study = @name
     EXCEPT SELECT topic, page FROM summaries WHERE study = @name AND condition = @condition`,
  ).all({ name, condition: condition.name });
  if (missing.length === 0) return [];
  const pages = some(missing.map(({ topic, page }) => `${page} (topic ${topic})`));
  const count = `${missing.length} ${missing.length === 1 ? 'summary' : 'summaries'}`;
  return [`The condition "${condition.name}" lacks ${count}: ${pages}. ${remedy(condition)}`];
}

function unmatchedLengths(db: Database, study: Study, { name, lengthOf }: Condition): string | false {
  const pages = sql<{ page: string }>(
    db,
    `SELECT a.page FROM summaries a JOIN summaries b USING (study, topic, page)
     WHERE study = ? AND a.condition = ? AND b.condition = ? AND abs(a.words - b.words) > ? * b.words`,
  ).all(study.name, name, lengthOf ?? null, LENGTH_TOLERANCE);
  return (
    pages.length > 0 &&
    `"${name}" is not within ${100 * LENGTH_TOLERANCE}% of the length of "${lengthOf}" for: ${some(pages.map(({ page }) => page))}.`
  );
}

/** Pages that several topics share, and that the design could not keep to one reading. */
function pagesMetTwice(design: Design): string[] {
  const panels = groupBy(design.rows.keys(), (row) => String(design.rows[row].panel));
  const pages = [...panels.values()].flatMap(([row]) => {
    const trials = design.plan(row, 0).filter(({ phase, page }) => page && phase !== 'page');
    const blockOf = ({ phase, block }: PlannedTrial): unknown => (phase === 'practice' ? phase : block);
    return [...groupBy(trials, ({ page }) => page!)].filter(([, own]) => new Set(own.map(blockOf)).size > 1);
  });
  return [...new Set(pages.map(([page]) => page))];
}

/** What a frozen study holds, and what stands between it and its launch. */
export function readinessOf(db: Database, study: Study): Readiness {
  const { name, definition } = study;
  const searching = definition.kind === 'search';
  const [topics, items, pages] = [readTopics(db, name), readItems(db, name), readPages(db, name)];
  const failedPages = pages.filter(({ error }) => error !== null);
  const design = designOf(db, study);
  const mainTopics = new Set(topics.filter(({ practice }) => !practice).map(({ id }) => id));
  const mainItems = items.filter(({ topic }) => mainTopics.has(topic));
  const each = searching ? mainTopics.size : Math.min(mainItems.length, definition.pagesPerParticipant ?? Infinity);
  const needed = Math.max(1, design.rows[0].order.length);
  const trials = each > 0 ? design.plan(0, 0).length : 0;
  const unit = searching ? 'tasks' : 'pages';

  const faults = [
    pages.length === failedPages.length && 'No page could be frozen.',
    each < needed && `Each person gets ${each} ${unit}, and needs at least ${needed} to meet every condition.`,
    trials > MAX_TRIALS_PER_PARTICIPANT &&
      `Each person would get ${trials} trials, and the limit is ${MAX_TRIALS_PER_PARTICIPANT}. Set pagesPerParticipant.`,
    summariserFault(study),
  ].filter((fault) => typeof fault === 'string');

  const byTopic = groupBy(items, ({ topic }) => topic);
  const wanted = definition.pages.perTopic ?? 1;
  const counts = searching ? [] : topics.map(({ id }) => ({ id, count: byTopic.get(id)?.length ?? 0 }));
  const short = counts.filter(({ count }) => count < wanted).map(({ id, count }) => `${id} has ${count}`);
  const unjudged = definition.truth === 'qrels' ? mainItems.filter(({ grade }) => grade === null) : [];
  const metTwice = trials > 0 ? pagesMetTwice(design) : [];
  const warnings = [
    metTwice.length > 0 &&
      `Topics share pages that a person will meet under two conditions, or in practice too: ${some(metTwice)}.`,
    short.length > 0 && `Some topics lack pages: ${some(short)}.`,
    unjudged.length > 0 &&
      `The qrels do not judge these pages, so answers to them cannot be scored: ${some(unjudged.map(({ page }) => page))}.`,
    each > needed && each % needed !== 0 && `${each} ${unit} do not divide evenly among ${needed} conditions.`,
    ...definition.conditions.map((condition) => unmatchedLengths(db, study, condition)),
  ].filter((warning) => typeof warning === 'string');

  const made = sql<Omit<ConditionState, 'name'>>(
    db,
    'SELECT count(*) AS summaries, avg(words) AS meanWords FROM summaries WHERE study = ? AND condition = ?',
  );
  return {
    topics: topics.length,
    pages: pages.length - failedPages.length,
    failedPages,
    conditions: searching ? [] : definition.conditions.map((one) => ({ name: one.name, ...made.get(name, one.name)! })),
    designRows: design.rows.length,
    trials,
    faults,
    blockers: [...faults, ...definition.conditions.flatMap((condition) => missingSummaries(db, study, condition))],
    warnings,
    differences: [],
  };
}
