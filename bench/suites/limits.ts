import { truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Row, scratchFolder, usageOf } from '../measure.ts';

const CAPS = { heapMb: 512, seconds: 60 };
const GIGABYTE = 2 ** 30;
const PIECE_BYTES = 2 ** 20;

const folder = scratchFolder();

function write(name: string, content: string | Uint8Array): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

/** A packed file of `start` and then a gigabyte of `filling`. */
function gigabyte(name: string, start: string, filling: string): string {
  const piece = gzipSync(Buffer.alloc(PIECE_BYTES, filling));
  return write(name, Buffer.concat([gzipSync(start), ...Array<Buffer>(GIGABYTE / PIECE_BYTES).fill(piece)]));
}

/** A gigabyte that takes no room on the disk. */
function hollow(name: string): string {
  truncateSync(write(name, ''), GIGABYTE);
  return join(folder, name);
}

function create(study: string): string[] {
  return ['study', 'create', study, '--data', join(folder, 'data')];
}

function studyWith(topics: string): string {
  const rest = 'pages: { collection: npm }, consent: { version: 1, text: None }, conditions: [{ name: one }]';
  return write('study.yaml', `{ name: large, title: Large, kind: judgment, topics: ${topics}, ${rest} }`);
}

const PROSE = '<p>The wheel of the mill turns for five hours after the tide has left the pond.</p>';
const RECORD = 'WARC/1.1\r\nWARC-Type: resource\r\nWARC-Target-URI: https://mills.example/\r\n';
const page = (): string => write('page.html', PROSE);

/** The command for each input, and what it must say. */
const CASES: Record<string, [() => string[], RegExp]> = {
  'A page': [() => ['extract', gigabyte('page.html.gz', '', PROSE)], /Only the start/],
  'A page of one-letter paragraphs': [() => ['extract', gigabyte('lines.html.gz', '', '<p>a')], /Only the start/],
  'A page of one-letter elements': [() => ['extract', gigabyte('tags.html.gz', '', '<b>a</b>')], /Only the start/],
  'A page of one-word sentences': [
    () => ['summarize', gigabyte('words.html.gz', '', 'Ebb. '), '--query', 'ebb'],
    /Only the start/,
  ],
  'A WARC record': [
    () => ['extract', gigabyte('a.warc.gz', `${RECORD}Content-Length: ${GIGABYTE}\r\n\r\n`, PROSE)],
    /Only the start/,
  ],
  "A WARC record's headers": [() => ['extract', gigabyte('b.warc.gz', RECORD, 'A: b\r\n')], /headers never end/],
  'A line of a batch': [() => ['extract', '--batch', gigabyte('jobs.jsonl.gz', '{"id":"', 'a')], /the line is over/],
  'A study file': [() => create(hollow('large.yaml')), /too large/],
  'A file of topics': [() => create(studyWith(gigabyte('topics.gz', '', '1\ttide mills\n'))), /too large/],
  'A model': [() => ['outline', page(), '--model', hollow('model.json')], /at most/],
  'A labelled page': [
    () => {
      const labels = { source: gigabyte('labelled.html.gz', '', PROSE), mainText: 'The wheel' };
      return ['evaluate', 'structure', write('labels.jsonl', JSON.stringify(labels))];
    },
    /line 1/,
  ],
};

/** Input far past each limit of size, under a cap on the heap and on time. A run that breaks a cap fails the suite. */
export async function run(): Promise<Row[]> {
  return Object.entries(CASES).map(([input, [command, expected]]) => {
    const { seconds, peakMb, errors } = usageOf(command(), { ...CAPS, mayRefuse: true });
    if (!expected.test(errors)) throw new Error(`${input} of a gigabyte gave: ${errors}`);
    return {
      work: `${input} of a gigabyte`,
      result: `${expected.test('Only the start') ? 'cut' : 'refused'} in ${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MB at the peak`,
    };
  });
}
