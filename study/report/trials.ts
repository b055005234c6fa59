import { TYPED_ANSWER } from '../definition/questionnaires.ts';
import type { EventData } from '../sessions/events.ts';
import { ratio } from '../statistics/descriptive.ts';
import { readTopics } from '../store/material.ts';
import { readEvents, readParticipants, readResponses, readTrials } from '../store/responses.ts';
import type { Bit, EventRow, Study, TrialRow } from '../store/rows.ts';
import { qrelsOf, type Subject } from './scoring.ts';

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
  /** The pages that were opened or marked: when that first happened, and whether each was marked in the end. */
  visits: Map<string, { firstMs: number | null; marked: boolean }>;
}

export interface TaskRow extends TrialRow, Activity {
  marked: number;
  markedRelevant: number;
  markedUnjudged: number;
  /** The topic's relevant pages in the qrels. Null if they lack the topic. */
  relevantPages: number | null;
  precision: number | null;
  recall: number | null;
  /** Until a relevant page was first opened or marked. Null if none was. */
  firstRelevantMs: number | null;
  typedAnswer: string | null;
  success: Bit | null;
}

export function isAnalysed({ status, phase }: Pick<TrialRow, 'status' | 'phase'>): boolean {
  return status === 'completed' && phase !== 'practice' && phase !== 'check';
}

/** A judgment that was shown twice, or during which the machine slept, has no true reading time. */
export function hasValidTime({ attempt, clockGap }: TrialRow): boolean {
  return attempt <= 1 && !clockGap;
}

export const stepKey = ({ participant, position }: Pick<EventRow, 'participant' | 'position'>): string =>
  `${participant} ${position}`;

const bit = (value: boolean): Bit => (value ? 1 : 0);

/** Whether a grade of the qrels, or the lack of one, counts as relevant. Null if it cannot be scored. */
export function relevanceOf({ definition }: Study, grade: number | null | undefined): Bit | null {
  if (typeof grade === 'number') return bit(grade >= definition.relevantFrom);
  return definition.unjudged === 'irrelevant' ? 0 : null;
}

/** Each answered step but the questionnaires, with the truth that the subject asks for. */
export function* readScoredTrials({ db, study, audience, qrels }: Subject): Generator<TrialRow> {
  for (const trial of readTrials(db, study, audience)) {
    if (qrels && trial.page !== null) {
      trial.grade = qrels.get(trial.topic)?.get(trial.page) ?? null;
      trial.truth = relevanceOf(study, trial.grade);
    }
    if (trial.givenGrade !== null && trial.phase !== 'check') {
      trial.relevant = relevanceOf(study, trial.givenGrade);
      trial.answer = trial.relevant ? 'relevant' : 'irrelevant';
    }
    yield trial;
  }
}

const noActivity = (): Activity => ({ queries: 0, clicks: 0, expansions: 0, dwellMs: 0, waitMs: 0, visits: new Map() });

function record(activity: Activity, { type, data, elapsedMs }: EventRow): void {
  if (type === 'query') {
    if ((JSON.parse(data) as EventData['query']).pageNumber <= 1) activity.queries++;
    activity.waitingSince ??= elapsedMs ?? undefined;
  } else if (type === 'results') {
    activity.waitMs += Math.max(0, (elapsedMs ?? 0) - (activity.waitingSince ?? Infinity));
    activity.waitingSince = undefined;
  } else if (type === 'expand') {
    activity.expansions++;
  } else if (type === 'dwell') {
    const { dwellMs, hiddenMs } = JSON.parse(data) as EventData['dwell'];
    activity.dwellMs += dwellMs - hiddenMs;
  } else if (type === 'click' || type === 'mark') {
    const { page, relevant } = JSON.parse(data) as EventData['mark'];
    const visit = activity.visits.get(page) ?? { firstMs: elapsedMs, marked: false };
    activity.visits.set(page, visit);
    if (type === 'click') activity.clicks++;
    else visit.marked = relevant;
  }
}

const SEGMENTS = new Intl.Segmenter('en', { granularity: 'word' });

