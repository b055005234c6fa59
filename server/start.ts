import { setTimeout as sleep } from 'node:timers/promises';
import { logBug } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { createApp } from './app.ts';
import { listen, type Listening } from './listen.ts';
import { rehearse } from './rehearsal.ts';
import { createServices } from './services.ts';

/** How long a start waits for its rehearsal, which then goes on behind real work. */
const REHEARSAL_WAIT_MS = 500;

/** Wires the services and listens. The sample collection is made while it already answers. */
export async function startSkimtree(settings: Settings, { rehearsed = false } = {}): Promise<Listening> {
  const services = createServices(settings);
  let listening: Listening;
  try {
    // A model or a browser that the settings name must work before anyone is served.
    if (settings.model || settings.render) await services.pages.start();
    const rehearsal = rehearsed && !settings.studyOnly && rehearse(services).catch(logBug);
    const app = createApp(services);
    await Promise.race([rehearsal, sleep(REHEARSAL_WAIT_MS)]);
    listening = await listen(app, settings);
  } catch (error) {
    await services.close();
    throw error;
  }
  let closing = false;
  if (!settings.studyOnly) {
    Promise.all([services.pages.start(), services.collections.addSample()])
      .then(() => closing || services.collections.warm())
      .catch((error) => closing || logBug(error));
  }
  return {
    url: listening.url,
    async close() {
      closing = true;
      services.summaries.stop();
      await listening.close();
      await services.close();
    },
  };
}
