import { describe, expect, it } from 'vitest';
import { formatTables } from '../../presentation/table.ts';
import {
  contentCounts,
  evidenceRecall,
  headingCounts,
  hierarchyAccuracy,
  locateTexts,
  meanScore,
  pooledScore,
} from '../../training/measures.ts';

const text = (words) => ({ kind: 'text', text: words });
const heading = (words, ...children) => ({ kind: 'heading', text: words, children });

describe('measures', () => {
  it('count words as often as both texts have them', () => {
    expect(contentCounts('The cat, the hat', 'THE the the dog cat')).toEqual({ hits: 3, found: 5, wanted: 4 });
    expect(contentCounts('a b c d e', 'b c d e f', 4)).toEqual({ hits: 1, found: 2, wanted: 2 });
  });

  it('average over pages or pool their counts', () => {
    const pages = [
      { hits: 9, found: 9, wanted: 9 },
      { hits: 0, found: 0, wanted: 2 },
    ];
    expect([meanScore(pages).f1, pooledScore(pages).f1]).toEqual([0.5, 0.9]);
  });

  it('match headings without their numbers, and take the title for the first', () => {
    const wanted = [{ text: 'Kites' }, { text: '2. Flying' }, { text: 'Repairs' }];
    const answer = { title: 'Kites | Hobby site', sections: [heading('Flying'), heading('Share')] };
    expect(headingCounts(wanted, answer)).toEqual({ hits: 2, found: 3, wanted: 3 });
  });

  it('count a line as wrong under another heading or when it is left out', () => {
    const lines = [
      { text: 'Kites', level: 1 },
      { text: 'Hello' },
      { text: 'Flying', level: 2 },
      { text: 'Run' },
      { text: 'Stop' },
    ];
    const score = (...sections) => hierarchyAccuracy(lines, { title: 'Kites', sections });
    expect(score(text('Hello'), heading('Flying', text('Run'), text('Stop')))).toBe(1);
    expect(score(text('Hello'), heading('Flying'), text('Run'))).toBe(0.6);
  });

  it('do not let a missing short line skip past a long one', () => {
    const long = 'A sentence that is long enough to be found anywhere.';
    expect(locateTexts(['Notes', long, 'Notes'], [long, 'Notes'])).toEqual([-1, 0, 1]);
  });

  it('credit only the evidence within the budget, headings included', () => {
    const answer = { sections: [heading('Two words', text('the wind lifts the kite'))] };
    expect([7, 5, 4].map((budget) => evidenceRecall(['The wind lifts the kite.'], answer, budget))).toEqual([
      1,
      1 / 3,
      0,
    ]);
  });

  it('are printed as text, Markdown or JSON', () => {
    const tables = [
      {
        title: 'T',
        columns: ['Set', 'F1'],
        rows: [
          ['a|b', 0.5],
          ['c', undefined],
        ],
      },
    ];
    expect(formatTables(tables, 'text')).toBe('T\nSet     F1\na|b  0.500\nc        -\n');
    expect(formatTables(tables, 'markdown')).toContain('| Set  |    F1 |\n| ---- | ----: |\n| a\\|b | 0.500 |');
    expect(JSON.parse(formatTables(tables, 'json'))[0].rows[0]).toEqual(['a|b', 0.5]);
  });
});
