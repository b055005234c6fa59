import { accessSync, constants, existsSync, statfsSync, statSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import type { Command } from 'commander';
import { checkAnalysisOptions } from '../../analysis/analyse.ts';
import { launchBrowser } from '../../fetching/rendering/browser.ts';
import { findChromium, INSTALL_ADVICE } from '../../fetching/rendering/find-chromium.ts';
import { checkDatabase } from '../../files/database.ts';
import { withFaultsExplained } from '../../files/faults.ts';
import { Catalogue, clusterOf } from '../../search/collections/catalogue.ts';
import { listIndexes } from '../../search/collections/cluster/indexes.ts';
import { Collections } from '../../search/collections/collections.ts';
import { collectionFile } from '../../search/collections/names.ts';
import { MIGRATIONS as COLLECTION_MIGRATIONS } from '../../search/collections/sqlite/migrations.ts';
import { chooseProviders } from '../../search/providers/configure.ts';
import { createSearch } from '../../search/search.ts';
import type { FailureKind, Search } from '../../search/types.ts';
import type { Settings } from '../../settings/schema.ts';
import { MIGRATIONS as STUDY_MIGRATIONS } from '../../study/store/migrations.ts';
import { studiesFile } from '../../study/store/open.ts';
import { explainsItself, printable } from '../messages.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

/** One line of the doctor's report. A `note` is worth knowing, but nothing is broken. */
interface Finding {
  subject: string;
  status: 'ok' | 'note' | 'problem';
  /** How it is and, unless all is well, what to do. */
  message: string;
}

type Verdict = Omit<Finding, 'subject'>;

const ok = (message: string): Verdict => ({ status: 'ok', message });
const note = (message: string): Verdict => ({ status: 'note', message });
const problem = (message: string): Verdict => ({ status: 'problem', message });

/** Runs one check. The fault that would stop another command becomes its finding. */
async function examine(subject: string, check: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { subject, ...(await check()) };
  } catch (error) {
    if (!explainsItself(error)) throw error;
    return { subject, ...problem(error.message) };
  }
}

export function define(command: Command): void {
  command.option('--json', 'print the findings as JSON');
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'opensearch', 'chromium']);
  command.action(async ({ json }: { json?: boolean }) => {
    const findings: Finding[] = [];
    for await (const finding of examineAll(() => settingsOf(command))) {
      findings.push(finding);
      if (!json) console.log(printable(`${finding.status.padEnd(8)} ${finding.subject}: ${finding.message}`));
    }
    if (json) console.log(JSON.stringify(findings));
    if (findings.some(({ status }) => status === 'problem')) process.exitCode = 1;
  });
}

/** Every check in turn. With settings that cannot be read, there is nothing more to check. */
async function* examineAll(load: () => Promise<Settings>): AsyncGenerator<Finding> {
  let settings: Settings | undefined;
  const first = await examine('Settings', async () => checkSettings((settings = await load())));
  yield first;
  if (!settings) return;
  const { model } = settings;
  yield* examineData(settings);
  if (model) yield examine('Model', async () => (await checkAnalysisOptions({ model })) && ok(`${model} loads.`));
  yield examine('Chromium', () => checkChromium(settings!));
  if (first.status !== 'problem') yield* await examineProviders(settings);
}

function checkSettings(settings: Settings): Verdict {
  clusterOf(settings);
  if (settings.contact || !chooseProviders(settings).some(({ provider }) => provider?.requestsAMinute))
    return ok('They are valid.');
  return note(
    'They are valid. Wikipedia allows only 10 searches a minute. For 200, set contact (SKIMTREE_CONTACT) to your email address or URL.',
  );
}

async function checkChromium({ chromium, render }: Settings): Promise<Verdict> {
  if (!render && !findChromium(chromium)) {
    return note(`None was found. Only "skimtree segment" and the render setting need it. ${INSTALL_ADVICE}`);
  }
  const browser = await launchBrowser(chromium);
  const version = browser.version();
  await browser.close();
  return ok(`${findChromium(chromium)} starts, version ${version}.`);
}

/** With less, a small collection or a study's answers may not fit. */
const LOW_SPACE_MB = 100;

/** The data folder and every database in it. Nothing is made or changed. */
async function* examineData(settings: Settings): AsyncGenerator<Finding> {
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

const TEST_QUERY = 'rainforest';

const ADVICE: Record<FailureKind, string> = {
  unreachable: 'Check its address, the network and the proxy setting.',
  timeout: 'If it is always this slow, raise providerDeadlineMs.',
  'rate-limited': 'Wait, or check your plan with it.',
  refused: 'Check its key and its settings; docs/providers.md has the details.',
  failed: 'Check that its address is right; docs/providers.md lists the paths that are asked.',
  unsupported: '',
};

/** Sends each configured provider one search. */
async function examineProviders(settings: Settings): Promise<Finding[]> {
  const collections = new Collections(settings);
  const search = createSearch(settings, collections);
  const findings = search.providers.map(({ name }) => examine(`Provider ${name}`, () => tryProvider(search, name)));
  return Promise.all(findings).finally(() => collections.close());
}

async function tryProvider(search: Search, name: string): Promise<Verdict> {
  const { results, failures } = await search.search({ query: TEST_QUERY, providers: [name] });
  const [failure] = failures;
  if (failure) return problem(`It ${failure.reason}. ${ADVICE[failure.kind]}`);
  return ok(`It answers. Results for "${TEST_QUERY}": ${results.length}.`);
}
