import { readFileSync } from 'node:fs';
import { packagePath } from '../../files/package-path.ts';
import type { Subject } from '../report/scoring.ts';
import { readParticipants } from '../store/responses.ts';
import type { Sheet } from './columns.ts';
import { csvOf } from './csv.ts';
import { sheetsOf } from './sheets.ts';
import type { ExportedFile } from './write.ts';

/** Of the columns and records. A later release may add to them, and raises this only if a meaning changes. */
const EXPORT_VERSION = 1;

function describeStudy({ db, study, audience, rescored }: Subject): object {
  const { name, state, hash, summariser, createdAt, launchedAt } = study;
  // Completion codes would let anyone claim payment, and providers' addresses may hold keys.
  const { prolific: _codes, pages: _sources, ...definition } = study.definition;
  const scripted = readParticipants(db, study, audience).filter(({ mode }) => mode === 'pilot').length;
  const times = { created_at: createdAt, launched_at: launchedAt };
  return { version: EXPORT_VERSION, name, state, hash, summariser, scripted, rescored, ...times, definition };
}

function codebook(sheets: Sheet[]): Iterable<string> {
  return csvOf(
    ['file', 'column', 'type', 'meaning'].map((name) => [name, 'text']),
    sheets.flatMap((sheet) => sheet.columns.map(([name, type, meaning]) => [`${sheet.name}.csv`, name, type, meaning])),
  );
}

const jsonText = (value: object): string[] => [`${JSON.stringify(value, null, 2)}\n`];
const shipped = (name: string): string[] => [readFileSync(packagePath('views/study-results', name), 'utf8')];

export function csvFolder(subject: Subject): ExportedFile[] {
  const sheets = sheetsOf(subject);
  return [
    ...sheets.map((sheet) => ({ name: `${sheet.name}.csv`, content: csvOf(sheet.columns, sheet.rows()) })),
    { name: 'codebook.csv', content: codebook(sheets) },
    { name: 'study.json', content: jsonText(describeStudy(subject)) },
    { name: 'README.md', content: shipped('export-readme.md'), editable: true },
    { name: 'analysis.R', content: shipped('analysis.R'), editable: true },
  ];
}

/** The same tables, laid out for a data repository as the Psych-DS standard asks. */
export function psychDsFolder(subject: Subject): ExportedFile[] {
  const { name, definition } = subject.study;
  const sheets = sheetsOf(subject);
  const meanings = new Map(sheets.toReversed().flatMap((sheet) => sheet.columns.map((c) => [c[0], c[2]] as const)));
  const warning = subject.audience.pilot ? ' Rows whose `scripted` is 1 come from scripts, not people.' : '';
  const description = {
    '@context': 'https://schema.org/',
    '@type': 'Dataset',
    name: definition.title,
    description: `A study of the kind "${definition.kind}", run with Skimtree.${warning}`,
    variableMeasured: [...meanings].map(([name, description]) => ({ '@type': 'PropertyValue', name, description })),
  };
  return [
    { name: 'dataset_description.json', content: jsonText(description) },
    ...sheets.map((sheet) => ({
      name: `data/study-${name.replace(/[^a-z\d]/gi, '')}_description-${sheet.name}_data.csv`,
      content: csvOf(sheet.columns, sheet.rows(), { mark: false }),
    })),
  ];
}

/** The study and then every row of every table, with its text untouched. */
export function* allRecords(subject: Subject): Generator<object> {
  yield { record: 'study', ...describeStudy(subject) };
  for (const { record, columns, rows } of sheetsOf(subject)) {
    for (const row of rows()) {
      const object: Record<string, unknown> = { record };
      columns.forEach(([name, type], column) => {
        const value = row[column] ?? null;
        object[name] = type === 'json' && value ? JSON.parse(String(value)) : value;
      });
      yield object;
    }
  }
}
