import { once } from 'node:events';
import type { Command } from 'commander';
import type { SearchServices } from '../../search/services.ts';
import { configuredOrigin } from '../../settings/origins.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

export function define(command: Command): void {
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'opensearch']).action(async () => {
    const settings = await settingsOf(command);
    const services = (await import('../../search/services.ts')).createSearchServices(settings);
    try {
      // The threads start while the SDK loads and the client shakes hands.
      services.collections.warm();
      await Promise.all([services.pages.start(), serve(services)]);
    } finally {
      // Open input would keep the process alive after a failed start.
      process.stdin.destroy();
      await services.close();
    }
  });
}

async function serve(services: SearchServices): Promise<void> {
  // Making the sample would slow the first search of another collection. It is also made when it is first searched.
  if ((await services.collections.list()).length === 0) void services.collections.addSample();
  const [{ serveStdio }, { createMcpServer }] = await Promise.all([
    import('@modelcontextprotocol/server/stdio'),
    import('../../search/agent/mcp.ts'),
  ]);
  const caller = { origin: configuredOrigin(services.settings), readsAnyAddress: true };
  const connection = serveStdio(() => createMcpServer(services, caller));
  await once(process.stdin, 'end');
  await connection.close();
}
