import { once } from 'node:events';
import type { Command } from 'commander';
import { configuredOrigin } from '../../settings/origins.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

export function define(command: Command): void {
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'opensearch']).action(async () => {
    const settings = await settingsOf(command);
    const services = (await import('../../search/services.ts')).createSearchServices(settings);
    try {
      // The threads start, and the sample is made, while the SDK loads and the client shakes hands.
      services.collections.warm();
      void services.collections.addSample();
      const [{ serveStdio }, { createMcpServer }] = await Promise.all([
        import('@modelcontextprotocol/server/stdio'),
        import('../../search/agent/mcp.ts'),
        services.pages.start(),
      ]);
      const caller = { origin: configuredOrigin(settings), readsAnyAddress: true };
      const connection = serveStdio(() => createMcpServer(services, caller));
      await once(process.stdin, 'end');
      await connection.close();
    } finally {
      await services.close();
    }
  });
}
