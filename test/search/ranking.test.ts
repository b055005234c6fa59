import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { Collections } from '../../search/collections/collections.ts';
import { indexInto, removeCollection } from '../../search/collections/manage.ts';
import { editDistance } from '../../search/collections/ranking/spelling.ts';
import { ALL_COLLECTIONS } from '../../search/types.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';

const FILLER = 'The weaver sits down early in the morning and works until the light has gone from the window.';
const defined = (name, signature, text) =>
  `<dl><dt id="${name}"><code>${signature}</code></dt><dd><p>${text}</p></dd></dl>`;
const link = (href, words) => `<p>${FILLER} See <a href="${href}">${words}</a> for more of this.</p>`;

const MANUAL = {
  'reference.html': pageOf(
    'Reference',
    FILLER,
    '<h2 id="threads">Threads</h2>',
    defined('yarn.twist', 'yarn.twist(turns=3)', `Winds two strands into one.</p><p>${FILLER}`),
    defined('yarn.unravel', 'yarn.unravel(length)', `Takes the strands apart again. ${FILLER}`),
    defined('max_shuttle_speed', 'max_shuttle_speed(picks)', `Limits how fast it flies. ${FILLER}`),
    '<h2 id="frames">Frames</h2>',
    'Call getHeddleCount to learn how wide the frame is.',
  ),
  'diary.html': pageOf('Diary', 'Today yarn.twist failed, so we ran yarn.twist again, and then yarn.twist worked.'),
  'porting.html': pageOf('Porting', 'Porting a pattern to another loom is slow, as porting always is.'),
  'network.html': pageOf('Network', FILLER, 'The loom listens on a port.'),
  'care.html': pageOf('Care', FILLER, '<h2 id="oil">Oiling</h2>', 'Two drops a week are enough for each bearing.'),
  'noise.html': pageOf('Noise', link('care.html#oil', 'lubrication')),
  'wear.html': pageOf('Wear', link('care.html#oil', 'lubrication')),
  'contents.html': pageOf(
    'Contents',
    ...['Dyeing wool', 'Dyeing silk', 'Dyeing flax'].map((words) => `<h2><a href="colour.html">${words}</a></h2>`),
  ),
  'names.html': pageOf(
    'Index of names',
    `<dl>${Array.from(
      { length: 24 },
      (_, at) => `<dt id="n${at}">dyeing in vat number ${at}, <a href="colour.html">Colour</a></dt>`,
    ).join('')}</dl>`,
  ),
  'colour.html': pageOf('Colour', FILLER, 'Dyeing takes a day in a warm vat.'),
  'changes.html': pageOf('Loom 2.1 release notes', FILLER, 'The ratchet no longer slips.'),
  'winding.html': pageOf('Winding', FILLER, FILLER, 'The ratchet holds the beam under tension.'),
  'tests.html': pageOf('Tests', FILLER, 'A bobbin IS EMPTY when its core shows.'),
  'rooms.html': pageOf('Rooms', FILLER, 'Leave an empty shelf by the door.'),
  'jobs.html': pageOf('Jobs', FILLER, 'Press the pedal twice to terminate a batch.'),
  'sizes.html': pageOf('Sizes', FILLER, 'A batch has forty yards, and a long batch has sixty.'),
  'treadle.html': pageOf('treadle — foot levers and their cords', 'Tie each cord to a shaft.'),
  'options.html': pageOf(
    'Options',
    `${FILLER} Use --gently with old looms.`,
    '<dl><dt><code>--briskly</code></dt><dd>Beats hard, which is not what --gently does to the weft.</dd>',
    '<dt><code>--gently</code></dt><dd>Beats softly, so that thin threads do not snap.</dd></dl>',
  ),
  'comb.html': pageOf('lm-comb(1)', 'lm-comb - Straighten tangled fleece', FILLER, FILLER),
  'comb.txt': `lm-comb(1)\n==========\n\nlm-comb - Straighten tangled fleece\n\n${FILLER}\n`,
  'sheep.html': pageOf('Sheep', FILLER, '<h2>Tangled fleece</h2>', 'Nobody can straighten it once it is wet.'),
  'sheep.txt': 'Shearing\n========\n\nA tangled fleece blunts the blades.\n',
  'dust.html': pageOf('Цех', 'Пыльность измеряют каждое утро.'),
  'felt.html': pageOf(
    'Felt',
    'Soap and heat mat the fibres, and the cloth shrinks and thickens in the fulling trough.',
  ),
  'trough.html': pageOf('Mills', 'In the fulling trough, soap and heat mat the fibres of any cloth.'),
  'repairs.html': pageOf(
    'Repairs',
    FILLER,
    'Swap the modlue, and mind the spindel of module2.',
    '<h2>Spindle</h2>',
    defined('modulo', 'modulo(picks)', FILLER),
  ),
  'awning.html': pageOf('Awnings', 'Striped cloth hangs over market stalls.'),
  ...Object.fromEntries(
    Array.from({ length: 25 }, (_, at) => [`parts/${at}.html`, pageOf(`Part ${at}`, `This module has ${at} rivets.`)]),
  ),
};
const GUIDE = {
  'knots.html': pageOf('Knots', FILLER, '<h2 id="mend">Mending yarn</h2>', 'Unravel an inch and splice it.'),
};

