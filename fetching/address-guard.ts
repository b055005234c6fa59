import type { LookupAddress } from 'node:dns';
import dns from 'node:dns/promises';
import { isIP, type LookupFunction } from 'node:net';
import ipaddr from 'ipaddr.js';
import { hostnameOf, parseHost, portOf } from '../settings/origins.ts';
import { PageError } from './problems.ts';

export type Resolver = (hostname: string) => Promise<LookupAddress[]>;

const GLOBAL_IPV6 = ipaddr.parseCIDR('2000::/3');
const NAT64 = ipaddr.parseCIDR('64:ff9b::/96');
const LOCAL_NAME = /^[^.]*$|\.(?:localhost|local|localdomain|internal|intranet|lan|home|corp|arpa)$/;

export function isPublicAddress(text: string): boolean {
  if (!ipaddr.isValid(text)) return false;
  const address = ipaddr.process(text);
  if (address.kind() === 'ipv4') return address.range() === 'unicast';
  // A network without IPv4 reaches it through this prefix, so the address inside decides.
  if (address.match(NAT64)) return isPublicAddress(address.toByteArray().slice(12).join('.'));
  return address.match(GLOBAL_IPV6) && address.range() === 'unicast';
}

/** Keeps requests away from loopback, private, link-local and other special addresses. */
export class AddressGuard {
  readonly #allowed = new Set<string>();
  readonly #resolve: Resolver;

  constructor(allowHosts: readonly string[] = [], resolve: Resolver = (name) => dns.lookup(name, { all: true })) {
    this.#resolve = resolve;
    for (const text of allowHosts) {
      const host = parseHost(text);
      if (host) this.#allowed.add(`${host.hostname} ${host.port ?? '*'}`);
    }
  }

  /** Allows the host of a URL that the user chose, on its port or on both usual ones. */
  trust(url: URL): void {
    for (const port of url.port ? [url.port] : [80, 443]) this.#allowed.add(`${hostnameOf(url)} ${port}`);
  }

  /**
   * Refuses what the URL alone rules out, and gives the lookup that its socket must use.
   * The socket connects to the very addresses that were judged, so a name cannot change its answer in between.
   */
  check(url: URL): LookupFunction {
    if (!/^https?:$/.test(url.protocol)) throw new PageError('bad-address');
    if (isIP(hostnameOf(url))) this.#judge(url, [{ address: hostnameOf(url) }]);
    return (hostname, options, callback) => {
      this.#addresses(url, hostname).then(
        (found) => (options.all ? callback(null, found) : callback(null, found[0].address, found[0].family)),
        (error: Error) => callback(error, []),
      );
    };
  }

  /** A proxy resolves names itself, so they are judged beforehand, as far as they are known here. */
  async checkForProxy(url: URL): Promise<void> {
    this.check(url);
    if (this.#allows(url) || isIP(hostnameOf(url))) return;
    if (LOCAL_NAME.test(hostnameOf(url))) throw new PageError('private-address');
    await this.#addresses(url, url.hostname).catch((error: unknown) => {
      // A network that needs a proxy often resolves no outside names.
      if (error instanceof PageError) throw error;
    });
  }

  async #addresses(url: URL, hostname: string): Promise<LookupAddress[]> {
    const found = await this.#resolve(hostname);
    this.#judge(url, found);
    return found;
  }

  #judge(url: URL, addresses: { address: string }[]): void {
    if (!this.#allows(url) && !addresses.every(({ address }) => isPublicAddress(address)))
      throw new PageError('private-address');
  }

  #allows(url: URL): boolean {
    return [portOf(url), '*'].some((port) => this.#allowed.has(`${hostnameOf(url)} ${port}`));
  }
}
