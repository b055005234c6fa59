import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { describe, expect, test, vi } from 'vitest';
import { writeTree } from '../../cli/pages/tree-text.ts';
import { program, scratchFolder, skimtree } from '../helpers/cli.ts';
import { MILL_PDF } from '../helpers/pdf.ts';
import { ARTICLE, redirect, reply, startSite } from '../pages/site.ts';

function folderWith(files) {
  const cwd = scratchFolder();
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return { cwd };
}

const toLines = (jobs) => jobs.map((job) => `${typeof job === 'string' ? job : JSON.stringify(job)}\n`).join('');
const fromLines = (text) =>
  text
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));

function warcRecord(name, more = '') {
  const body = `HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n${ARTICLE}`;
  const head = `WARC/1.1\r\nWARC-Type: response\r\nWARC-Record-ID: <urn:${name}>\r\nWARC-Target-URI: https://mills.example/${name}\r\n`;
  return `${head}${more}Content-Type: application/http; msgtype=response\r\nContent-Length: ${body.length}\r\n\r\n${body}\r\n\r\n`;
}

describe('one page', () => {
  test('is readable by default', async () => {
    const place = folderWith({ 'a.html': ARTICLE });
    const run = async (...args) => (await skimtree([...args, 'a.html'], place)).stdout;
    expect(await run('outline')).toMatch(/^Tide mills\n\n▾ The pond\n {2}The rising tide/);
    expect(await run('extract')).toMatch(/^The pond\nThe rising tide/);
    expect(await run('outline', '--format', 'markdown')).toMatch(/^# Tide mills\n\n## The pond\n\nThe rising/);
    expect(fromLines(await run('outline', '--format', 'chunks'))[1]).toMatchObject({
      path: ['The wheel'],
      anchor: 'wheel',
    });
    expect(await run('summarize', '--query', 'undershot', '--words', '100')).toContain(
      '\n▾ The wheel\n  An undershot wheel turns for five hours on every tide.\n',
    );
  });

  test('may come on standard input, and cannot steer the terminal', async () => {
    const { stdout } = await skimtree(['extract', '-'], { input: '<p>The pond \x1b[2Jfills twice a day.</p>' });
    expect(stdout).toBe('The pond [2Jfills twice a day.\n');
  });

  test('is wrapped on a terminal, with marks that cross a line break', () => {
    const sections = [{ kind: 'text', text: 'The miller lets the rising tide in.', marks: [{ start: 20, end: 31 }] }];
    expect(writeTree({ title: '', sections }, { width: 28, color: true })).toBe(
      'The miller lets the \x1b[33mrising\x1b[39m\n\x1b[33mtide\x1b[39m in.',
    );
  });

  test('may be at a private address that the user typed, but may not lead to another', async () => {
    const inner = await startSite({ '*': ARTICLE });
    const site = await startSite({
      '/moved': '<meta http-equiv="refresh" content="0;url=/a">',
      '/a': ARTICLE,
      '/in': redirect(`${inner.url}/a`),
      '/wall': '<title>Just a moment...</title><p>Checking.</p>',
    });
    const { stdout, code } = await skimtree([
      'outline',
      '--json',
      ...['/moved', '/in', '/wall'].map((path) => site.url + path),
    ]);
    expect(fromLines(stdout).map(({ url, error }) => error ?? url)).toEqual([
      `${site.url}/a`,
      'The address is private',
      'The site blocks automatic reading',
    ]);
    expect([code, inner.requests]).toEqual([1, []]);
    expect((await skimtree(['outline', `${site.url}/in`, '--allow-host', inner.host])).stdout).toContain('Tide mills');
  });

  test.each([
    [['outline', 'none.html'], 'There is no file or folder none.html'],
    [['outline', 'a.png'], 'a.png: This is an image, not a page'],
    [['outline'], 'Name a file'],
    [['outline', 'a.html', '--method', 'magic'], 'There is no structure method "magic"'],
    [['extract', '--batch', 'jobs.jsonl', '--method', 'magic'], 'There is no structure method "magic"'],
    [['extract', '--batch', 'none.jsonl'], 'There is no file none.jsonl'],
    [['summarize', 'a.html'], 'Give --query'],
    [['outline', 'a.html', '--method', 'rules', '--model', 'none.json'], '"rules" takes no model'],
    [['summarize', 'a.html', '-q', 'a', '--method', 'flat', '--model', 'm.json'], '"flat" takes no model'],
    [['summarize', 'a.html', '-q', 'a', '--model', 'm.json'], 'm.json, line 1'],
  ])('%j says what is wrong', async (args, message) => {
    const files = {
      'a.html': ARTICLE,
      'a.png': 'GIF89a',
      'm.json': '{"format": "skimtree-model", "version": 1, "kind": "summary"}',
      'jobs.jsonl': toLines([{ id: 1, source: 'a.html' }]),
    };
    const { code, stdout, stderr } = await skimtree(args, folderWith(files));
    expect([code, stdout]).toEqual([1, '']);
    expect(stderr).toContain(message);
    expect(stderr).not.toContain('    at ');
  });
});

describe('a batch', () => {
  test('gives a line for each job, in order, and a failure costs only its own', async () => {
    const site = await startSite({
      '/slow': (request, response) => setTimeout(reply(ARTICLE), 300, request, response),
    });
    const jobs = [
      { id: 'slow', source: `${site.url}/slow` },
      { id: 'packed', source: 'a.html.gz', query: 'gate', words: 10 },
      { id: 'missing', source: 'none.html' },
      '{"id": "broken',
      { id: 'bad words', source: 'a.html.gz', words: -1 },
      { id: 'bad gzip', source: 'b.html.gz' },
      { id: 0, source: 'a.pdf' },
    ];
    const place = folderWith({ 'a.html.gz': gzipSync(ARTICLE), 'b.html.gz': 'plain', 'a.pdf': MILL_PDF });
    const args = ['summarize', '--batch', '-', '--workers', '2', '--query', 'wheel'];
    const { code, stdout } = await skimtree(args, { ...place, input: toLines(jobs) });
    const answers = fromLines(stdout);
    expect(answers).toMatchObject([
      { id: 'slow', title: 'Tide mills' },
      {
        id: 'packed',
        sections: [{ text: 'A gate holds the water until it is needed.' }],
      },
      { id: 'missing', error: 'There is no file none.html.' },
      { id: null, error: expect.stringContaining('line 4') },
      { id: 'bad words', error: expect.stringContaining('"words"') },
      { id: 'bad gzip', error: expect.stringContaining('cannot be unpacked') },
      { id: 0, title: 'Tide mills of the estuary' },
    ]);
    expect(code).toBe(0);
  });

  test('takes a saved page as it is, and fetches neither its url nor its refresh', async () => {
    const site = await startSite({ '*': ARTICLE });
    const page = `<title>Page not found</title><meta http-equiv="refresh" content="0;url=${site.url}/b"><p>Ada\x92s page has moved to another place.</p>`;
    const job = { id: 1, source: 'saved', url: `${site.url}/a`, contentType: 'text/html; charset=iso-8859-1' };
    const place = folderWith({ saved: Buffer.from(page, 'latin1'), 'jobs.jsonl': toLines([job]) });
    const { stdout } = await skimtree(['extract', '--batch', 'jobs.jsonl'], place);
    expect(fromLines(stdout)).toMatchObject([{ id: 1, text: 'Ada’s page has moved to another place.' }]);
    expect(site.requests).toEqual([]);
  });
});

describe('folders and WARC files', () => {
  test('give each page, flag one that was cut short, and report damage after what came before it', async () => {
    const warc = warcRecord('a') + warcRecord('b', 'WARC-Truncated: length\r\n') + warcRecord('c').slice(0, -200);
    const place = folderWith({
      'in/a.html': ARTICLE,
      'in/crawl.warc': warc,
      'in/logo.png': '',
      'in/z/b.pdf': MILL_PDF,
    });
    const { code, stdout } = await skimtree(['extract', 'in', '--json'], place);
    expect(fromLines(stdout)).toMatchObject([
      { id: 'in/a.html', truncated: false },
      { id: '<urn:a>', url: 'https://mills.example/a', truncated: false },
      { id: '<urn:b>', truncated: true },
      { id: 'in/crawl.warc', error: expect.stringContaining('cut short') },
      { id: 'in/z/b.pdf', title: 'Tide mills of the estuary' },
    ]);
    expect(code).toBe(1);
  });

  test('a batch on every core prints no complaint from V8 about its flags', async () => {
    const { stderr } = await skimtree(['extract', '.'], folderWith({ 'a.html': ARTICLE, 'b.html': ARTICLE }));
    expect(stderr).not.toMatch(/flag/);
  });

  test('a run that was killed resumes to the same file as a whole run gives', async () => {
    let holding = true;
    const site = await startSite({ '/held': (request, response) => holding || reply(ARTICLE)(request, response) });
    const place = folderWith({ 'in/a.html': ARTICLE, 'in/b.warc': warcRecord('b'), 'c.html': ARTICLE });
    const args = ['outline', 'in', 'c.html', `${site.url}/held`, 'c.html', '--output'];
    const out = join(place.cwd, 'out.jsonl');
    const child = spawn(process.execPath, [program, ...args, out], place);
    await vi.waitUntil(() => existsSync(out) && readFileSync(out, 'utf8').split('\n').length > 3, { timeout: 40_000 });
    expect((await skimtree([...args, out, '--resume'], place)).stderr).toContain('Another process is writing');
    child.kill('SIGKILL');
    await once(child, 'exit');
    appendFileSync(out, '{"id":"http://127');
    holding = false;

    expect((await skimtree([...args, out], place)).stderr).toContain('Add --resume');
    await skimtree([...args, 'whole.jsonl'], place);
    writeFileSync(join(place.cwd, 'in/a.html'), '<p>Changed since, and not read again.</p>');
    expect((await skimtree([...args, out, '--resume'], place)).code).toBe(0);
    expect(readFileSync(out, 'utf8')).toBe(readFileSync(join(place.cwd, 'whole.jsonl'), 'utf8'));
    expect(fromLines(readFileSync(out, 'utf8'))).toHaveLength(5);
  });

  test('resuming knows a page under another spelling, and refuses another query or command', async () => {
    const job = (query) => `${JSON.stringify({ id: 1, source: 'in/a.html', query })}\n`;
    const place = folderWith({ 'in/a.html': ARTICLE, 'pond.jsonl': job('pond'), 'wheel.jsonl': job('wheel') });
    const out = join(place.cwd, 'out');
    const resume = (args, from = place) => skimtree([...args, '--output', out, '--resume'], from);
    await resume(['summarize', 'in', '--query', 'pond']);
    const written = readFileSync(out, 'utf8');
    expect((await resume(['summarize', '-q', 'pond', './a.html'], { cwd: join(place.cwd, 'in') })).code).toBe(0);
    for (const other of [
      ['summarize', 'in', '--query', 'wheel'],
      ['outline', 'in'],
    ])
      expect((await resume(other)).stderr).toMatch(/cannot be resumed. It was written by "summarize query="pond"/);
    expect(readFileSync(out, 'utf8')).toBe(written);

    writeFileSync(out, '');
    expect((await resume(['summarize', '--batch', 'pond.jsonl'])).code).toBe(0);
    expect((await resume(['summarize', '--batch', 'wheel.jsonl'])).stderr).toContain('for another query');
  });

  test.each(['my notes', '{"id":1,"text":"from extract"}\n'])(
    'resuming leaves a file with %j alone',
    async (content) => {
      const place = folderWith({ 'a.html': ARTICLE, out: content });
      const { stderr } = await skimtree(['outline', 'a.html', '--output', 'out', '--resume'], place);
      expect(stderr).toContain('cannot be resumed');
      expect(readFileSync(join(place.cwd, 'out'), 'utf8')).toBe(content);
    },
  );
});
