import { once } from 'node:events';
import { createServer, type RequestListener } from 'node:http';
import type { AddressInfo } from 'node:net';
import { InputError } from '../files/input-error.ts';
import { localOrigin } from '../settings/origins.ts';
import type { Settings } from '../settings/schema.ts';
import { SHUTDOWN_MS } from './limits.ts';

const IDLE_SWEEP_MS = 50;

export interface Listening {
  /** Where this machine reaches it. */
  url: string;
  /** Takes no more requests, and gives those in flight a few seconds to finish. */
  close(): Promise<void>;
}

export async function listen(
  app: RequestListener,
  { port, listen: address }: Pick<Settings, 'port' | 'listen'>,
): Promise<Listening> {
  // A long query in Chinese, percent-encoded, with its Referer and the cookies, passes Node's usual 16 kB.
  const server = createServer({ maxHeaderSize: 65_536 }, app);
  try {
    await once(server.listen(port, address.replace(/^\[|\]$/g, '')), 'listening');
  } catch (error) {
    throw explainFault(error as NodeJS.ErrnoException, port, address);
  }
  const bound = server.address() as AddressInfo;
  return {
    url: localOrigin(bound.address, bound.port),
    async close() {
      // A connection that is kept alive would hold the server open after its last answer.
      const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
      const cutOff = setTimeout(() => server.closeAllConnections(), SHUTDOWN_MS);
      await once(server.close(), 'close');
      clearInterval(sweep);
      clearTimeout(cutOff);
    },
  };
}

function explainFault(error: NodeJS.ErrnoException, port: number, address: string): Error {
  if (error.code === 'EADDRINUSE') {
    return new InputError(
      `Port ${port} is in use, perhaps by another Skimtree. Stop that, or choose another with --port.`,
    );
  }
  if (error.code === 'EACCES')
    return new InputError(`This user may not listen on port ${port}. Choose one above 1023 with --port.`);
  if (error.code === 'EADDRNOTAVAIL' || error.syscall === 'getaddrinfo') {
    return new InputError(
      `"${address}" is not an address of this machine. Give --listen one such as 127.0.0.1 or 0.0.0.0.`,
    );
  }
  return error;
}
