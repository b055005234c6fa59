import type { Settings } from './schema.ts';

/** Where `skimtree serve` is reached with these settings. */
export function configuredOrigin({ publicUrl, listen, port }: Settings): string {
  return publicUrl ?? localOrigin(listen, port);
}

/** Where this machine reaches a server that listens on an address. */
export function localOrigin(address: string, port: number): string {
  const bare = address.replace(/^\[|\]$/g, '');
  const host = ['0.0.0.0', '::'].includes(bare) ? '127.0.0.1' : bare;
  return `http://${host.includes(':') ? `[${host}]` : host}:${port}`;
}
