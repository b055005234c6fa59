import type { Database } from 'better-sqlite3';
import { LENGTH_TOLERANCE } from '../../analysis/summary/match-length.ts';
import { sql } from '../../files/database.ts';
import { countOf } from '../../presentation/labels.ts';
import { liveProviders, searchesLive } from '../definition/presets.ts';
import { type Condition, HAND_MARKED, NO_STRUCTURE, type StudyDefinition } from '../definition/schema.ts';
import type { Design } from '../design/design.ts';
import { designOf } from '../design/stored.ts';
import { MAX_TRIALS_PER_PARTICIPANT } from '../limits.ts';
import { groupBy } from '../statistics/descriptive.ts';
import { readItems, readPages, readPool, readTopics, summariserFault } from '../store/material.ts';
import type { PageRow, PlannedTrial, Study, TopicRow } from '../store/rows.ts';
import { providerAddresses } from '../task-search.ts';

export interface ConditionState {
  name: string;
  summaries: number;
  meanWords: number | null;
}

export interface Readiness {
  topics: number;
  pages: number;
  failedPages: PageRow[];
  /** Of a study whose summaries are made ahead. */
  conditions: ConditionState[];
  /** So many people balance the conditions and their order. */
  balancedBy: number;
  /** So many balance the order of the topics too. */
  designRows: number;
  /** The steps of a session. */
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

function remedy(study: string, { show, structure, file, lengthOf }: Condition): string {
  if (lengthOf) return `It needs those of "${lengthOf}" first.`;
  if (show === 'imported')
    return `\`skimtree study export ${study} --format pages\` gives the pages. Put their summaries in ${file}, and run \`skimtree study create\` again.`;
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
  const count = countOf(missing.length, 'summary', 'summaries');
  return [`The condition "${condition.name}" lacks ${count}: ${pages}. ${remedy(name, condition)}`];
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
    const trials = design
      .plan(row, 0)
      .filter(({ phase, page }) => page && (phase === 'practice' || phase === 'summary'));
    const blockOf = ({ phase, block }: PlannedTrial): unknown => (phase === 'practice' ? phase : block);
    return [...groupBy(trials, ({ page }) => page!)].filter(([, own]) => new Set(own.map(blockOf)).size > 1);
  });
  return [...new Set(pages.map(([page]) => page))];
}

/** How many of the pages that a list names are frozen. */
function countFrozen(
  db: Database,
  study: string,
  listing: string,
  ...rest: string[]
): { listed: number; frozen: number } {
  return sql<{ listed: number; frozen: number }>(
    db,
    `SELECT count(*) AS listed, count(p.hash) AS frozen FROM (${listing}) l
     LEFT JOIN pages p ON p.study = ? AND p.id = l.page`,
  ).get(study, ...rest, study)!;
}

/** Qrels that name pages in another way than the study would make every score zero. */
function strangeQrels(db: Database, { name, definition, launchedAt }: Study, pages: PageRow[]): string | false {
  const listed = sql<{ page: string }>(db, 'SELECT DISTINCT page FROM qrels WHERE study = ?').all(name);
  if (listed.length === 0 || launchedAt) return false;
  const isLive = searchesLive(definition);
  const ids = new Set(pages.map(({ id }) => id));
  if (listed.some(({ page }) => ids.has(page) || (isLive && /^https?:/.test(page)))) return false;
  return `The qrels match none of the study's pages. They have ids such as ${listed[0].page}, and the study has ${isLive ? 'addresses' : `ids such as ${pages[0]?.id}`}.`;
}

