import { existsSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { chooseFrom, InputError } from '../../files/input-error.ts';
import type { Content } from '../../files/whole-files.ts';
import { standalone } from '../../presentation/standalone.ts';
import { readParticipants } from '../store/responses.ts';
import { bundleOf } from './bundle.ts';
import { ethicsSheet } from './ethics.ts';
import { jsonLinesOf } from './json-lines.ts';
import { labelsFolder, pagesFolder } from './pages.ts';
import { approvalList, submissionList } from './prolific.ts';
import { majorityQrels, qrelsByJudge } from './qrels.ts';
import type { Subject } from './sheets.ts';
import { allRecords, csvFolder, psychDsFolder } from './tabular.ts';
import type { ExportedFile, Format } from './types.ts';
import { ubiRecords } from './ubi.ts';
import { writeOutput } from './write.ts';

export const FORMATS: Record<string, Format> = {
  csv: { folder: csvFolder },
  jsonl: { file: (subject) => jsonLinesOf(allRecords(subject)) },
  qrels: { file: majorityQrels },
  'qrels-by-judge': { file: qrelsByJudge },
  ubi: { file: (subject) => jsonLinesOf(ubiRecords(subject)) },
  'psych-ds': { folder: psychDsFolder },
  pages: { folder: pagesFolder, materialOnly: true },
  labels: { folder: labelsFolder, materialOnly: true },
  prolific: { file: approvalList },
  submissions: { file: submissionList },
  bundle: { file: bundleOf, materialOnly: true },
  ethics: { file: (subject) => [standalone(ethicsSheet(subject))], materialOnly: true },
};

function* inFolder(folder: string, files: Iterable<ExportedFile>, notes: string[]): Generator<[string, Content]> {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw new InputError(`${folder} is a file, and this format writes a folder.`);
  }
  for (const { name, content, editable } of files) {
    if (editable && existsSync(join(folder, name))) notes.push(`The ${name} that was there is kept.`);
    else yield [join(folder, name), content];
  }
}

function describeAudience({ db, study, audience }: Subject): string[] {
  const everyone = readParticipants(db, study, { pilot: true });
  const scripts = everyone.filter(({ mode }) => mode === 'pilot').length;
  const people = `People: ${everyone.length - scripts}.`;
  if (scripts === 0) return [people];
  return [people, `Scripted participants: ${scripts}, ${audience.pilot ? 'included' : 'left out without --pilot'}.`];
}

/**
 * Exports one moment of a study that may be running, and returns what the user should know of it.
 * The connection must serve nothing else meanwhile.
 */
export async function exportStudy(subject: Subject, formatName: string, out: string): Promise<string[]> {
  const format = chooseFrom(FORMATS, formatName, 'format');
  subject.db.exec('BEGIN');
  try {
    const notes = format.materialOnly ? [] : describeAudience(subject);
    await writeOutput(
      subject.db,
      'file' in format ? [[out, format.file(subject)]] : inFolder(out, format.folder(subject), notes),
    );
    return notes;
  } finally {
    subject.db.exec('ROLLBACK');
  }
}
