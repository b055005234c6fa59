import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { readLines } from '../../files/text.ts';
import { readDocuments } from '../../study/freezing/supplies/run.ts';
import { readImportedSummaries } from '../../study/inputs/summaries.ts';
import { readTopicFile } from '../../study/inputs/topics.ts';
import { readQrels, readRun } from '../../study/inputs/trec.ts';
import { readUrlList } from '../../study/inputs/urls.ts';
import { scratchFolder } from '../helpers/cli.ts';

function file(content, name = 'input') {
  const path = join(scratchFolder(), name);
  writeFileSync(path, content);
  return path;
}

async function all(iterable) {
  const items = [];
  for await (const item of iterable) items.push(item);
  return items;
}

test('lines are the same wherever the chunks end', async () => {
  const lines = fc.array(fc.tuple(fc.stringMatching(/^[aé字]{1,3}$/), fc.constantFrom('\n', '\r\n', '\r')));
  await fc.assert(
    fc.asyncProperty(lines, fc.integer({ min: 1, max: 5 }), async (written, size) => {
      const bytes = Buffer.from(written.flat().join(''));
      async function* chunks() {
        for (let start = 0; start < bytes.length; start += size) yield bytes.subarray(start, start + size);
      }
      expect(await all(readLines('x', chunks()))).toEqual(written.map(([text], index) => ({ line: index + 1, text })));
    }),
  );
});

