import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { stringify } from 'yaml';
import { packagePath } from '../../files/package-path.ts';
import { parseSettings } from '../../settings/load.ts';
import { createStudy } from '../../study/freezing/create.ts';
import { launchStudy } from '../../study/lifecycle.ts';
import { quantile } from '../../study/statistics/descriptive.ts';
import { openStudies } from '../../study/store/open.ts';
import type { Study } from '../../study/store/rows.ts';
import { type Row, scratchFolder } from '../measure.ts';
import { runCrowd } from '../study/crowd.ts';
import { KillableServer } from '../study/killable-server.ts';
import { timingErrors } from '../study/timing.ts';

const PARTICIPANTS = 200;
const KILLS = 20;
const PAGES = 12;
/** Ten times the pace of the paper's people on their quickest condition. */
const PAUSE_MS = 1000;

const QUESTIONNAIRES = [
  { name: 'about', when: 'before', questions: [{ name: 'words', text: 'Anything?', type: 'text' }] },
  { name: 'sus', when: 'end', preset: 'sus' },
];

/** Between them they have every kind of step. */
const KINDS = {
  judgment: {},
  preference: {},
  assessment: { conditions: undefined, grades: ['No', 'Partly', 'Yes'], assessors: 100 },
  search: { design: 'between', pages: { collection: 'npm' }, pagesPerParticipant: undefined, tasks: { answer: true } },
};

function studyFile(name: string, settings: object): string {
  return stringify({
    name,
    title: 'Benchmark',
    kind: 'judgment',
    topics: packagePath('examples/npm-topics.csv'),
    pages: { collection: 'npm', perTopic: 2 },
    pagesPerParticipant: PAGES,
    conditions: [{ name: 'snippet', show: 'snippet' }, { name: 'flat', method: 'flat' }, { name: 'tree' }],
    consent: { version: 1, text: 'A benchmark.' },
    ...settings,
  });
}

function percentile(values: number[], share: number): string {
  return quantile(values, share).toFixed(1);
}

export async function run(): Promise<Row[]> {
  const data = scratchFolder();
  const db = openStudies(data);
  const server = new KillableServer(data);
  async function launch(name: string, settings: object = {}): Promise<Study> {
    const file = join(data, `${name}.yaml`);
    writeFileSync(file, studyFile(name, settings));
    await createStudy(db, file, parseSettings({ data, providers: [] }));
    return launchStudy(db, name);
  }

  try {
    await server.start();
    const errors = (await timingErrors(server.url, db, await launch('timing'), 2 * PAGES)).map(Math.abs);
    const calm = await runCrowd(server, db, [await launch('calm')], {
      participants: PARTICIPANTS,
      kills: 0,
      pauseMs: PAUSE_MS,
    });
    const kinds: Study[] = [];
    for (const [kind, settings] of Object.entries(KINDS))
      kinds.push(await launch(kind, { kind, questionnaires: QUESTIONNAIRES, ...settings }));
    const rough = await runCrowd(server, db, kinds, {
      participants: PARTICIPANTS,
      kills: KILLS,
      pauseMs: 0,
    });
    return [
      {
        work: `recorded times against scripted delays after the paint, ${errors.length} trials in Chromium`,
        result: `off by ${percentile(errors, 0.5)} ms at the median, ${percentile(errors, 1)} ms at most`,
      },
      {
        work: `saving an answer, with ${PARTICIPANTS} scripts that each answer once a second`,
        result: `${percentile(calm.saveMs, 0.5)} ms at the median, ${percentile(calm.saveMs, 0.99)} ms at p99`,
      },
      {
        work: `${PARTICIPANTS} scripts at once in all four kinds of study, with the server killed ${rough.kills} times`,
        result:
          `${rough.acknowledged} answers acknowledged, ${rough.storedAnswers} stored, ` +
          `${rough.lostOrRepeated} lost or repeated; ${rough.completed} completed`,
      },
    ];
  } finally {
    await server.kill();
    db.close();
  }
}
