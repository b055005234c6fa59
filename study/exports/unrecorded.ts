import { createReadStream, lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { parse } from 'csv-parse/sync';
import { hashOfFile } from '../freezing/draft.ts';
import { groupBy } from '../statistics/descriptive.ts';
import type { Study } from '../store/rows.ts';

// Skimtree 0.2.0 kept no record of what it exported, and people export to the same folder every night. Its files are
// known by the description that it wrote with them, by their headers, and by not having been saved since.

/** How far apart the times of one export's files may lie, on a disk with coarse times or after a copy. */
const SAME_MOMENT_MS = 2000;

/** SHA-256 of the files that it shipped, which people adapt. */
const SHIPPED = {
  'analysis.R': '6eeab4110adc67bb96ac7fd0f5273d2f9dd664cf2923a72a7a72987edef8be8e',
  'README.md': '9c1c66f94e79828ce666daa80b5d166d96ebcf0c4f19f5dea412538416da1a6f',
};

const textOf = (folder: string, name: string): string => readFileSync(join(folder, name), 'utf8');

/** When a file was last saved. A link, or a file that is missing, has no such time. */
function savedAt(folder: string, name: string): number {
  const stats = lstatSync(join(folder, name), { throwIfNoEntry: false });
  return stats?.isFile() ? stats.mtimeMs : NaN;
}

async function headerOf(folder: string, name: string): Promise<string[]> {
  const input = createReadStream(join(folder, name), 'utf8');
  try {
    for await (const line of createInterface({ input })) return line.replace(/^\uFEFF/, '').split(',');
    return [];
  } finally {
    input.destroy();
  }
}

async function csvFiles(folder: string, study: Study): Promise<string[]> {
  const { name, created_at: createdAt } = JSON.parse(textOf(folder, 'study.json'));
  if (name !== study.name || createdAt !== study.createdAt) return [];
  // These two were written last. Either may have been edited since, so the earlier one dates the export.
  const latest = Math.min(savedAt(folder, 'study.json'), savedAt(folder, 'codebook.csv')) + SAME_MOMENT_MS;
  const codebook = parse<{ file: string; column: string }>(textOf(folder, 'codebook.csv'), {
    bom: true,
    columns: true,
  });
  const own = ['study.json', 'codebook.csv'].filter((file) => savedAt(folder, file) <= latest);
  for (const [file, rows] of groupBy(codebook, (row) => row.file)) {
    if (!/^\w+\.csv$/.test(file) || !(savedAt(folder, file) <= latest)) continue;
    if ((await headerOf(folder, file)).join() === rows.map(({ column }) => column).join()) own.push(file);
  }
  for (const [file, hash] of Object.entries(SHIPPED)) {
    if (savedAt(folder, file) && (await hashOfFile(join(folder, file))) === hash) own.push(file);
  }
  return own;
}

async function psychDsFiles(folder: string, study: Study): Promise<string[]> {
  const describing = 'dataset_description.json';
  const { name, description, variableMeasured } = JSON.parse(textOf(folder, describing));
  if (name !== study.definition.title || !description.includes('run with Skimtree')) return [];
  const variables = new Set(variableMeasured.map((variable: { name: string }) => variable.name));
  const ofStudy = new RegExp(`^study-${study.name.replace(/[^a-z\d]/gi, '')}_description-\\w+_data\\.csv$`);
  const tables: string[] = [];
  for (const file of readdirSync(join(folder, 'data')).filter((one) => ofStudy.test(one))) {
    const path = `data/${file}`;
    if (savedAt(folder, path) && (await headerOf(folder, path)).every((column) => variables.has(column)))
      tables.push(path);
  }
  if (tables.length === 0) return [];
  // The description was written first, and the small table of pages last.
  const last = tables.find((path) => path.endsWith('-pages_data.csv')) ?? describing;
  return [describing, ...tables].filter((path) => savedAt(folder, path) <= savedAt(folder, last) + SAME_MOMENT_MS);
}

const FINDERS: Record<string, typeof csvFiles> = { csv: csvFiles, 'psych-ds': psychDsFiles };

/** The files in a folder that 0.2.0 exported of this study in this format, and that nobody has changed since. */
export async function unrecordedFiles(folder: string, study: Study, format: string): Promise<string[]> {
  // A description that is missing, or is not one of ours, vouches for nothing.
  return (await FINDERS[format]?.(folder, study).catch(() => [])) ?? [];
}
