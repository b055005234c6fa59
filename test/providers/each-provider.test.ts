import { describe, expect, test } from 'vitest';
import { KEY, searchWith, startReplying } from './asking.ts';
import { CASES, HIT, REQUEST } from './cases.ts';

const COMMON_FAILURES = [
  [{ status: 500, body: `<h1>lime & kiln ${KEY}</h1>` }, { reason: 'had an error (HTTP 500)' }],
  [{ status: 401 }, { kind: 'refused' }],
  [
    { status: 429, headers: { 'retry-after': '23' }, body: 'Slow down' },
    { kind: 'rate-limited', restSeconds: 23 },
  ],
  [{ status: 302, headers: { location: '/elsewhere' } }, { reason: 'answered with a redirect, which is not followed' }],
  [{ body: '<html>Sign in to this network</html>' }, { reason: 'sent a reply that could not be read' }],
  [{ body: { unexpected: true } }, { reason: 'sent a reply that could not be read' }],
];

describe.each(Object.entries(CASES))('%s', (name, { under = '', sent, good, link, empty, failures }) => {
  async function ask(reply, request = { query: REQUEST.query }, path = under) {
    const server = await startReplying(reply);
    return { ...server, reply: await searchWith([`${name}=${server.url}${path}`]).search(request) };
  }

  test('asks as its documentation says, under a base, a folder or its full endpoint', async () => {
    for (const path of [under, `${under}/`, sent.path]) {
      expect((await ask({ body: empty }, REQUEST, path)).requests).toMatchObject([sent]);
    }
    const { requests } = await ask({ body: empty }, REQUEST, `/gateway${under}`);
    expect(requests[0].path).toBe(`/gateway${sent.path}`);
    expect(requests[0].headers['user-agent']).toMatch(/^skimtree\//);
  });

  test('gives its results as plain text', async () => {
    const { reply, url } = await ask({ body: good });
    expect(reply.results).toMatchObject([
      { ...HIT, url: link ? url + link : HIT.url, providers: [name], positions: [1] },
    ]);
    expect(reply.failures).toEqual([]);
    expect(reply.credits).toHaveLength(1);
  });

  test('no results is no failure', async () => {
    expect((await ask({ body: empty })).reply).toMatchObject({
      results: [],
      failures: [],
      hasMore: false,
      credits: [],
    });
  });

  test.each([...failures, ...COMMON_FAILURES])(
    'names the failure %j without the key or query',
    async (given, fault) => {
      const { reply, requests } = await ask(given);
      expect(reply).toMatchObject({ results: [], failures: [{ provider: name, ...fault }], offline: false });
      expect(JSON.stringify({ ...reply, query: undefined })).not.toMatch(new RegExp(`${KEY}|kiln`));
      expect(requests).toHaveLength(1);
    },
  );
});
