import type { Settings } from '../../settings/schema.ts';
import { SCRIPTS_AT_ONCE } from '../../study/limits.ts';
import { StudyClient } from '../../study/pilot/client.ts';
import { runScript } from '../../study/pilot/script.ts';
import { StudyService } from '../../study/service.ts';
import { readParticipants } from '../../study/store/responses.ts';
import type { Study } from '../../study/store/rows.ts';
import { inOrder } from '../../workers/in-order.ts';
import { createBaseApp } from '../base-app.ts';
import { listen } from '../listen.ts';
import { participantRoutes } from './index.ts';

/** Runs scripted participants through the real routes, on a server of its own that marks all its people as scripts. */
export async function runPilot(
  settings: Settings,
  study: Study,
  count: number,
  onDone?: (done: number) => void,
): Promise<void> {
  const service = new StudyService(settings);
  const server = await listen(createBaseApp(settings, [participantRoutes(service, 'pilot')]), {
    port: 0,
    listen: '127.0.0.1',
  });
  try {
    const earlier = readParticipants(service.db, study, { pilot: true }).length;
    const seeds = Array.from({ length: count }, (_, index) => `${study.definition.seed} ${earlier + index}`);
    let done = 0;
    await inOrder(seeds, SCRIPTS_AT_ONCE, async (seed) => {
      await runScript(new StudyClient(server.url), study.definition, seed);
      onDone?.(++done);
    });
  } finally {
    await server.close();
    await service.close();
  }
}