/** What keeps a search study's conditions from showing results, and what they would quietly lack. */
function searchTroubles(db: Database, study: Study, topics: TopicRow[]): Pick<Readiness, 'faults' | 'warnings'> {
  const { name, definition } = study;
  const [faults, warnings]: string[][] = [[], []];
  for (const condition of definition.conditions) {
    if (!providerAddresses(study, condition)) {
      faults.push(
        `A bundle holds no provider's address, which "${condition.name}" needs. Make the study from its file.`,
      );
    }
    if (!condition.run) continue;
    const listing = 'SELECT page FROM rankings WHERE study = ? AND condition = ?';
    const empty = topics.filter(
      ({ id }) => countFrozen(db, name, `${listing} AND topic = ?`, condition.name, id).frozen === 0,
    );
    const { listed, frozen } = countFrozen(db, name, listing, condition.name);
    if (empty.length > 0)
      faults.push(
        `The run of "${condition.name}" has no frozen page for these topics: ${some(empty.map(({ id }) => id))}.`,
      );
    else if (frozen < listed)
      warnings.push(
        `${listed - frozen} of the ${listed} results in the run of "${condition.name}" are not among the pages, and are skipped.`,
      );
  }
  const relevant = 'SELECT DISTINCT page FROM qrels WHERE study = ? AND grade >= CAST(? AS INTEGER)';
  const { listed, frozen } = countFrozen(db, name, relevant, String(definition.relevantFrom));
  if (frozen > 0 && frozen < listed)
    warnings.push(
      `${listed - frozen} of the ${listed} relevant pages in the qrels are not among the pages, so nobody can find them.`,
    );
  return { faults, warnings };
}

/** What a frozen study holds, and what stands between it and its launch. */
export function readinessOf(db: Database, study: Study): Readiness {
  const { name, definition } = study;
  const searching = definition.kind === 'search';
  const [topics, items, pages] = [readTopics(db, name), readItems(db, name), readPages(db, name)];
  const failedPages = pages.filter(({ error }) => error !== null);
  const design = designOf(db, study);
  const mainTopics = new Set(topics.filter(({ practice }) => !practice).map(({ id }) => id));
  const mainItems = readPool(db, name);
  const each = searching ? mainTopics.size : Math.min(mainItems.length, definition.pagesPerParticipant ?? Infinity);
  const needed = Math.max(1, design.rows[0].order.length);
  const trials = each > 0 ? design.plan(0, 0).length : 0;
  const unit = searching ? 'tasks' : 'pages';
  const allLive = searching && definition.conditions.every((condition) => liveProviders(definition, condition));
  const troubles = searching ? searchTroubles(db, study, topics) : { faults: [], warnings: [] };
  const gold = items.filter((item) => item.gold !== null).length;

  const faults = [
    pages.length === failedPages.length && !allLive && 'No page could be frozen.',
    each < needed && `Each person gets ${each} ${unit}, and needs at least ${needed} to meet every condition.`,
    trials > MAX_TRIALS_PER_PARTICIPANT &&
      `Each person would get ${trials} trials, and the limit is ${MAX_TRIALS_PER_PARTICIPANT}. Set pagesPerParticipant.`,
    definition.gold &&
      gold < definition.gold.each &&
      `Each assessor is to get ${definition.gold.each} gold questions, but only ${gold} could be frozen.`,
    ...troubles.faults,
    summariserFault(study),
  ].filter((fault) => typeof fault === 'string');
  const blockers = [
    ...faults,
    strangeQrels(db, study, pages) || [],
    ...definition.conditions.map((condition) => missingSummaries(db, study, condition)),
  ].flat();

  const byTopic = groupBy(items, ({ topic }) => topic);
  const wanted = definition.pages.perTopic ?? 1;
  const counts = searching ? [] : topics.map(({ id }) => ({ id, count: byTopic.get(id)?.length ?? 0 }));
  const short = counts.filter(({ count }) => count < wanted).map(({ id, count }) => `${id} has ${count}`);
  const unjudged = definition.truth === 'qrels' ? mainItems.filter(({ grade }) => grade === null) : [];
  const fate =
    definition.unjudged === 'irrelevant'
      ? 'They count as not relevant.'
      : 'Answers to them cannot be scored, unless you set "unjudged: irrelevant".';
  const checks = definition.gold?.each ?? definition.attentionChecks;
  const metTwice = trials > 0 ? pagesMetTwice(design) : [];
  const warnings = [
    metTwice.length > 0 &&
      `Topics share pages that a person will meet under two conditions, or in practice too: ${some(metTwice)}.`,
    short.length > 0 && `Some topics lack pages: ${some(short)}.`,
    unjudged.length > 0 &&
      `The qrels do not judge ${unjudged.length} of the ${mainItems.length} pages: ${some(unjudged.map(({ page }) => page))}. ${fate}`,
    checks > 0 &&
      definition.exclude.failedChecks > checks &&
      `exclude.failedChecks is more than the ${checks} that a person gets, so it excludes nobody.`,
    ...troubles.warnings,
    each > needed && each % needed !== 0 && `${each} ${unit} do not divide evenly among ${needed} conditions.`,
    ...definition.conditions.map((condition) => unmatchedLengths(db, study, condition)),
  ].filter((warning) => typeof warning === 'string');

  const made = sql<Omit<ConditionState, 'name'>>(
    db,
    'SELECT count(*) AS summaries, avg(words) AS meanWords FROM summaries WHERE study = ? AND condition = ?',
  );
  const conditions = searching
    ? []
    : definition.conditions.map((one) => ({ name: one.name, ...made.get(name, one.name)! }));
  return {
    topics: topics.length,
    pages: pages.length - failedPages.length,
    failedPages,
    conditions,
    balancedBy: design.rows.length / (definition.rotate ? needed : 1),
    designRows: design.rows.length,
    trials,
    faults,
    blockers,
    warnings,
    differences: differencesOf(definition, conditions),
  };
}