// `.ci/opensearch start` runs one and prints its address.
const opensearch = process.env.TEST_OPENSEARCH_URL;

describe.each([['SQLite', {}], ...(opensearch ? [['OpenSearch', { opensearch }]] : [])])(
  'ranking in %s',
  (_, place) => {
    const folder = mkdtempSync(join(tmpdir(), 'skimtree-'));
    const settings = { data: join(folder, 'data'), workers: 1, providerDeadlineMs: 60_000, ...place };
    const collections = new Collections(settings);
    const index = (name, files) => indexInto(settings, name, { paths: [writeFiles(files, join(folder, name))] });
    const search = (query, more) => collections.search('loom', { query, ...more });
    const placeOf = ({ stored, section }) => stored.path + (section?.anchor ? `#${section.anchor}` : '');
    const places = async (query, more) => (await search(query, more)).hits.map(placeOf);
    const suggested = async (typed, name = 'loom') => (await collections.suggest(name, typed)).map(placeOf);

    beforeAll(() => Promise.all([index('loom', MANUAL), index('knots', GUIDE)]), 180_000);
    afterAll(async () => {
      await Promise.all([collections.close(), removeCollection(settings, 'loom'), removeCollection(settings, 'knots')]);
      rmSync(folder, { recursive: true });
    });

    test.each([
      ['a definition beats mentions', 'yarn.twist', 'reference.html#yarn.twist'],
      ['a name is found by its last part', 'unravel', 'reference.html#yarn.unravel'],
      ['a name is found by its parts', 'shuttle speed', 'reference.html#max_shuttle_speed'],
      ['a camel-case name is too', 'heddle count', 'reference.html#frames'],
      ['an exact word beats its stem', 'port', 'network.html'],
      ['and the other way round', 'porting', 'porting.html'],
      ['links name a section in words that it lacks', 'lubrication', 'care.html#oil'],
      ['a page of links ranks low', 'dyeing', 'colour.html'],
      ['release notes do too', 'ratchet', 'winding.html'],
      ['unless they are asked for', 'ratchet release notes', 'changes.html'],
      ['a stop word may be a keyword', 'IS EMPTY', 'tests.html'],
      ["an everyday word finds the manual's", 'kill a batch', 'jobs.html'],
      ['a first sentence counts like a title', 'straighten tangled fleece', 'comb.html'],
      ['a rare word needs no common one beside it', 'treadle module', 'treadle.html'],
    ])('%s', async (_name, query, expected) => {
      expect((await places(query))[0]).toBe(expected);
    });

    test('a page comes once, with the headings over its best section and a snippet from there', async () => {
      const { hits } = await search('yarn.twist');
      expect(hits.map(({ stored }) => stored.path)).toEqual(['reference.html', 'diary.html']);
      expect(hits[0].section.headings).toEqual(['Threads', 'yarn.twist']);
      expect(hits[0].snippet).toMatch(/^Winds two strands into one\./);
    });

    test('a section without an anchor is found by its words, and its summary by its line', async () => {
      const quote = { start: '--gently', suffix: 'Beats softly, so that' };
      const [{ section }] = (await search('--gently')).hits;
      expect(section).toEqual({ quote, startAt: '@3', headings: ['--gently'] });
      expect(await collections.suggest('loom', '--gen')).toMatchObject([{ section: { quote } }]);
    });

    test("a page's source is not listed beside it, but another text of its name is", async () => {
      expect((await places('tangled fleece')).sort()).toEqual(['comb.html', 'sheep.html', 'sheep.txt']);
      expect(await suggested('lm-co')).toHaveLength(1);
    });

    test('a question lifts the pages that are like its best answers', async () => {
      const found = await places('why does cloth shrink and thicken so much');
      expect(found).toEqual(['felt.html', 'trough.html', 'awning.html']);
    });

    test.each([
      ['unravle', 'unravel'],
      ['Nnravel', 'Unravel'],
      ['nuravel', 'unravel'],
      ['urnavel', 'unravel'],
      ['unarvel', 'unravel'],
      ['unrvael', 'unravel'],
      ['sxraightne', 'straighten'],
      ['!unravle', undefined],
      ['max_shuttle_sp', 'max_shuttle_speed'],
      ['empty bobin', 'empty bobbin'],
      ['warmvat', 'warm vat'],
      ['vatwarm', undefined],
      ['unravelling', undefined],
      ['"unravle"', undefined],
      ['xylophone', undefined],
    ])('%s is corrected to %s', async (query, corrected) => {
      expect((await search(query)).correctedQuery).toBe(corrected);
    });

    test("a page's own slip is searched as typed, and the common word is offered", async () => {
      const { hits, ...outcome } = await search('modlue');
      expect(hits.map(placeOf)).toEqual(['repairs.html']);
      expect(outcome).toMatchObject({ correctedQuery: undefined, corrections: ['module'] });
      expect((await search('rivets modlue')).corrections).toEqual(['rivets module']);
      expect((await search('modlue', { asTyped: true })).corrections).toEqual([]);
    });

    test.each([
      ['a name that a page defines', 'modulo'],
      ['a word whose neighbour is as rare', 'spindel'],
      ['a name with a digit', 'module2'],
      ['a word in quotes', '"modlue"'],
    ])('nothing is offered for %s', async (_name, query) => {
      expect(await search(query)).toMatchObject({ correctedQuery: undefined, corrections: [] });
    });

    test('one slip is corrected wherever it is', async () => {
      const slips = fc.tuple(fc.nat(8), fc.constantFrom('', 'ж'), fc.nat(1));
      await fc.assert(
        fc.asyncProperty(slips, async ([at, added, dropped]) => {
          fc.pre(Boolean(added || dropped));
          const typed = 'пыльность'.slice(0, at) + added + 'пыльность'.slice(at + dropped);
          const { hits } = await search(typed);
          expect(hits.map(placeOf)).toEqual(['dust.html']);
        }),
        { numRuns: 40 },
      );
    });

    test('a corrected query gives what the right one does, unless it is to be searched as typed', async () => {
      expect(await places('unravle')).toEqual(['reference.html#yarn.unravel']);
      expect(await search('unravle', { asTyped: true })).toMatchObject({ hits: [], correctedQuery: undefined });
    });

    test('pages of any length are slices of one list, whose scores never rise', async () => {
      const whole = await collections.run('loom', { query: 'rivets', limit: 1000 });
      const scores = whole.map(({ score }) => score);
      expect(whole).toHaveLength(25);
      expect(scores).toEqual(scores.toSorted((a, b) => b - a));
      const slices = fc.record({ limit: fc.integer({ min: 1, max: 30 }), page: fc.integer({ min: 1, max: 4 }) });
      await fc.assert(
        fc.asyncProperty(slices, async ({ limit, page }) => {
          const slice = await collections.run('loom', { query: 'rivets', limit, page });
          expect(slice).toEqual(whole.slice((page - 1) * limit, page * limit));
        }),
        { numRuns: 8 },
      );
    });

    test.each([
      ['yarn.tw', ['reference.html#yarn.twist']],
      ['OIL', ['care.html#oil']],
      ['shuttle sp', ['reference.html#max_shuttle_speed']],
      ['netw', ['network.html']],
      ['netwrok', ['network.html']],
      ['dyei', []],
      ['conte', ['contents.html']],
      ['index', []],
      ['"*', []],
    ])('typing %s suggests %j', async (typed, expected) => {
      expect(await suggested(typed)).toEqual(expected);
    });

    test('all collections are searched, corrected and suggested as one', async () => {
      const { hits, correctedQuery } = await collections.search(ALL_COLLECTIONS, { query: 'unravle' });
      expect(correctedQuery).toBe('unravel');
      expect(hits.map(placeOf)).toEqual(['reference.html#yarn.unravel', 'knots.html#mend']);
      expect(await suggested('yarn', ALL_COLLECTIONS)).toEqual(
        expect.arrayContaining(['reference.html#yarn.twist', 'knots.html#mend']),
      );
    });

    test('a changed page takes its links, words and suggestions with it', async () => {
      await index('loom', {
        'noise.html': pageOf('Noise'),
        'wear.html': pageOf('Wear'),
        'network.html': pageOf('Cables'),
      });
      expect(await places('lubrication')).toEqual([]);
      expect(await suggested('netw')).toEqual([]);
      expect((await search('netwrok')).correctedQuery).toBeUndefined();
    });
  },
);

test('the slips between two words are those of the full table of edits, up to the most that are allowed', () => {
  const byTable = (a, b) => {
    const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
    for (let i = 1; i <= a.length; i++) {
      rows[i] = [i];
      for (let j = 1; j <= b.length; j++) {
        const swapped =
          i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? rows[i - 2][j - 2] : Infinity;
        const changed = rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]);
        rows[i][j] = Math.min(changed, 1 + Math.min(rows[i - 1][j], rows[i][j - 1], swapped));
      }
    }
    return rows[a.length][b.length];
  };
  const word = fc.stringMatching(/^[abc]{0,6}$/);
  fc.assert(
    fc.property(word, word, fc.integer({ min: 1, max: 2 }), (a, b, most) => {
      expect(editDistance(a, b, most)).toBe(byTable(a, b) <= most ? byTable(a, b) : Infinity);
    }),
    { numRuns: 1000 },
  );
});
