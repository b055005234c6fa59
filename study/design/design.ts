import { type Random, seededRandom, shuffled } from '../../analysis/numbers.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { groupBy } from '../statistics/descriptive.ts';
import type { ItemRow, PlannedTrial, TopicRow } from '../store/rows.ts';

/** What one trial is about: a page for a topic or, in a search study, the topic alone. */
type Subject = Pick<PlannedTrial, 'topic' | 'page'> & { relevant?: boolean };

export interface DesignRow {
  /** The conditions of the blocks, in order. Empty in the paper's design, which has no blocks. */
  order: string[];
  /** Which share of the pages, from 0. */
  panel: number;
}

export interface Design {
  rows: DesignRow[];
  /** The trials of a person in this row. The seed decides only their order. */
  plan(row: number, seed: number): PlannedTrial[];
}

function trial(phase: PlannedTrial['phase'], subject: Subject, rest: Partial<PlannedTrial> = {}): PlannedTrial {
  return { phase, block: null, topic: subject.topic, page: subject.page, condition: null, expected: null, ...rest };
}

function deal<T>(items: readonly T[], hands: number): T[][] {
  return Array.from({ length: hands }, (_, hand) => items.filter((_item, index) => index % hands === hand));
}

/** Equal shares of the subjects, each with about as many of every topic. The last is filled up from the first. */
function sharesOf(subjects: Subject[], size: number): Subject[][] {
  if (size >= subjects.length) return [subjects];
  const seen = new Map<string, number>();
  const turns = subjects.map((subject) => {
    seen.set(subject.topic, (seen.get(subject.topic) ?? 0) + 1);
    return { subject, turn: seen.get(subject.topic)! };
  });
  const mixed = turns.sort((a, b) => a.turn - b.turn).map(({ subject }) => subject);
  return Array.from({ length: Math.ceil(mixed.length / size) }, (_, share) =>
    Array.from({ length: size }, (_unused, place) => mixed[(share * size + place) % mixed.length]),
  );
}

/**
 * A page that two topics share would be read under two conditions, and the first would help the second. So it changes
 * places with a like subject in the set where the page comes first, if that set has one to give.
 */
function uniteSharedPages(sets: Subject[][]): void {
  const showings = groupBy(sets.flat(), ({ page }) => page ?? '');
  for (const [page, [first, ...others]] of showings) {
    if (!page || others.length === 0) continue;
    const home = sets.find((set) => set.includes(first))!;
    for (const stray of others.filter((other) => !home.includes(other))) {
      const away = sets.find((set) => set.includes(stray))!;
      const free = home.filter((one) => one.relevant === stray.relevant && showings.get(one.page!)!.length === 1);
      const partner = free.find(({ topic }) => topic === stray.topic) ?? free[0];
      if (!partner) continue;
      home[home.indexOf(partner)] = stray;
      away[away.indexOf(stray)] = partner;
    }
  }
}

/** Fixed sets that are alike in their topics and, where qrels say so, in their share of relevant pages. */
function setsOf(subjects: Subject[], count: number): Subject[][] {
  const byTopic = (a: Subject, b: Subject): number => Number(a.topic > b.topic) - Number(a.topic < b.topic);
  const sets = deal(
    subjects.toSorted((a, b) => Number(a.relevant ?? false) - Number(b.relevant ?? false) || byTopic(a, b)),
    count,
  );
  uniteSharedPages(sets);
  return sets;
}

/** Every summary of every page and the page itself, in any order that has a page after all its summaries, for any topic. */
function paperOrder(subjects: Subject[], conditions: string[], random: Random): PlannedTrial[] {
  const queues = [...groupBy(subjects, ({ page }) => page!).values()].map((sharing) => {
    const summaries = sharing.flatMap((one) => conditions.map((condition) => trial('summary', one, { condition })));
    return [...shuffled(summaries, random), ...sharing.map((one) => trial('page', one))];
  });
  const turns = queues.flatMap((queue) => queue.map(() => queue));
  return shuffled(turns, random).map((queue) => queue.shift()!);
}

