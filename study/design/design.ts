import { type Random, seededRandom, shuffled } from '../../analysis/numbers.ts';
import { groupsOf, KINDS } from '../definition/presets.ts';
import type { Questionnaire } from '../definition/questionnaires.ts';
import type { StudyDefinition } from '../definition/schema.ts';
import { groupBy, pairsOf } from '../statistics/descriptive.ts';
import type { ItemRow, PlannedTrial, TopicRow } from '../store/rows.ts';

/** What one step is about: a page for a topic or, in a search study, the topic alone. */
interface Subject {
  topic: string;
  page: string | null;
  relevant?: boolean;
}

export interface DesignRow {
  /** Of a between-subjects or mixed design. */
  group: string | null;
  /** The conditions of the blocks, in order. Empty in a design without blocks. */
  order: string[];
  /** Which share of the pages, from 0. */
  panel: number;
  /** Which set fills the first block or, in a preference study, which pair of conditions the first page gets. */
  turn: number;
}

/** How many assessors hold each pair, by `pairKey`. */
export type Holders = ReadonlyMap<string, number>;

export interface Design {
  rows: DesignRow[];
  /**
   * The steps of a person in this row. The seed decides only their order. An assessor gets the pairs that the fewest
   * hold, and no step at all if every pair has its assessors.
   */
  plan(row: number, seed: number, holders?: Holders): PlannedTrial[];
}

/** Enough to get used to the screen, where there is no condition to practise. */
const PRACTICE_STEPS = 2;

export const pairKey = ({ topic, page }: Pick<Subject, 'topic' | 'page'>): string => `${topic} ${page}`;

