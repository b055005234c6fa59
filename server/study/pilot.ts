import type { Settings } from '../../settings/schema.ts';
import { SCRIPTS_AT_ONCE } from '../../study/limits.ts';
import { StudyClient } from '../../study/pilot/client.ts';
import { runScript } from '../../study/pilot/script.ts';
import { StudyService } from '../../study/service.ts';
import { readParticipants } from '../../study/store/responses.ts';
import type { Study } from '../../study/store/rows.ts';
import { inOrder } from '../../workers/in-order.ts';
import { createBaseApp } from '../app.ts';
import { listen } from '../listen.ts';
import { participantRoutes } from './index.ts';

/**
 * Runs scripted participants through the real routes, on a server of its own that marks all its people as scripts.
 * Gives their number, which is less than `count` once an assessment has all its assessors.
 */
export async function runPilot(
  settings: Settings,
  study: Study,
  count: number,
  onDone?: (done: number) => void,
): Promise<number> {
  const service = new StudyService(settings);
  const server = await listen(createBaseApp(settings, [participantRoutes(service, 'pilot')]), {
    port: 0,
    listen: '127.0.0.1',
  });
  try {
    const earlier = readParticipants(service.db, study, { pilot: true }).length;
    let [done, full] = [0, false];
    function* seeds(): Generator<string> {
      for (let index = 0; index < count && !full; index++) yield `${study.definition.seed} ${earlier + index}`;
    }
    await inOrder(seeds(), SCRIPTS_AT_ONCE, async (seed) => {
      if (!(await runScript(new StudyClient(server.url), service.db, study, seed))) return void (full = true);
      done++;
      onDone?.(done);
    });
    return done;
  } finally {
    await server.close();
    await service.close();
  }
}
