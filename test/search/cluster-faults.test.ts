import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { pageOf, writeFiles } from '../helpers/files.ts';
import { startServer } from '../helpers/http.ts';
import { closedPort, searchWith, startReplying } from '../providers/asking.ts';

/** Just enough of a cluster to be written to. `judge` gets each bulk write's paths, and gives a status or one for each. */
async function startCluster(judge) {
  const writes = [];
  const accepted = [];
  const server = await startServer(async (request, response) => {
    const body = await text(request);
    const answer = (json, status = 200) => response.writeHead(status).end(JSON.stringify(json));
    if (!request.url.endsWith('/_bulk')) {
      if (request.url.endsWith('/_mapping')) return answer({ index: { mappings: { _meta: { skimtreeFormat: 1 } } } });
      return answer({ hits: { hits: [] }, docs: [], count: accepted.length });
    }
    const paths = body
      .trim()
      .split('\n')
      .flatMap((line) => JSON.parse(line).path ?? []);
    const verdict = judge(paths, writes.push(paths));
    if (verdict === 'hang up') return response.destroy();
    if (!Array.isArray(verdict)) return answer({ error: { type: 'some_exception' } }, verdict);
    accepted.push(...paths.filter((_, at) => verdict[at] === 201));
    answer({
      items: verdict.map((status) => ({
        index: { status, error: status > 201 ? { type: 'item_exception', reason: 'why' } : undefined },
      })),
    });
  });
  onTestFinished(server.close);
  return { url: server.url, writes, accepted };
}

function indexInto(url) {
  const files = writeFiles({ 'a.html': pageOf('A'), 'b.html': pageOf('B'), 'c.html': pageOf('C') });
  return skimtree([
    'index',
    files,
    '--collection',
    'c',
    '--workers',
    '1',
    '--opensearch',
    url,
    '--data',
    scratchFolder(),
  ]);
}

test('a busy cluster is asked again for just what it put off, and what it refuses is reported', async () => {
  const cluster = await startCluster((_, round) => [503, 'hang up', [201, 429, 400], [201]][round - 1]);
  const { code, stdout, stderr } = await indexInto(cluster.url);
  expect(cluster.writes.map((paths) => paths.length)).toEqual([3, 3, 3, 1]);
  expect(cluster.accepted).toEqual(['a.html', 'b.html']);
  expect(stdout).toContain('has 2 pages: 2 added, 1 failed');
  expect(stderr).toMatch(/c\.html: The cluster refused it \(item_exception: why\)/);
  expect(code).toBe(1);
});

test('a refusal is not repeated, and no message holds the password', async () => {
  const cluster = await startCluster(() => 401);
  const withPassword = (url) => url.replace('//', '//ann:hunter2@');
  expect(await indexInto(withPassword(cluster.url))).toMatchObject({
    code: 1,
    stderr: `skimtree: The cluster at ${cluster.url} refused the key or password.\n`,
  });
  expect(cluster.writes).toHaveLength(1);
  const down = await closedPort();
  expect(await indexInto(withPassword(down))).toMatchObject({
    code: 1,
    stderr: `skimtree: The cluster at ${down} could not be reached.\n`,
  });
});

test.each([
  [{ body: { timed_out: true, hits: { hits: [] } } }, 'searched only part of its index'],
  [
    { status: 500, body: { error: { type: 'shard_exception', reason: 'kiln' } } },
    'answered with HTTP 500 (shard_exception)',
  ],
  [{ body: '<html>' }, 'did not answer as OpenSearch or Elasticsearch does'],
])('a search that gets %j names the failure', async (reply, reason) => {
  const { url } = await startReplying(reply);
  expect((await searchWith([`opensearch=${url}/skimtree-c`]).search({ query: 'kiln' })).failures).toMatchObject([
    { reason },
  ]);
});

test('a cluster that is down is a failure, not an empty list of collections', async () => {
  const { failures } = await searchWith([`opensearch=${await closedPort()}`]).search({ query: 'kiln' });
  expect(failures).toMatchObject([{ provider: 'opensearch', reason: expect.stringContaining('could not be reached') }]);
});