/** How a condition stands in one respect, or nothing where that does not apply to it. */
type Aspect = (condition: Condition, study: StudyDefinition) => string | false;

const ASPECTS: Record<string, Aspect> = {
  Text({ show, method = 'default', file }) {
    if (show === 'summary') return `a summary by the ${method} method`;
    return show === 'imported' ? `summaries from ${file}` : "the search's snippet";
  },
  Headings: ({ show, structure = 'default' }) =>
    show === 'summary' && (structure === NO_STRUCTURE ? 'none' : `from the ${structure} structure`),
  'Words allowed': ({ show, words }, { kind }) =>
    kind === 'search' && show === 'summary' && String(words ?? 'the default'),
  Ranking(condition, study) {
    const { run, collection = study.pages.collection ?? study.pages.folder } = condition;
    const providers = liveProviders(study, condition);
    if (providers)
      return `live from ${[providers].flat().join(' and ')}, whose pages open more slowly than frozen ones`;
    return run ? `the run ${run} whatever is typed, with snippets by the snippet method` : `a search of ${collection}`;
  },
  Wait: ({ show }, { kind }) =>
    kind === 'search' &&
    (show === 'summary' ? 'results appear once their summaries are ready' : 'results appear at once'),
  Layout: ({ show }, { kind }) =>
    kind === 'search' &&
    (show === 'summary' ? 'taller results, with summaries that a phone shows folded' : 'snippets alone'),
  // A study that was frozen before the setting existed.
  'Query words': ({ show }, { marks }) => !marks && (show === 'snippet' ? 'bold' : 'highlighted'),
};

/** All that people can see to differ between the conditions, meant or not. `made` has the summaries made ahead. */
function differencesOf(study: StudyDefinition, made: { name: string; meanWords: number | null }[]): string[] {
  const differences = Object.entries(ASPECTS).flatMap(([aspect, describe]) => {
    const applying = study.conditions.filter((condition) => describe(condition, study));
    const ways = [...groupBy(applying, (condition) => String(describe(condition, study)))];
    const parts = ways.map(([way, conditions]) => `${way} (${conditions.map(({ name }) => name).join(', ')})`);
    return ways.length > 1 ? `${aspect}: ${parts.join('; ')}.` : [];
  });
  const lengths = made.flatMap(({ name, meanWords: words }) => (words ? { words, name } : []));
  const numbers = lengths.map(({ words }) => words);
  if (Math.max(...numbers) <= (1 + LENGTH_TOLERANCE) * Math.min(...numbers) || numbers.length === 0) return differences;
  const means = lengths.map(({ words, name }) => `${words.toFixed(0)} words (${name})`);
  return [...differences, `Mean length: ${means.join('; ')}.`];
}
