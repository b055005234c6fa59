import { mkdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { readWebisPage } from '../../analysis/read/snapshot/webis-folder.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { PORTAL } from './portal.ts';

const strip = (left, right) => [
  [
    [
      [left, 0],
      [left, 20],
      [right, 20],
      [right, 0],
      [left, 0],
    ],
  ],
];
const webisJson = (segmentations, width = 100) => JSON.stringify({ id: 'demo', width, height: 20, segmentations });

/** A page of 100 x 20 whose true segments meet at 40, beside another program's segments, which meet at 80. */
function writeWebisPage(set, id = 'demo') {
  const folder = join(set, id);
  const image = new PNG({ width: 100, height: 20 });
  image.data.forEach((_, i) => (image.data[i] = i % 4 === 3 || (i >> 2) % 20 < 10 ? 255 : 0));
  const files = {
    'dom.html':
      '<html><head><title>Demo</title></head><body><div>Left</div><!-- gap --><div>Right<b>most</b> side</div></body></html>',
    'nodes.csv': `left,bottom,right,top,xpath\n0,20,100,0,/HTML/BODY\n0,20,40,0,/HTML/BODY/DIV[1]\n0,20,30,0,/HTML/BODY/DIV[1]/text()[1]
50,20,100,0,/HTML/BODY/DIV[2]\n50,20,70,0,/HTML/BODY/DIV[2]/text()[1]\n85,20,100,0,"/HTML/BODY/DIV[2]/text()[2]"\n`,
    'nodes-texts.csv': `xpath,ncharacter\n/HTML/BODY/DIV[1]/text()[1],40\n/HTML/BODY/DIV[2]/text()[1],40\n/HTML/BODY/DIV[2]/text()[2],20\n`,
    'screenshot.png': PNG.sync.write(image),
    'ground-truth.json': webisJson({ 'majority-vote': [strip(0, 40), strip(40, 100)] }),
    'other.json': webisJson({ network: [strip(0, 80), strip(80, 100)] }),
  };
  mkdirSync(folder);
  for (const [name, content] of Object.entries(files)) writeFileSync(join(folder, name), content);
  return folder;
}

const withoutBrowser = (args) => skimtree(args, { env: { SKIMTREE_CHROMIUM: 'no-such-browser' } });

/** The five figures of each row, by method and measure. */
function figuresOf({ stdout, stderr }) {
  expect(stdout, stderr).not.toBe('');
  return Object.fromEntries(
    JSON.parse(stdout)[0].rows.map(([method, , , measure, ...figures]) => [`${method} ${measure}`, figures]),
  );
}

describe('a Webis-WebSeg-20 folder, with no browser', () => {
  it('is segmented, drawn and extracted', async () => {
    const folder = writeWebisPage(scratchFolder());
    const picture = join(folder, 'drawn.png');
    const { stdout } = await withoutBrowser(['segment', folder, '--method', 'vips', '--json', '--draw', picture]);
    expect(JSON.parse(stdout)).toMatchObject({
      id: 'demo',
      nodes: [
        { text: 'Left', segments: [0] },
        { text: 'Right', segments: [1] },
        { text: 'side', segments: [1] },
      ],
    });
    expect([...PNG.sync.read(readFileSync(picture)).data.subarray(0, 3)]).toEqual([0x00, 0x72, 0xb2]);
    expect((await withoutBrowser(['extract', folder])).stdout).toContain('Rightmost side');
  });

  it("takes another program's segments as a voter, and writes Webis JSON", async () => {
    const set = scratchFolder();
    writeWebisPage(set);
    const voting = ['--method', 'min-vote', '--voting', 'baseline', '--voter', join(set, '{id}/other.json#network')];
    const { stdout } = await withoutBrowser(['segment', set, ...voting, '--webis', '--draw', join(set, '{id}.svg')]);
    expect(JSON.parse(stdout)).toEqual(JSON.parse(webisJson({ 'min-vote': [strip(0, 80), strip(80, 100)] })));
    expect(readFileSync(join(set, 'demo.svg'), 'utf8')).toMatch(
      /<image href="data:image\/png[^]*<path d="M0,20 80,20 80,0 0,0Z"/,
    );
  });

  it('is evaluated on all five types of element, as the worked example has it', async () => {
    const folder = writeWebisPage(scratchFolder());
    const figures = figuresOf(
      await withoutBrowser(['evaluate', 'segments', folder, '--voter', join(folder, 'other.json'), '--json']),
    );
    for (const [measure, value] of Object.entries({ P: 0.6, R: 0.7333, F: 0.66 })) {
      const [pixels, , , , chars] = figures[`voter 1: network ${measure}`];
      expect([pixels, chars]).toEqual([expect.closeTo(value, 4), expect.closeTo(value, 4)]);
    }
    expect(figures['baseline R']).toEqual([1, 1, 1, 1, 1]);
    expect(Object.keys(figures)).toContain('min-vote votes=4 F*');
  });

  it('sweeps parameters, picks one within folds, and counts a failed page as one segment', async () => {
    const set = scratchFolder();
    for (const id of 'abcd') writeWebisPage(set, id);
    const args = [
      'evaluate',
      'segments',
      set,
      '--method',
      'baseline,min-vote',
      '--voting',
      'vips',
      '--sweep',
      'votes=1..2',
      '--json',
    ];
    const run = await withoutBrowser(args);
    const figures = figuresOf(run);
    expect(run.stderr).toContain('a: Min-vote needs 2 votes');
    expect(figures['min-vote votes=2 F*']).toEqual(figures['baseline F*']);
    expect(figures['min-vote, tuned on other folds F*'][4]).toBe(1);
  });

  it('teaches a model, which is measured on pages that it has not seen', async () => {
    const set = scratchFolder();
    const [first] = Array.from({ length: 20 }, (_, i) => writeWebisPage(set, `page-${i}`));
    const model = join(set, 'model.json');
    await withoutBrowser(['train', 'segments', set, '--out', model]);
    const { nodes } = JSON.parse((await withoutBrowser(['segment', first, '--model', model, '--json'])).stdout);
    expect(nodes.map(({ segments }) => segments)).toEqual([[0], [1], [1]]);
    const run = await withoutBrowser(['evaluate', 'segments', set, '--method', 'learned', '--json']);
    expect(figuresOf(run)['learned F*'][4]).toBe(1);
    expect(run.stdout).toContain('cross-validated');
  });

  it('is read alike after a spreadsheet has saved its table', async () => {
    const folder = writeWebisPage(scratchFolder());
    const table = '\ufeffNodes\r\nXPath;Top;Left;Right;Bottom\r\n\r\n/HTML/BODY/DIV/text();0;0;29,8;20\r\n';
    writeFileSync(join(folder, 'nodes.csv'), table);
    expect((await readWebisPage(folder)).nodes).toEqual([
      { box: { x: 0, y: 0, width: 30, height: 20 }, characters: 40 },
    ]);
  });

  it('names the cause of each fault', async () => {
    const folder = writeWebisPage(scratchFolder());
    const faultOf = async (...args) => (await withoutBrowser(['segment', folder, ...args])).stderr;
    const voter = join(folder, 'other.json');
    expect(await faultOf('--method', 'meier')).toContain(
      'Choose from: learned, baseline, vips, heps, cormier, min-vote',
    );
    expect(await faultOf('--pdoc', '3')).toContain('It needs --method vips');
    expect(await faultOf('--method', 'min-vote', '--voter', `${voter}#x`)).toContain('no segmentation "x"');
    writeFileSync(voter, webisJson({ a: [] }, 99));
    expect(await faultOf('--method', 'min-vote', '--voter', voter)).toContain('99 x 20, and this one is 100 x 20');
    writeFileSync(join(folder, 'nodes.csv'), 'left,bottom,right,top,xpath\n\n1,2,wide,4,/HTML');
    expect(await faultOf()).toContain('nodes.csv, line 3');
    rmSync(join(folder, 'dom.html'));
    expect(await faultOf()).toContain('has no dom.html');
  });
});

describeInBrowser('saved pages', () => {
  it('are segmented in a batch, and its lines serve as labels', async () => {
    const folder = scratchFolder();
    const source = join(folder, 'page.html');
    writeFileSync(source, PORTAL);
    const jobs = [
      { id: 1, source },
      { id: 2, source: `${source}.gone` },
    ];
    const input = jobs.map((job) => JSON.stringify(job)).join('\n');
    const { stdout } = await skimtree(['segment', '--batch', '-', '--method', 'vips'], { input });
    const [first, second] = stdout
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    expect(first.nodes[0]).toMatchObject({ text: 'Home', segments: [0] });
    expect(second).toEqual({ id: 2, error: expect.stringContaining('There is no file') });

    const labels = join(folder, 'gold.jsonl');
    const pages = [...'ab'].map((id) =>
      JSON.stringify({ id, source, url: `http://${id}.example/`, nodes: first.nodes }),
    );
    writeFileSync(labels, pages.join('\n'));
    const figures = figuresOf(await skimtree(['evaluate', 'segments', folder, '--method', 'vips', '--json']));
    expect(figures['vips F*'].slice(3)).toEqual([1, 1]);
  });
});
