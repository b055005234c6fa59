import type { Database } from 'better-sqlite3';
import { ratio } from '../statistics/descriptive.ts';
import { findGrade } from '../store/material.ts';
import { type Audience, readEvents, readTrials } from '../store/responses.ts';
import type { EventData, EventRow, Study, TrialRow } from '../store/rows.ts';

// The report and the exports both read trials from here, so that they cannot count differently.

/** What a person did in a search task. */
interface Activity {
  queries: number;
  clicks: number;
  expansions: number;
  dwellMs: number;
  /** From each query until its results showed, which takes longer with summaries. */
  waitMs: number;
  /** When the query whose results are still to come was made. */
  waitingSince?: number;
  /** The pages that were opened or marked, and whether each was marked relevant in the end. */
  verdicts: Map<string, boolean>;
}

export interface TaskRow extends TrialRow, Activity {
  marked: number;
  markedRelevant: number;
  markedUnjudged: number;
  /** Of the marked pages that the qrels judge. */
  precision: number | null;
}

export function isAnalysed({ status, phase }: TrialRow): boolean {
  return status === 'completed' && phase !== 'practice' && phase !== 'check';
}

/** A judgment that was shown twice, or during which the machine slept, has no true reading time. */
export function hasValidTime({ attempt, clockGap }: TrialRow): boolean {
  return attempt <= 1 && !clockGap;
}

const noActivity = (): Activity => ({
  queries: 0,
  clicks: 0,
  expansions: 0,
  dwellMs: 0,
  waitMs: 0,
  verdicts: new Map(),
});

function record(activity: Activity, { type, data, elapsedMs }: EventRow): void {
  if (type === 'query') {
    if ((JSON.parse(data) as EventData['query']).pageNumber <= 1) activity.queries++;
    activity.waitingSince ??= elapsedMs ?? undefined;
  } else if (type === 'results') {
    activity.waitMs += Math.max(0, (elapsedMs ?? 0) - (activity.waitingSince ?? Infinity));
    activity.waitingSince = undefined;
  } else if (type === 'expand') {
    activity.expansions++;
  } else if (type === 'click') {
    const { page } = JSON.parse(data) as EventData['click'];
    activity.clicks++;
    if (!activity.verdicts.has(page)) activity.verdicts.set(page, false);
  } else if (type === 'dwell') {
    const { dwellMs, hiddenMs } = JSON.parse(data) as EventData['dwell'];
    activity.dwellMs += dwellMs - hiddenMs;
  } else if (type === 'mark') {
    const { page, relevant } = JSON.parse(data) as EventData['mark'];
    activity.verdicts.set(page, relevant);
  }
}

/** Each finished task of a search study, with what its events add up to. */
export function* readTasks(db: Database, study: Study, audience: Audience): Generator<TaskRow> {
  const activities = new Map<string, Activity>();
  for (const event of readEvents(db, study, audience)) {
    const key = `${event.participant} ${event.position}`;
    if (!activities.has(key)) activities.set(key, noActivity());
    record(activities.get(key)!, event);
  }
  for (const trial of readTrials(db, study, audience)) {
    const activity = activities.get(`${trial.participant} ${trial.position}`) ?? noActivity();
    const grades = [...activity.verdicts]
      .filter(([, relevant]) => relevant)
      .map(([page]) => findGrade(db, study.name, trial.topic, page));
    const judged = grades.filter((grade) => grade !== undefined);
    const markedRelevant = judged.filter((grade) => grade >= study.definition.relevantFrom).length;
    yield {
      ...trial,
      ...activity,
      marked: grades.length,
      markedRelevant,
      markedUnjudged: grades.length - judged.length,
      precision: ratio(markedRelevant, judged.length),
    };
  }
}
