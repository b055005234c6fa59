import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { parseStudy } from '../../study/definition/parse.ts';
import { studyJsonSchema } from '../../study/definition/schema.ts';

const FILE = `name: kelp
title: Kelp
kind: judgment
topics:
  - { id: 051, query: kelp decline }
pages:
  folder: pages
conditions:
  - name: snippet
    show: snippet
  - name: tree
    words: 80
consent:
  version: 1.10
  text: Please take part.
`;

const parse = (text) => parseStudy(text, 'kelp.yaml').definition;

describe('a study file', () => {
  it('keeps ids, versions and codes as they were typed, and fills in defaults', () => {
    const study = parse(`${FILE}ratings: No\ndebriefing:\nprolific: { codes: { completed: 1E5 } }\n`);
    expect(study).toMatchObject({
      topics: [{ id: '051' }],
      consent: { version: '1.10' },
      prolific: { codes: { completed: '1E5' }, parameters: { participant: 'PROLIFIC_PID' } },
      conditions: [{ show: 'snippet' }, { show: 'summary', words: 80 }],
      ratings: false,
      design: 'counterbalanced',
      participants: { timeoutMinutes: 60 },
    });
  });

  it.each([
    ['words: 80', 'words: eighty', 'line 12: conditions[2].words must be a whole number, from 5 to 5000.'],
    ['words: 80', 'Word: 80', 'line 12: conditions[2].Word is not a setting. Did you mean words?'],
    [
      'kind: judgment',
      'kind: survey',
      'line 3: kind must be judgment, search, assessment or preference, not "survey".',
    ],
    ['  version: 1.10\n', '', 'line 13: consent.version is missing.'],
    ['name: tree', 'name: snippet', 'line 11: conditions[2].name repeats "snippet".'],
    ['pages:', '  - { id: 51, query: otters }\npages:', 'line 6: topics[2].id repeats "51".'],
    ['words: 80', 'lengthOf: tree', 'line 12: conditions[2].lengthOf must name another condition'],
    ['show: snippet', 'show: imported', 'line 9: conditions[1].file is missing, and imported summaries need it.'],
    ['  folder: pages', '  folder: pages\n  urls: list.txt', 'line 6: pages needs exactly one of'],
    ['  folder: pages', '  run: run.txt', 'line 6: pages.documents is missing, and a run needs it.'],
    ['title: Kelp', 'title: Kelp: a study', /line 2: this is not valid YAML.*in quotes/],
    ['title: Kelp', 'title: Kelp\ntitle: Again', /line 3: this is not valid YAML.*unique/],
    ['  folder', '\tfolder', /line 7: this is not valid YAML.*Tabs/],
    ['title: Kelp', 'title: [Kelp]', 'line 2: title must be text.'],
    ['name: kelp', 'name: ../kelp', 'line 1: name must start with a letter'],
    ['title: Kelp', 'title: Kelp\ntruth: qrels', 'line 3: truth is qrels, but no qrels file is named.'],
    ['kind: judgment', 'kind: search\nattentionChecks: 1', 'line 4: attentionChecks'],
    [FILE, '', 'line 1: the file must be a group of settings.'],
  ])('names the line and the cause when %j becomes %j', (before, after, message) => {
    expect(() => parse(FILE.replace(before, after))).toThrow(message);
  });

  it('reads the same with other capitals and spelling, no-break spaces and CRLF', () => {
    const typed = FILE.replace('judgment', 'Judgement').replaceAll(/(?<=:) |^ {2}/gm, (spaces) =>
      '\u00a0'.repeat(spaces.length),
    );
    expect(parse(typed.replaceAll('\n', '\r\n'))).toEqual(parse(FILE));
  });

  it('reports all its mistakes at once, in order', () => {
    const twice = FILE.replace('words: 80', 'words: 0').replace('kind: judgment', 'kind: x');
    expect(() => parse(twice)).toThrow(/^kelp.yaml, line 3: .*\nkelp.yaml, line 12: .*$/);
  });

  it("spells out the paper's preset", () => {
    const paper = parse(readFileSync(packagePath('examples/paper.yaml'), 'utf8'));
    expect(paper.topics).toHaveLength(20);
    expect(paper.conditions.map(({ name }) => name)).toEqual([
      'unstructured1',
      'unstructured2',
      'structured1',
      'structured2',
      'engine',
    ]);
  });

  it('has a published JSON Schema that is up to date', () => {
    const schema = JSON.parse(readFileSync(packagePath('docs/study.schema.json'), 'utf8'));
    expect(schema).toEqual(studyJsonSchema());
    expect(schema.required).toEqual(['name', 'title', 'kind', 'topics', 'pages', 'consent']);
  });
});
