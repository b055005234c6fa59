import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { parseStudy } from '../../study/definition/parse.ts';
import { makeDesign, williamsSquare } from '../../study/design/design.ts';
import { studyYaml } from './helpers.ts';

function tally(values) {
  const counts = new Map();
  for (const value of values) counts.set(value, (counts.get(value) ?? 0) + 1);
  return counts;
}

function design({ conditions = 3, topics = 6, pages = 6, pageOf = (topic, rank) => `${topic}-${rank}`, ...settings }) {
  const list = Array.from({ length: conditions }, (_, index) => ({ name: `c${index}` }));
  const { definition } = parseStudy(studyYaml({ conditions: list, ...settings }), 'study.yaml');
  const topicRows = Array.from({ length: topics + 1 }, (_, id) => ({ id: `t${id}`, practice: Number(id === topics) }));
  const items = topicRows.flatMap(({ id }) =>
    Array.from({ length: pages }, (_, rank) => ({ topic: id, page: pageOf(id, rank), rank, grade: rank % 2 })),
  );
  return makeDesign(definition, topicRows, definition.kind === 'search' ? [] : items);
}

const of = (phase, trials) => trials.filter((trial) => trial.phase === phase);

describe('a Williams square', () => {
  it('has the known rows', () => {
    const spell = (k) => williamsSquare(k).map((row) => row.map((condition) => 'ABCD'[condition]).join(''));
    expect(spell(3)).toEqual(['ABC', 'BCA', 'CAB', 'CBA', 'ACB', 'BAC']);
    expect(spell(4)).toEqual(['ABDC', 'BCAD', 'CDBA', 'DACB']);
    expect(spell(1)).toEqual(['A']);
  });

  it.each([2, 3, 4, 5, 6, 9, 20])('balances position and succession for %i conditions', (k) => {
    const rows = williamsSquare(k);
    const places = tally(rows.flatMap((row) => row.map((condition, place) => `${condition}@${place}`)));
    const pairs = tally(rows.flatMap((row) => row.slice(1).map((condition, place) => `${row[place]}>${condition}`)));
    expect([places.size, pairs.size]).toEqual([k * k, k * (k - 1)]);
    expect(new Set([...places.values(), ...pairs.values()])).toEqual(new Set([k % 2 === 1 ? 2 : 1]));
  });
});

describe('the counterbalanced design', () => {
  it('shows a person each page under one condition, and each page equally often under each', () => {
    const sizes = { conditions: fc.integer({ min: 1, max: 5 }), topics: fc.integer({ min: 1, max: 5 }) };
    fc.assert(
      fc.property(fc.record(sizes), fc.nat(), (size, seed) => {
        const { rows, plan } = design(size);
        const plans = rows.map((_, row) => plan(row, seed + row));
        for (const trials of plans) {
          const pages = of('summary', trials).map(({ page }) => page);
          expect(new Set(pages).size).toBe(size.topics * 6);
          expect(
            trials
              .slice(-pages.length)
              .map(({ phase, page }) => phase + page)
              .sort(),
          ).toEqual(pages.map((page) => `page${page}`).sort());
        }
        const cells = tally(of('summary', plans.flat()).map(({ page, condition }) => page + condition));
        expect(cells.size).toBe(size.topics * 6 * size.conditions);
        expect(new Set(cells.values()).size).toBe(1);
      }),
      { numRuns: 30 },
    );
  });

  it('gives each block the same share of each topic and of relevant pages', () => {
    const summaries = of('summary', design({}).plan(0, 1));
    const cells = tally(summaries.map(({ block, topic, page }) => `${block} ${topic} ${page.at(-1) % 2}`));
    expect([cells.size, new Set(cells.values())]).toEqual([36, new Set([1])]);
  });

  it('opens with one practice trial a condition, and spreads checks that ask for both answers', () => {
    const trials = design({ attentionChecks: 2 }).plan(4, 9);
    expect(
      trials
        .slice(0, 3)
        .map(({ phase, topic, condition }) => phase + topic + condition)
        .sort(),
    ).toEqual(['practicet6c0', 'practicet6c1', 'practicet6c2']);
    expect(
      of('check', trials)
        .map(({ expected }) => expected)
        .sort(),
    ).toEqual([0, 1]);
    const places = of('check', trials).map((check) => trials.indexOf(check));
    expect(places[0]).toBeLessThanOrEqual(3 + 18);
    expect(places[1]).toBeGreaterThan(3 + 18);
  });

  it('repeats for a seed and differs for another', () => {
    expect(design({}).plan(0, 5)).toEqual(design({}).plan(0, 5));
    expect(design({}).plan(0, 5)).not.toEqual(design({}).plan(0, 6));
  });

  it('has no full pages when the qrels are the truth', () => {
    expect(of('page', design({ truth: 'qrels', qrels: 'q' }).plan(0, 1))).toEqual([]);
  });

  it('gives a searcher each task once, in blocks', () => {
    const trials = design({ kind: 'search', conditions: 2 }).plan(1, 1);
    expect(trials.map(({ phase }) => phase)).toEqual(['practice', 'practice', ...Array(6).fill('task')]);
    expect(of('task', trials).map(({ condition }) => condition)).toEqual(['c1', 'c1', 'c1', 'c0', 'c0', 'c0']);
    expect(new Set(trials.map(({ topic }) => topic)).size).toBe(7);
  });
});