describe('topics', () => {
  const expected = [
    { id: '7', query: 'tidal power, cost' },
    { id: '12', query: 'crème brûlée' },
  ];

  test.each([
    ['TSV', '007\ttidal power, cost\n12\tcrème brûlée\n'],
    ['CSV', 'id,query\r\n7,"tidal power, cost"\r\n12,crème brûlée\r\n'],
    ['CSV without a header', '7,"tidal power, cost"\n12,crème brûlée'],
    ['a titled sheet', '\uFEFFMy topics;;\n;;\nQuery;Notes;Topic ID\ntidal power, cost;x;7\n;;\n crème brûlée ;;12\n'],
    ['UTF-16', Buffer.from('\uFEFFqid\ttitle\r\n7\t"tidal power, cost"\r\n12\tcrème brûlée\r\n', 'utf16le')],
    [
      'a titled list from a spreadsheet',
      'Topics for the pilot\t\n\t\n7\t"tidal power,\ncost"\n1.2E+01\tcrème brûlée\0\n',
    ],
    ['colons', '7:tidal power, cost\n12:crème brûlée\n'],
    ['JSON Lines', '{"_id":"7","text":"tidal power, cost","metadata":{}}\n\n{"qid":12,"question":"crème brûlée"}\n'],
  ])('%s', async (_, content) => {
    expect(await readTopicFile(file(content))).toEqual(expected);
  });

  test.each([
    ['[\n{"id": 7, "text": "tides"}\n]', 'line 1: this is a JSON array'],
    ['// exported\n{"id": 7, "text": "tides"}', 'line 1: this is not JSON'],
  ])('%j is refused as JSON, not as a table', async (text, message) => {
    await expect(readTopicFile(file(text))).rejects.toThrow(message);
  });

  test('a first id in full-width digits is no header', async () => {
    expect(await readTopicFile(file('７\ttides\n8\tneaps\n'))).toMatchObject([{ id: '7' }, { id: '8' }]);
  });

  test.each(['', 'id\tquery\n'])('two stray quotes do not join the topics between them, under %j', async (header) => {
    const text = `${header}1\t"tide tables\n2\tneaps\n3\thawser 2"\n4\tbuoys\n`;
    const topics = await readTopicFile(file(text));
    expect(topics.map(({ query }) => query)).toEqual(['"tide tables', 'neaps', 'hawser 2"', 'buoys']);
    await expect(readTopicFile(file(text.replaceAll('\t', ',')))).rejects.toThrow(/line \d: a quotation mark opens/);
  });

  test('classic, with and without labels, titles and closing tags', async () => {
    const classic = `<top>\r\n<head> Tipster\n<num> Number: 051\n<dom> Domain: Energy\n<title> Topic:\n R&D on\n tides
<desc> Description:\nIs x < y?\n<narr> Narrative:\nCosts &amp; sites.\n<con> Concept(s): 1. tide\n</top>
<TOP><NUM>202</NUM><DESC>Who keeps bees?</DESC></TOP>`;
    expect(await readTopicFile(file(gzipSync(classic), 'topics.gz'))).toEqual([
      { id: '51', query: 'R&D on tides', description: 'Is x < y?', narrative: 'Costs & sites.' },
      { id: '202', query: 'Who keeps bees?', description: 'Who keeps bees?' },
    ]);
  });

  test('XML', async () => {
    const xml = `<?xml version="1.0"?><any><topic number="3" type="faceted"><query>salt &amp; ice</query>
      <description>Why does it\n melt?</description><subtopic number="1">On roads</subtopic></topic></any>`;
    expect(await readTopicFile(file(xml))).toEqual([
      { id: '3', query: 'salt & ice', description: 'Why does it melt?' },
    ]);
  });

  test('a quote in plain TSV is part of the query', async () => {
    expect(await readTopicFile(file('1\t"sea salt" uses\n2\t12" vinyl'))).toMatchObject([
      { query: '"sea salt" uses' },
      { query: '12" vinyl' },
    ]);
  });

  test.each([
    ['1\ta\n01\tb', /line 2: topic 1 is already on line 1/],
    ['id,query\n1,a,b', /line 2: it has more cells/],
    ['id,query\n1,"a\n2,b', /line 2: a quotation mark/],
    ['id,query\n1,\n', /line 2: the query is missing/],
    ['Nummer,Anfrage\n1,a', /line 1: this looks like a header/],
    ['\n<top>\n<title> a</top>', /line 2: this topic has no number/],
    ['1\ta\n#REF!\tb', /line 2: a cell holds the spreadsheet error #REF!/],
    ['1,salt, ice', /line 1: expected an id and a query/],
    ['', /is empty/],
    [Buffer.from('1\tcrème', 'latin1'), /not UTF-8/],
  ])('refuses %j', async (content, message) => {
    await expect(readTopicFile(file(content))).rejects.toThrow(message);
  });
});

test('a run is ordered by score and then by falling id, whatever its ranks', async () => {
  const expected = new Map([['9', ['c', 'b', 'a']]]);
  expect(await readRun(file('# note\n09 Q0 a 1 -2.5 x\n9  Q0\tb 2 -2.5 x more\n9 Q0 c 3 1e1 x\n'))).toEqual(expected);
  expect(await readRun(file('qid;docno;score\n9;a;-2,5\n9;b;-2,5\n9;c;10'))).toEqual(expected);
  await expect(readRun(file('9 Q0 a 1 2 x\n9 Q0 a 2 1 x'))).rejects.toThrow('line 2: topic 9 lists a twice');
  await expect(readRun(file('9 Q0 a 1 1,250 x'))).rejects.toThrow('ambiguous');
});

test('qrels keep negative grades, and the best of several subtopics', async () => {
  const expected = new Map([['5', new Map(Object.entries({ a: 2, b: -2 }))]]);
  expect(await readQrels(file('05 1 a 2\n5 2 a 0\n5 0 b -2\n'))).toEqual(expected);
  expect(await readQrels(file('query-id\tcorpus-id\tscore\n5\ta\t2\n5\tb\t-2'))).toEqual(expected);
  await expect(readQrels(file('5 0 a 1\n5 0 a 0'))).rejects.toThrow('line 2: a is already judged');
  await expect(readQrels(file('5 0 a 0.5'))).rejects.toThrow('not a whole number');
  await expect(readQrels(file('5 0 a 1\n5 0 2'))).rejects.toThrow('line 2: expected');
});

test('URL lists', async () => {
  const url = 'https://a.example/x,y;z?to=http://b.example/';
  expect(await readUrlList(file(`# mine\n\n${url}\r\n${url}`))).toEqual([{ url }]);
  for (const content of [`04 ${url}`, `4,${url}`, `"4";"${url}";;`, `Pages\nURL,Topic\n"${url}",4`]) {
    expect(await readUrlList(file(content))).toEqual([{ topic: '4', url }]);
  }
  await expect(readUrlList(file(`${url}\nwww.example.org`))).rejects.toThrow('line 2: expected an address');
  await expect(readUrlList(file(`1 ${url}\n${url}`))).rejects.toThrow('line 2: this address has no topic');
  await expect(readUrlList(file('# none yet'))).rejects.toThrow('is empty');
});

test('imported summaries', async () => {
  const sections = ['One.', 'Two.'].map((text) => ({ kind: 'text', text }));
  for (const content of [
    '{"topic": 4, "page": "d1", "summary": "One.\\nTwo."}',
    '[{"id": "4 d1", "summary": ["One.", "Two."]}]',
    'Topic,Doc ID,Summary\n004,d1,"One.\n\nTwo."',
  ]) {
    expect(await readImportedSummaries(file(content))).toMatchObject([{ topic: '4', page: 'd1', sections }]);
  }
  const tree = [{ kind: 'heading', text: 'Top', children: sections }];
  const fromBatch = JSON.stringify({ id: '4 my notes.html', title: 'T', sections: tree });
  expect(await readImportedSummaries(file(fromBatch))).toEqual([
    { line: 1, topic: '4', page: 'my notes.html', sections: tree },
  ]);
  expect(await readImportedSummaries(file('page,summary\nmy notes.html,One.'))).toMatchObject([
    { page: 'my notes.html' },
  ]);
  await expect(readImportedSummaries(file('\n{"page": "d1"}'))).rejects.toThrow('line 2: the "summary" of d1');
  await expect(readImportedSummaries(file('{"page": '))).rejects.toThrow('line 1: this is not JSON');
});

test('documents are found by id in WARC, SGML and JSON Lines', async () => {
  const folder = scratchFolder();
  mkdirSync(join(folder, 'disk'));
  const reply = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n\r\n<p>crawled';
  const warc = `WARC/1.0\r\nWARC-Type: response\r\nWARC-TREC-ID: w1\r\nWARC-Target-URI: http://a.example/\r\nContent-Type: application/http; msgtype=response\r\nContent-Length: ${reply.length}\r\n\r\n${reply}\r\n\r\n`;
  const sgml = `<DOC><DOCNO>skip</DOCNO><TEXT>${'x'.repeat(70_000)}</TEXT></DOC>
<DOC>\n<DOCNO> n1 </DOCNO><HEADLINE><P>Floods</P></HEADLINE><TEXT>\n  Rain\nfell.\n  Rivers rose.</TEXT></DOC>
<DOC><DOCNO>g1</DOCNO><DOCHDR>\nhttp://g.example/\nContent-Type: text/html; charset=iso-8859-1\n</DOCHDR>\n<p>café</DOC>`;
  writeFileSync(join(folder, 'a.warc.gz'), gzipSync(warc));
  writeFileSync(join(folder, 'disk/FT1'), sgml, 'latin1');
  writeFileSync(join(folder, 'j.jsonl'), '{"_id": "j1", "title": "A<B", "text": "Plain"}\n');
  writeFileSync(join(folder, 'README'), 'Notes');

  const found = await all(readDocuments([folder], ['w1', 'n1', 'g1', 'j1', 'absent']));
  expect(found.map(({ id, source }) => [id, source.url, Buffer.from(source.bytes).toString('latin1')])).toEqual([
    ['w1', 'http://a.example/', '<p>crawled'],
    ['n1', undefined, expect.stringContaining('<h1>Floods</h1>\n<p>Rain\nfell.</p>\n<p>Rivers rose.</p>')],
    ['g1', 'http://g.example/', '<p>café'],
    ['j1', undefined, expect.stringContaining('<h1>A&lt;B</h1><p>Plain</p>')],
  ]);
  await expect(all(readDocuments([join(folder, 'README')], ['a']))).rejects.toThrow('is neither WARC');
  await expect(all(readDocuments([file('<DOC><DOCNO>a</DOCNO>half')], ['a']))).rejects.toThrow('cut short');
});

test.each(['\n', '\r\n', '\r'])('a news story keeps its paragraphs with the line end %j', async (end) => {
  const story = ['<DOC>', '<DOCNO>a</DOCNO>', '<TEXT>', 'Rain fell.', '', 'Rivers rose.', '</TEXT>', '</DOC>'];
  const [{ source }] = await all(readDocuments([file(story.join(end))], ['a']));
  expect(source.bytes.toString()).toContain('<p>Rain fell.</p>\n<p>Rivers rose.</p>');
});

test('an empty document does not stop the others, but one with no field for its text does', async () => {
  const corpus = file(
    '{"_id": "a", "title": "", "text": ""}\n{"_id": "b", "text": "Plain"}\n{"_id": "c", "prose": "?"}',
  );
  expect((await all(readDocuments([corpus], ['a', 'b']))).map(({ id }) => id)).toEqual(['a', 'b']);
  await expect(all(readDocuments([corpus], ['c']))).rejects.toThrow('line 3: the document c has neither');
});