function trial(
  phase: PlannedTrial['phase'],
  about: Pick<PlannedTrial, 'topic' | 'page'>,
  rest: Partial<PlannedTrial> = {},
): PlannedTrial {
  const blank = { block: null, condition: null, otherCondition: null, questionnaire: null, expected: null };
  return { phase, topic: about.topic, page: about.page, ...blank, ...rest };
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

/** Puts one check somewhere in each equal stretch of the steps. `checkAfter` makes it, given the step that it follows. */
function withChecks(
  trials: PlannedTrial[],
  count: number,
  random: Random,
  checkAfter: (check: number, before: PlannedTrial) => PlannedTrial,
): PlannedTrial[] {
  const result = [...trials];
  for (let check = count - 1; check >= 0; check--) {
    const before = Math.floor(((check + random()) * trials.length) / count);
    result.splice(before + 1, 0, checkAfter(check, trials[before]));
  }
  return result;
}

/** They ask for each of two answers in turn. */
function withAttentionChecks(trials: PlannedTrial[], count: number, random: Random): PlannedTrial[] {
  const first = Math.floor(random() * 2);
  return withChecks(trials, count, random, (check, { topic, block }) =>
    trial('check', { topic, page: null }, { block, expected: (check + first) % 2 === 0 ? 0 : 1 }),
  );
}

function withQuestionnaires(
  study: StudyDefinition,
  { order, group }: DesignRow,
  trials: PlannedTrial[],
): PlannedTrial[] {
  const asked = (when: Questionnaire['when'], about: Partial<PlannedTrial>): PlannedTrial[] =>
    (study.questionnaires ?? [])
      .filter((questionnaire) => questionnaire.when === when)
      .map(({ name }) => trial('questionnaire', { topic: null, page: null }, { ...about, questionnaire: name }));
  const whole = { condition: study.design === 'between' ? group : null };
  const middle = trials.flatMap((step, index) => {
    const { phase, block, topic, page, condition, otherCondition } = step;
    const endsBlock = block !== null && trials[index + 1]?.block !== block;
    return [
      step,
      ...(phase === KINDS[study.kind].main
        ? asked('after-task', { block, topic, page, condition, otherCondition })
        : []),
      ...(endsBlock ? asked('after-condition', { block, condition: order[block - 1] }) : []),
    ];
  });
  return [...asked('before', whole), ...middle, ...asked('end', whole)];
}

/** Every two conditions, on each side once. Neighbours are each other's mirror, so a person's sides are balanced too. */
function sidesOf(conditions: string[]): Pick<PlannedTrial, 'condition' | 'otherCondition'>[] {
  return pairsOf(conditions).flatMap(([one, other]) => [
    { condition: one, otherCondition: other },
    { condition: other, otherCondition: one },
  ]);
}

/**
 * Each k rows of a Williams square show every set under every condition once, so after each k rows the sets move on by
 * one block. In the end every set has stood in every block with every order, and no topic is always met first.
 */
function blockRows(group: string | null, conditions: string[], panels: number[], rotate?: boolean): DesignRow[] {
  const k = conditions.length;
  const square = williamsSquare(k);
  return range(rotate ? k : 1).flatMap((round) =>
    panels.flatMap((panel) =>
      square.map((order, row) => ({
        group,
        order: order.map((index) => conditions[index]),
        panel,
        turn: rotate ? Math.floor((round * square.length + row) / k) % k : 0,
      })),
    ),
  );
}

function range(length: number): number[] {
  return Array.from({ length }, (_, index) => index);
}

export function makeDesign(study: StudyDefinition, topics: TopicRow[], items: ItemRow[]): Design {
  const { kind, attentionChecks, relevantFrom, pagesPerParticipant = Infinity } = study;
  const groups = new Map(groupsOf(study).map((group) => [group.name, group.conditions.map(({ name }) => name)]));
  const sides = sidesOf(study.conditions.map(({ name }) => name));
  const practiceTopics = new Set(topics.filter((topic) => topic.practice).map((topic) => topic.id));
  const gold = items.filter((item) => typeof item.gold === 'number');
  const all: Subject[] =
    kind === 'search'
      ? topics.map(({ id }) => ({ topic: id, page: null }))
      : items
          .filter((item) => typeof item.gold !== 'number')
          .map(({ topic, page, grade }) => ({ topic, page, relevant: grade !== null && grade >= relevantFrom }));
  const isPractice = ({ topic }: Subject): boolean => practiceTopics.has(topic);
  const main = all.filter((subject) => !isPractice(subject));
  const practice = unseenAmong(all.filter(isPractice), main);
  const panels =
    kind === 'assessment' ? [main] : sharesOf(shuffled(main, seededRandom(study.seed)), pagesPerParticipant);
  const shares = range(panels.length);
  const rows =
    KINDS[kind].blocks && study.design !== 'paper'
      ? [...groups].flatMap(([group, conditions]) => blockRows(group, conditions, shares, study.rotate))
      : shares.flatMap((panel) =>
          range(kind === 'preference' ? sides.length : 1).map((turn) => ({ group: null, order: [], panel, turn })),
        );

  function practiceSteps({ group }: DesignRow, random: Random): PlannedTrial[] {
    if (practice.length === 0) return [];
    if (!KINDS[kind].blocks) {
      const shown = shuffled(sides, random);
      return practice.slice(0, PRACTICE_STEPS).map((subject, turn) => trial('practice', subject, shown[turn]));
    }
    const order = shuffled(groups.get(group)!, random);
    return range(Math.max(order.length, kind === 'search' ? practice.length : 0)).map((turn) =>
      trial('practice', practice[turn % practice.length], { condition: order[turn % order.length] }),
    );
  }

  function blocks({ order, panel, turn }: DesignRow, random: Random): PlannedTrial[] {
    const sets = setsOf(panels[panel], order.length);
    return order.flatMap((condition, block) =>
      shuffled(sets[(block + turn) % sets.length], random).map((subject) =>
        trial(KINDS[kind].main, subject, { block: block + 1, condition }),
      ),
    );
  }

  const mainSteps: Record<typeof kind, (row: DesignRow, random: Random, holders?: Holders) => PlannedTrial[]> = {
    search: blocks,
    judgment(row, random) {
      const subjects = panels[row.panel];
      if (study.design === 'paper') {
        const trials = paperOrder(subjects, groups.get(null)!, random);
        const needed = trials.filter(({ phase }) => phase !== 'page' || study.truth === 'own');
        return withAttentionChecks(needed, attentionChecks, random);
      }
      const summaries = blocks(row, random);
      const pages = study.truth === 'own' ? shuffled(subjects, random).map((subject) => trial('page', subject)) : [];
      return [...withAttentionChecks(summaries, attentionChecks, random), ...pages];
    },
    preference({ panel, turn }, random) {
      const pairs = panels[panel].map((subject, index) => trial('pair', subject, sides[(index + turn) % sides.length]));
      return withAttentionChecks(shuffled(pairs, random), attentionChecks, random);
    },
    assessment(_row, random, holders) {
      const held = (subject: Subject): number => holders?.get(pairKey(subject)) ?? 0;
      const open = main.filter((subject) => held(subject) < (study.assessors ?? 1));
      const dealt = open.sort((a, b) => held(a) - held(b)).slice(0, pagesPerParticipant);
      // A topic's pages stay together, so that an assessor keeps one standard for them.
      const byTopic = shuffled(groupBy(dealt, ({ topic }) => topic).values(), random);
      const pages = byTopic.flatMap((own) => shuffled(own, random)).map((subject) => trial('page', subject));
      const unused = shuffled(gold, random);
      const count = pages.length > 0 ? Math.min(study.gold?.each ?? 0, gold.length) : 0;
      return withChecks(pages, count, random, (_check, before) => {
        // One of another topic would stand out.
        const ofTopic = unused.findIndex(({ topic }) => topic === before.topic);
        const [item] = unused.splice(Math.max(0, ofTopic), 1);
        return trial('check', item, { expected: item.gold! >= relevantFrom ? 1 : 0 });
      });
    },
  };

  return {
    rows,
    plan(index, seed, holders) {
      if (main.length === 0) return [];
      const [row, random] = [rows[index], seededRandom(seed)];
      const opening = practiceSteps(row, random);
      const steps = mainSteps[kind](row, random, holders);
      return steps.length > 0 ? withQuestionnaires(study, row, [...opening, ...steps]) : [];
    },
  };
}
