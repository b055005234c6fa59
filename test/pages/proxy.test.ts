import { once } from 'node:events';
import { createServer } from 'node:http';
import https from 'node:https';
import { connect } from 'node:net';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { skimtree } from '../helpers/cli.ts';
import { writeFiles } from '../helpers/files.ts';
import { selfSigned } from './certificate.ts';
import { ARTICLE, reply } from './site.ts';

async function portOf(server) {
  onTestFinished(() => void server.close());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  return server.address().port;
}

test('HTTPS goes through the proxy as a tunnel, with its password, and certificates are still checked', async () => {
  const identity = selfSigned();
  const seenBySite = [];
  const site = https.createServer(identity, reply(ARTICLE)).on('request', ({ headers }) => seenBySite.push(headers));
  const sitePort = await portOf(site);
  const tunnels = [];
  // Only this proxy knows where the host "test" is.
  const proxy = createServer().on('connect', ({ url, headers }, client) => {
    tunnels.push([url, headers['proxy-authorization']]);
    client.write('HTTP/1.1 200 Connected\r\n\r\n');
    const far = connect(sitePort, '127.0.0.1');
    for (const socket of [client, far]) socket.on('error', () => {});
    client.pipe(far).pipe(client);
  });
  const env = { SKIMTREE_PROXY: `http://ada:secret@127.0.0.1:${await portOf(proxy)}` };
  const command = ['outline', `https://test:${sitePort}/mills`];

  expect(await skimtree(command, { env })).toMatchObject({ code: 1, stderr: expect.stringContaining('certificate') });
  expect(seenBySite).toEqual([]);

  const NODE_EXTRA_CA_CERTS = join(writeFiles({ 'site.pem': identity.cert }), 'site.pem');
  expect((await skimtree(command, { env: { ...env, NODE_EXTRA_CA_CERTS } })).stdout).toContain('The pond');
  expect(tunnels.at(-1)).toEqual([`test:${sitePort}`, `Basic ${btoa('ada:secret')}`]);
  expect(seenBySite.at(-1)).not.toHaveProperty('proxy-authorization');
});