describe("the paper's design", () => {
  it('shows every summary of a page, and the page after them all', () => {
    fc.assert(
      fc.property(fc.nat(), (seed) => {
        const trials = design({ design: 'paper', conditions: 5, topics: 2 }).plan(0, seed);
        for (const { page } of of('page', trials)) {
          const conditions = trials.filter((trial) => trial.page === page).map(({ condition }) => condition);
          expect([conditions.pop(), conditions.sort()]).toEqual([null, ['c0', 'c1', 'c2', 'c3', 'c4']]);
        }
        expect(of('page', trials)).toHaveLength(12);
      }),
      { numRuns: 20 },
    );
  });

  it('shares 500 pages among five people, five of each topic', () => {
    const { rows, plan } = design({ design: 'paper', topics: 20, pages: 25, pagesPerParticipant: 100 });
    const shares = rows.map((_, row) => of('page', plan(row, 1)));
    expect(new Set(shares.flat().map(({ page }) => page)).size).toBe(500);
    for (const share of shares) expect([...tally(share.map(({ topic }) => topic)).values()]).toEqual(Array(20).fill(5));
  });
});

describe('a page that topics share', () => {
  // Each topic's first page is also the next topic's second, and the last topic is for practice.
  const pageOf = (topic, rank) => (rank < 2 ? `shared-${Number(topic.slice(1)) - rank}` : `${topic}-${rank}`);

  it('is read under one condition, and not in practice', () => {
    fc.assert(
      fc.property(fc.nat(1000), (seed) => {
        const trials = design({ pageOf, seed }).plan(0, 1);
        const summaries = of('summary', trials);
        const pages = new Set(summaries.map(({ page }) => page));
        expect(new Set(summaries.map(({ page, condition }) => page + condition)).size).toBe(pages.size);
        expect([...tally(summaries.map(({ block }) => block)).values()]).toEqual([12, 12, 12]);
        expect(of('practice', trials).filter(({ page }) => pages.has(page))).toEqual([]);
      }),
      { numRuns: 20 },
    );
  });

  it("is shown whole only after its summaries for every topic, in the paper's design", () => {
    const trials = design({ pageOf, design: 'paper' }).plan(0, 1);
    for (const whole of of('page', trials)) {
      const later = of('summary', trials.slice(trials.indexOf(whole)));
      expect(later.map(({ page }) => page)).not.toContain(whole.page);
    }
  });
});

describe('the sets of topics', () => {
  it.each([2, 3, 4, 5])('meet every block and condition equally often, with %i conditions', (k) => {
    const { rows, plan } = design({ kind: 'search', conditions: k, topics: 2 * k, pages: 0 });
    const tasks = rows.flatMap((_, row) => of('task', plan(row, row)));
    const cells = tally(tasks.map(({ topic, block, condition }) => `${topic} ${block} ${condition}`));
    expect([cells.size, new Set(cells.values()).size]).toEqual([2 * k ** 3, 1]);

    const square = tally(tasks.slice(0, tasks.length / k).map(({ topic, condition }) => topic + condition));
    expect([square.size, new Set(square.values()).size]).toEqual([2 * k ** 2, 1]);
  });
});

describe('a preference study', () => {
  it('shows each page under every two conditions on both sides, and balances each person’s sides', () => {
    const { rows, plan } = design({ kind: 'preference' });
    const plans = rows.map((_, row) => of('pair', plan(row, row)));
    const cells = tally(plans.flat().map((pair) => `${pair.page} ${pair.condition} ${pair.otherCondition}`));
    expect([cells.size, new Set(cells.values())]).toEqual([36 * 6, new Set([1])]);
    for (const pairs of plans)
      expect([...tally(pairs.map(({ condition }) => condition)).values()]).toEqual([12, 12, 12]);
  });
});

describe('questionnaires', () => {
  it('stand before the study, after each task and condition, and at the end', () => {
    const questionnaires = ['end', 'after-condition', 'after-task', 'before'].map((when) => ({
      name: when,
      when,
      preset: 'sus',
    }));
    const steps = design({ kind: 'search', design: 'between', topics: 2, pages: 0, questionnaires }).plan(1, 0);
    expect(steps.map((step) => step.questionnaire ?? step.phase).join(' ')).toBe(
      'before practice task after-task task after-task after-condition end',
    );
    expect(new Set(steps.map(({ condition }) => condition))).toEqual(new Set(['c1']));
  });
});
