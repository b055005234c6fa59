import { chmodSync, statSync } from 'node:fs';
import { chooseFrom, InputError } from '../../files/input-error.ts';
import type { Content } from '../../files/whole-files.ts';
import { standalone } from '../../presentation/views.ts';
import type { Subject } from '../report/scoring.ts';
import { readParticipants } from '../store/responses.ts';
import { bundleOf } from './bundle.ts';
import { jsonLinesOf } from './csv.ts';
import { approvalList, describeApprovals, keyList, submissionList } from './identities.ts';
import { labelsFolder, pagesFolder } from './pages.ts';
import { agreedQrels, describeQrels, qrelsByJudge } from './qrels.ts';
import { ethicsSheet } from './sheets.ts';
import { allRecords, csvFolder, psychDsFolder } from './tabular.ts';
import { ubiRecords } from './ubi.ts';
import { exportAround, type ExportedFile, writeFolder, writeOutput } from './write.ts';

/** A format writes either one file or a folder of them. */
type Format = ({ file(subject: Subject): Content } | { folder(subject: Subject): Iterable<ExportedFile> }) & {
  /** For `--help`. */
  holds: string;
  /** What the user should know of what was written. */
  notes?(subject: Subject): string[];
  /** It holds nothing of any participant. */
  materialOnly?: true;
  /** It tells who gave the answers, so it stays out of exported folders and only its owner can read it. */
  secret?: true;
};

export const FORMATS: Record<string, Format> = {
  csv: { folder: csvFolder, holds: 'trials, answers, events, participants, a codebook and an R script' },
  'psych-ds': { folder: psychDsFolder, holds: 'the same tables, laid out for a data repository' },
  pages: { folder: pagesFolder, materialOnly: true, holds: 'the frozen pages, to write imported summaries from' },
  labels: { folder: labelsFolder, materialOnly: true, holds: 'the outlines marked in the editor, for skimtree train' },
  jsonl: { file: (subject) => jsonLinesOf(allRecords(subject)), holds: 'every table, with its text untouched' },
  qrels: { file: agreedQrels, notes: describeQrels, holds: "each page's median grade" },
  'qrels-by-judge': { file: qrelsByJudge, holds: "each participant's grades" },
  ubi: { file: (subject) => jsonLinesOf(ubiRecords(subject)), holds: 'User Behavior Insights queries and events' },
  prolific: { file: approvalList, notes: describeApprovals, holds: 'the Prolific IDs to approve' },
  submissions: { file: submissionList, holds: 'every Prolific ID, with how its session ended' },
  key: {
    file: keyList,
    secret: true,
    notes: () => ['It tells who gave which answers: keep it apart from the data.'],
    holds: 'the laboratory ID behind each pseudonym',
  },
  bundle: {
    file: bundleOf,
    materialOnly: true,
    holds: 'the study without its participants, for skimtree study import',
  },
  ethics: {
    file: (subject) => [standalone(ethicsSheet(subject))],
    materialOnly: true,
    holds: 'a sheet of the data collected, as HTML',
  },
};

function describeAudience({ db, study, audience }: Subject): string[] {
  const everyone = readParticipants(db, study, { pilot: true });
  const scripts = everyone.filter(({ mode }) => mode === 'pilot').length;
  const people = `People: ${everyone.length - scripts}.`;
  if (scripts === 0) return [people];
  return [people, `Scripted participants: ${scripts}, ${audience.pilot ? 'included' : 'left out without --pilot'}.`];
}

async function write(subject: Subject, name: string, out: string): Promise<string[]> {
  const format = FORMATS[name];
  if ('folder' in format) return writeFolder(subject, out, name, format.folder(subject));
  const around = format.secret && exportAround(out);
  if (around) throw new InputError(`${around} holds exported data, and the key must be kept apart from them.`);
  await writeOutput(subject, [[out, format.file(subject)]]);
  if (format.secret && statSync(out).isFile()) chmodSync(out, 0o600);
  return [];
}

/**
 * Exports one moment of a study that may be running, and returns what the user should know of it.
 * The connection must serve nothing else meanwhile.
 */
export async function exportStudy(subject: Subject, formatName: string, out: string): Promise<string[]> {
  const format = chooseFrom(FORMATS, formatName, 'format');
  if (format.materialOnly && subject.rescored) {
    throw new InputError(`The format ${formatName} holds no answers, so there is nothing in it to score again.`);
  }
  subject.db.exec('BEGIN');
  try {
    const written = await write(subject, formatName, out);
    return [...(format.materialOnly ? [] : describeAudience(subject)), ...written, ...(format.notes?.(subject) ?? [])];
  } finally {
    subject.db.exec('ROLLBACK');
  }
}
