import { logBug } from '../files/input-error.ts';
import type { Settings } from '../settings/schema.ts';
import { createApp } from './app.ts';
import { listen, type Listening } from './listen.ts';
import { createServices } from './services.ts';

/** Wires the services and listens. Threads and the sample collection are made while it already answers. */
export async function startSkimtree(settings: Settings): Promise<Listening> {
  const services = createServices(settings);
  let listening: Listening;
  try {
    // A model or a browser that the settings name must work before anyone is served.
    if (settings.model || settings.render) await services.pages.start();
    listening = await listen(createApp(services), settings);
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