/** Practice shows whole pages, so it keeps clear of those that will be judged, unless it has no others. */
function unseenAmong(practice: Subject[], main: Subject[]): Subject[] {
  const judged = new Set(main.map(({ page }) => page));
  const unseen = practice.filter(({ page }) => !judged.has(page));
  return unseen.length > 0 ? unseen : practice;
}

/** Puts one check somewhere in each equal stretch of the trials. They ask for each answer in turn. */
function withChecks(trials: PlannedTrial[], count: number, random: Random): PlannedTrial[] {
  const result = [...trials];
  const firstAnswer = Math.floor(random() * 2);
  for (let check = count - 1; check >= 0; check--) {
    const before = Math.floor(((check + random()) * trials.length) / count);
    const { topic, block } = trials[before];
    const expected = (check + firstAnswer) % 2 === 0 ? 0 : 1;
    result.splice(before + 1, 0, trial('check', { topic, page: null }, { block, expected }));
  }
  return result;
}

export function makeDesign(study: StudyDefinition, topics: TopicRow[], items: ItemRow[]): Design {
  const searching = study.kind === 'search';
  const conditions = study.conditions.map((condition) => condition.name);
  const practiceTopics = new Set(topics.filter((topic) => topic.practice).map((topic) => topic.id));
  const all: Subject[] = searching
    ? topics.map(({ id }) => ({ topic: id, page: null }))
    : items.map(({ topic, page, grade }) => ({ topic, page, relevant: grade !== null && grade >= study.relevantFrom }));
  const main = all.filter(({ topic }) => !practiceTopics.has(topic));
  const forPractice = all.filter(({ topic }) => practiceTopics.has(topic));
  const practice = unseenAmong(forPractice, main);
  const panels = sharesOf(shuffled(main, seededRandom(study.seed)), study.pagesPerParticipant ?? Infinity);
  const orders = study.design === 'paper' ? [[]] : williamsSquare(conditions.length);
  const rows = panels.flatMap((_, panel) => orders.map((order) => ({ panel, order: order.map((i) => conditions[i]) })));

  function practiceTrials(random: Random): PlannedTrial[] {
    if (practice.length === 0) return [];
    const order = shuffled(conditions, random);
    return Array.from({ length: Math.max(order.length, searching ? practice.length : 0) }, (_, turn) =>
      trial('practice', practice[turn % practice.length], { condition: order[turn % order.length] }),
    );
  }

  function mainTrials({ order, panel }: DesignRow, random: Random): PlannedTrial[] {
    const subjects = panels[panel];
    const checked = (trials: PlannedTrial[]): PlannedTrial[] => withChecks(trials, study.attentionChecks, random);
    if (study.design === 'paper') {
      const trials = paperOrder(subjects, conditions, random);
      return checked(study.truth === 'own' ? trials : trials.filter(({ phase }) => phase !== 'page'));
    }
    const blocks = setsOf(subjects, order.length).flatMap((set, block) =>
      shuffled(set, random).map((subject) =>
        trial(searching ? 'task' : 'summary', subject, { block: block + 1, condition: order[block] }),
      ),
    );
    const pages = searching || study.truth === 'qrels' ? [] : shuffled(subjects, random);
    return [...checked(blocks), ...pages.map((subject) => trial('page', subject))];
  }

  return {
    rows,
    plan(row, seed) {
      const random = seededRandom(seed);
      return [...practiceTrials(random), ...mainTrials(rows[row], random)];
    },
  };
}

/**
 * Orders of conditions 0 to k - 1 in which each takes each position, and directly follows each other one, equally
 * often. That takes k rows for an even k, and 2k for an odd one.
 */
export function williamsSquare(k: number): number[][] {
  const first = Array.from({ length: k }, (_, place) => (place % 2 === 1 ? (place + 1) / 2 : (k - place / 2) % k));
  const rows = first.map((_, shift) => first.map((condition) => (condition + shift) % k));
  return k % 2 === 1 && k > 1 ? [...rows, ...rows.map((row) => row.toReversed())] : rows;
}