/** Words and signs without their case and accents, each between spaces. A number such as -3.5 stays one word. */
function comparableWords(text: string): string {
  const plain = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036F]/g, '')
    .normalize()
    .toLowerCase()
    .replaceAll('’', "'")
    .replace(/(?<![\p{L}\p{N}])[-−](?=\d)/gu, 'minus');
  // Other punctuation is only how a sentence was written, while C++ is not C.
  const words = [...SEGMENTS.segment(plain)].filter(
    ({ isWordLike, segment }) => isWordLike || /[\p{S}#%]/u.test(segment),
  );
  return ` ${words.map(({ segment }) => segment).join(' ')} `;
}

/** Whether what was typed holds, as whole words, one of the spellings that the key has between its bars. */
export function isRightAnswer(typed: string, key: string): boolean {
  const words = comparableWords(typed);
  return key
    .split('|')
    .map(comparableWords)
    .some((spelling) => spelling.trim() !== '' && words.includes(spelling));
}

/** Each finished task with its activity. Both come in the order of participants, so only one person's is held. */
function* withActivities({ db, study, audience }: Subject): Generator<[TrialRow, Activity]> {
  const places = new Map(readParticipants(db, study, audience).map(({ pseudonym }, place) => [pseudonym, place]));
  const events = readEvents(db, study, audience);
  const activities = new Map<string, Activity>();
  try {
    let [next, place] = [events.next(), -1];
    for (const trial of readTrials(db, study, audience)) {
      if (places.get(trial.participant) !== place) activities.clear();
      place = places.get(trial.participant)!;
      for (; !next.done && places.get(next.value.participant)! <= place; next = events.next()) {
        const key = stepKey(next.value);
        if (!activities.has(key)) activities.set(key, noActivity());
        record(activities.get(key)!, next.value);
      }
      yield [trial, activities.get(stepKey(trial)) ?? noActivity()];
    }
  } finally {
    events.return?.();
  }
}

/** Each finished task of a search study, with what its events add up to. */
export function* readTasks(subject: Subject): Generator<TaskRow> {
  const { db, study, audience } = subject;
  const typed = new Map<string, string | null>();
  for (const response of readResponses(db, study, audience)) {
    if (response.questionnaire === TYPED_ANSWER.questionnaire) typed.set(stepKey(response), response.text);
  }
  const keys = new Map(readTopics(db, study.name).map(({ id, answer }) => [id, answer]));
  const qrels = qrelsOf(subject);
  const isRelevant = (grade?: number): boolean => relevanceOf(study, grade) === 1;
  const totals = new Map([...qrels].map(([topic, grades]) => [topic, [...grades.values()].filter(isRelevant).length]));

  for (const [trial, activity] of withActivities(subject)) {
    const grades = qrels.get(trial.topic);
    const visits = [...activity.visits].map(([page, visit]) => ({ grade: grades?.get(page), ...visit }));
    const marks = visits.filter(({ marked }) => marked).map(({ grade }) => grade);
    const markedRelevant = marks.filter(isRelevant).length;
    // A topic that nobody judged has no score, even where unjudged pages count as not relevant.
    const scored = grades ? marks.filter((grade) => relevanceOf(study, grade) !== null) : [];
    const relevantPages = totals.get(trial.topic) ?? null;
    const typedAnswer = typed.get(stepKey(trial)) ?? null;
    const key = study.definition.tasks?.answer && keys.get(trial.topic);
    yield Object.assign(trial, activity, {
      marked: marks.length,
      markedRelevant,
      markedUnjudged: marks.filter((grade) => grade === undefined).length,
      relevantPages,
      precision: ratio(markedRelevant, scored.length),
      recall: ratio(markedRelevant, relevantPages ?? 0),
      firstRelevantMs: visits.find(({ grade }) => isRelevant(grade))?.firstMs ?? null,
      typedAnswer,
      success: key ? bit(isRightAnswer(typedAnswer ?? '', key)) : relevantPages ? bit(markedRelevant > 0) : null,
    });
  }
}

export const secondsOf = (trials: TrialRow[]): number[] =>
  trials.filter(hasValidTime).map((trial) => trial.activeMs / 1000);
