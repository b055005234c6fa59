import { checkAnalysisOptions } from '../../analysis/analyse.ts';
import { launchBrowser } from '../../fetching/rendering/browser.ts';
import { findChromium, INSTALL_ADVICE } from '../../fetching/rendering/find-chromium.ts';
import { clusterOf } from '../../search/collections/catalogue.ts';
import { chooseProviders } from '../../search/providers/configure.ts';
import type { Settings } from '../../settings/schema.ts';
import { examineData } from './data.ts';
import { examine, type Finding, note, ok, type Verdict } from './finding.ts';
import { examineProviders } from './providers.ts';

/** Every check in turn. With settings that cannot be read, there is nothing more to check. */
export async function* examineAll(load: () => Promise<Settings>): AsyncGenerator<Finding> {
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
