import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { checkDatabase } from '../../files/database.ts';
import { withFaultsExplained } from '../../files/faults.ts';
import { Catalogue, clusterOf } from '../../search/collections/catalogue.ts';
import { listIndexes } from '../../search/collections/cluster/indexes.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { MIGRATIONS as COLLECTION_MIGRATIONS } from '../../search/collections/sqlite/migrations.ts';
import type { Settings } from '../../settings/schema.ts';
import { MIGRATIONS as STUDY_MIGRATIONS } from '../../study/store/migrations.ts';
import { studiesFile } from '../../study/store/open.ts';
import { examine, type Finding, note, ok, problem, type Verdict } from './finding.ts';

/** With less, a small collection or a study's answers may not fit. */
const LOW_SPACE_MB = 100;

/** The data folder and every database in it. Nothing is made or changed. */
export async function* examineData(settings: Settings): AsyncGenerator<Finding> {
  const folder = resolve(settings.data);
  yield examine('Data folder', () => checkFolder(folder));
  const collections = await Promise.resolve()
    .then(() => new Catalogue(folder).local())
    .catch(() => []);
  for (const { name, pages } of collections) {
    yield examine(`Collection ${name}`, () => {
      checkDatabase(collectionFile(folder, name), COLLECTION_MIGRATIONS);
      return ok(`It is sound. Pages: ${pages.toLocaleString('en')}.`);
    });
  }
  if (existsSync(studiesFile(folder))) {
    yield examine('Studies', () => {
      checkDatabase(studiesFile(folder), STUDY_MIGRATIONS);
      return ok('Their database is sound.');
    });
  }
  if (settings.opensearch) {
    yield examine('Cluster', async () => {
      const names = (await listIndexes(clusterOf(settings)!)).map(({ name }) => name);
      return ok(`It answers. Collections: ${names.join(', ') || 'none yet'}.`);
    });
  }
}

function checkFolder(folder: string): Verdict {
  let nearest = folder;
  while (!existsSync(nearest)) nearest = dirname(nearest);
  const stats = statSync(nearest);
  if (!stats.isDirectory()) return problem(`${nearest} is a file. Name a folder with --data.`);
  withFaultsExplained(folder, () => accessSync(nearest, constants.R_OK | constants.W_OK));
  const { bavail, bsize } = statfsSync(nearest);
  const freeMb = Math.floor((bavail * bsize) / 2 ** 20);
  if (freeMb < LOW_SPACE_MB)
    return problem(`The disk that holds ${folder} has only ${freeMb} MB free. Free some space.`);
  if (nearest !== folder) return ok(`${folder} will be made when it is first needed.`);
  const isOpen = process.platform !== 'win32' && (stats.mode & 0o077) !== 0;
  if (isOpen) return note(`Other users can list ${folder}. To keep them out: chmod 700 ${folder}`);
  return ok(`${folder} can be written, and has ${freeMb.toLocaleString('en')} MB free.`);
}
