import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { runPilot } from '../../server/study/pilot.ts';
import { exportStudy } from '../../study/exports/formats.ts';
import { pageHtml, TOPICS, workspace } from '../study/helpers.ts';

export const JUDGMENT = {
  pages: { folder: 'pages', perTopic: 8 },
  conditions: [
    { name: 'snippet', method: 'snippet' },
    { name: 'flat', method: 'flat', words: 30 },
    { name: 'short', words: 30 },
    { name: 'tree', words: 60 },
  ],
  attentionChecks: 1,
};

export const SEARCH = {
  kind: 'search',
  topics: [...TOPICS, { id: '3', query: 'urchins' }, { id: '4', query: 'divers' }],
  pages: { folder: 'pages' },
  qrels: 'qrels.txt',
  conditions: [{ name: 'plain', show: 'snippet' }, { name: 'trees' }],
};

const standardQuestionnaires = (when) => [
  { name: 'usability', when, preset: 'sus' },
  { name: 'load', when, preset: 'nasa-tlx' },
];

export const BETWEEN = {
  ...SEARCH,
  design: 'between',
  topics: SEARCH.topics.map((topic) => ({ ...topic, answer: 'warm water|heat' })),
  conditions: [...SEARCH.conditions, { name: 'short', words: 20 }],
  tasks: { answer: true },
  questionnaires: standardQuestionnaires('end'),
};

export const MIXED = {
  pages: { folder: 'pages', perTopic: 6 },
  design: 'mixed',
  conditions: ['flat', 'paper'].flatMap((method) =>
    [20, 40, 60].map((words) => ({ name: `${method}${words}`, method, words, group: method, level: `w${words}` })),
  ),
  questionnaires: standardQuestionnaires('after-condition'),
};

export const ASSESSMENT = {
  kind: 'assessment',
  pages: { folder: 'pages', perTopic: 8 },
  conditions: [],
  grades: ['No', 'Hardly', 'Yes', 'Wholly'],
  relevantFrom: 2,
  assessors: 3,
  pagesPerParticipant: 8,
};

export const PREFERENCE = { ...JUDGMENT, kind: 'preference', conditions: JUDGMENT.conditions.slice(1) };

/** A draft on eight pages, seven of them judged, that `count` scripts have been through. */
export async function piloted(study, count) {
  const space = workspace();
  mkdirSync(join(space.folder, 'pages'));
  const names = [...'abcdefgh'];
  for (const name of names) space.write(`pages/${name}.html`, pageHtml(`site${name}`));
  const qrels = [1, 2, 3, 4].flatMap((topic) => names.slice(1).map((name, i) => `${topic} 0 ${name}.html ${i % 2}\n`));
  space.write('qrels.txt', qrels.join(''));
  await runPilot(space.settings, await space.create(study), count);
  return space;
}

export async function exported({ db, study, folder }, format, audience = { pilot: true }) {
  const out = join(folder, `out-${format}`);
  await exportStudy({ db, study: study(), audience }, format, out);
  return out;
}

export const readCsv = (...path) => parse(readFileSync(join(...path)), { bom: true, columns: true });
export const linesOf = (...path) =>
  readFileSync(join(...path), 'utf8')
    .split('\n')
    .filter(Boolean);
export const readJsonLines = (...path) => linesOf(...path).map((line) => JSON.parse(line));
