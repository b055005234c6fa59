import { promisify } from 'node:util';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { AddressGuard, isPublicAddress } from '../../fetching/address-guard.ts';
import { parseSettings } from '../../settings/load.ts';

// These tests call the check itself and open no socket.
const resolvingTo =
  (...addresses) =>
  async () =>
    addresses.map((address) => ({ address, family: address.includes(':') ? 6 : 4 }));

test.each(
  `127.0.0.1 2130706433 0x7f.1 0 10.1.2.3 172.31.0.1 192.168.0.1 169.254.169.254 100.100.100.200 198.18.0.1 224.0.0.1
   255.255.255.255 [::1] [::] [::ffff:10.0.0.1] [::7f00:1] [fe80::1] [fec0::1] [fd00:ec2::254] [64:ff9b::a00:1]
   [2002:7f00:1::]`.split(/\s+/),
)('%s is refused', (host) => {
  expect(() => new AddressGuard().check(new URL(`http://${host}/`))).toThrow('The address is private');
});

test.each(['93.184.216.34', '172.32.0.1', '2606:4700::1111', '64:ff9b::808:808'])('%s is public', (address) => {
  expect(isPublicAddress(address)).toBe(true);
});

test('an IPv4 address is judged alike inside an IPv6 one', () => {
  fc.assert(fc.property(fc.ipV4(), (address) => isPublicAddress(`::ffff:${address}`) === isPublicAddress(address)));
});

test.each(['file:///etc/hosts', 'ftp://mills.example/', 'data:text/html,a'])('%s is not a web address', (url) => {
  expect(() => new AddressGuard().check(new URL(url))).toThrow('not a web page');
});

test('a name is judged by all of its addresses, and the socket gets those very addresses', async () => {
  const lookUp = (...addresses) =>
    promisify(new AddressGuard([], resolvingTo(...addresses)).check(new URL('http://mills.example')))(
      'mills.example',
      {},
    );
  await expect(lookUp('93.184.216.34', '10.0.0.1')).rejects.toThrow('private');
  expect(await lookUp('93.184.216.34')).toBe('93.184.216.34');
});

test('an allowed host is allowed on its port, or on any if it names none', () => {
  const guard = new AddressGuard(['10.0.0.1', '10.0.0.2:80', 'http://10.0.0.3:8080/', '::1']);
  guard.trust(new URL('http://10.0.0.4/'));
  for (const url of [
    'http://10.0.0.1:9',
    'http://10.0.0.2',
    'http://10.0.0.3:8080',
    'http://[::1]:5',
    'https://10.0.0.4',
  ]) {
    expect(() => guard.check(new URL(url))).not.toThrow();
  }
  for (const url of ['https://10.0.0.2', 'http://10.0.0.3', 'http://10.0.0.4:22']) {
    expect(() => guard.check(new URL(url))).toThrow('private');
  }
});

test('a host that is no host is a fault in the settings', () => {
  expect(() => parseSettings({ allowHosts: ['10.0.0.0/8'] })).toThrow(/HOST:PORT/);
});

test('with a proxy, local names and names that resolve to private addresses are still refused', async () => {
  const unresolved = new AddressGuard([], () => Promise.reject(new Error('no such name')));
  await expect(unresolved.checkForProxy(new URL('http://mills.example'))).resolves.toBeUndefined();
  await expect(unresolved.checkForProxy(new URL('http://wiki'))).rejects.toThrow('private');
  await expect(unresolved.checkForProxy(new URL('http://wiki.internal.'))).rejects.toThrow('private');
  const resolved = new AddressGuard([], resolvingTo('10.0.0.1'));
  await expect(resolved.checkForProxy(new URL('http://mills.example'))).rejects.toThrow('private');
});
