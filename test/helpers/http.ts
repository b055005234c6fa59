import { once } from 'node:events';
import { createServer } from 'node:http';

/** A real HTTP server on a free loopback port. */
export async function startServer(handler) {
  const server = createServer(handler).listen(0, '127.0.0.1');
  await once(server, 'listening');
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    async close() {
      server.closeAllConnections();
      await once(server.close(), 'close');
    },
  };
}
