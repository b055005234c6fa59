import type { Command } from 'commander';
import { logBug } from '../../files/input-error.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

export function define(command: Command): void {
  addSettingOptions(command, [
    'port',
    'listen',
    'publicUrl',
    'data',
    'providers',
    'allowHosts',
    'opensearch',
    'studyOnly',
  ]);
  command.action(async () => {
    const settings = await settingsOf(command);
    const { startSkimtree } = await import('../../server/start.ts');
    const { isPublic } = await import('../../server/middleware/rate-limit.ts');
    const server = await startSkimtree(settings, { rehearsed: true });

    // Node would print the whole error, and one from a request holds its query and key.
    process.on('uncaughtException', (error) => {
      logBug(error);
      process.exit(1);
    });

    let stopping = false;
    const stop = async (): Promise<void> => {
      // npm hands a signal on, so one Ctrl-C may come twice.
      if (stopping) return;
      stopping = true;
      console.error('Stopping: open requests are being finished.');
      await server.close();
      console.error('Skimtree has stopped.');
    };
    process.on('SIGTERM', stop).on('SIGINT', stop);

    const also = settings.publicUrl ? `, and at ${settings.publicUrl}` : '';
    console.log(`Skimtree is ready at ${server.url}${also}${settings.studyOnly ? ' (studies only)' : ''}`);
    if (isPublic(settings) && !settings.password && !settings.studyOnly) {
      console.error('Anyone who can reach this server can search. To ask for a password, set SKIMTREE_PASSWORD.');
    }
  });
}
