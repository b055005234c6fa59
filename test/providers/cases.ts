import { KEY } from './asking.ts';

export const LINK = 'https://kilns.example/lime';
const PLAIN = 'Lime & <ash> burn';
const MARKED = '<b>Lime</b> &amp; &lt;ash&gt;\n burn';

export const REQUEST = { query: 'lime & kiln', page: 2, language: 'pt-BR', timeRange: 'month', safeSearch: 2 };
export const HIT = { url: LINK, title: 'Lime kilns', snippet: PLAIN };

const cluster = {
  under: '/web',
  sent: {
    method: 'POST',
    path: '/web/_search',
    headers: { authorization: `ApiKey ${KEY}` },
    json: {
      from: 10,
      size: 10,
      query: { simple_query_string: { query: 'lime & kiln' } },
      highlight: { encoder: 'html' },
    },
  },
  good: { hits: { hits: [{ _source: { url: [LINK], title: 'Lime kilns' }, highlight: { body: [MARKED] } }] } },
  empty: { timed_out: false, _shards: { failed: 0 }, hits: { hits: [] } },
  failures: [
    [{ body: { timed_out: true, hits: { hits: [] } } }, { reason: 'searched only part of its index' }],
    [{ body: { _shards: { failed: 2 }, hits: { hits: [] } } }, { reason: 'searched only part of its index' }],
    [{ status: 404, body: { error: { type: 'index_not_found_exception' } } }, { kind: 'failed' }],
  ],
};

/** For each provider: what `REQUEST` must send, a reply that holds `HIT`, an empty one, and its own ways to fail. */
export const CASES = {
  wikipedia: {
    sent: { path: '/w/api.php', query: { list: 'search', srsearch: 'lime & kiln', sroffset: '10', format: 'json' } },
    good: { query: { search: [{ title: 'Lime kilns', snippet: MARKED }] } },
    link: '/wiki/Lime_kilns',
    empty: { warnings: {}, query: { searchinfo: { totalhits: 0 }, search: [] } },
    failures: [
      [{ body: { error: { code: 'ratelimited', info: 'lime & kiln' } } }, { kind: 'rate-limited', restSeconds: 60 }],
      [{ body: { error: { code: 'maxlag', info: 'lime & kiln' } } }, { reason: 'reported an error' }],
    ],
  },
  mwmbl: {
    sent: { path: '/api/v1/search/', query: { s: 'lime & kiln' } },
    good: [{ url: LINK, title: [{ value: 'Lime' }, { value: ' kilns' }], extract: [{ value: PLAIN }] }],
    empty: [],
    failures: [[{ status: 422, body: { detail: 'lime & kiln' } }, { reason: 'rejected the search (HTTP 422)' }]],
  },
  searxng: {
    sent: {
      path: '/search',
      query: { q: 'lime & kiln', format: 'json', pageno: '2', language: 'pt-BR', time_range: 'month', safesearch: '2' },
    },
    good: {
      results: [{ url: LINK, title: 'Lime kilns', content: PLAIN, publishedDate: null }],
      unresponsive_engines: [['one', 'timeout']],
    },
    empty: { results: [], unresponsive_engines: [] },
    failures: [
      [
        { body: { results: [], unresponsive_engines: [['one', 'CAPTCHA']] } },
        { reason: 'got no answer from its engines (one: CAPTCHA)' },
      ],
      [
        { status: 403, body: '<h1>Forbidden</h1>' },
        { reason: 'has JSON switched off: add json under search.formats in its settings.yml' },
      ],
    ],
  },
  brave: {
    sent: {
      path: '/res/v1/web/search',
      query: { q: 'lime & kiln', offset: '1', search_lang: 'pt-br', freshness: 'pm', safesearch: 'strict' },
      headers: { 'x-subscription-token': KEY },
    },
    good: { type: 'search', web: { results: [{ url: LINK, title: 'Lime kilns', description: MARKED }] } },
    empty: { type: 'search', query: { original: 'lime' } },
    failures: [
      [{ status: 422, body: { error: { code: 'SUBSCRIPTION_TOKEN_INVALID' } } }, { kind: 'refused' }],
      [{ status: 422, body: { error: { code: 'VALIDATION' } } }, { kind: 'failed' }],
      [
        { status: 429, headers: { 'x-ratelimit-remaining': '0, 70', 'x-ratelimit-reset': '1, 5000' } },
        { restSeconds: 1 },
      ],
      [
        { status: 429, headers: { 'x-ratelimit-remaining': '1, 0', 'x-ratelimit-reset': '1, 5000' } },
        { restSeconds: 5000 },
      ],
      [{ status: 402 }, { reason: 'has used up its quota' }],
    ],
  },
  mojeek: {
    sent: {
      path: '/search',
      query: { q: 'lime & kiln', api_key: KEY, fmt: 'json', s: '11', since: 'month', lb: 'PT', safe: '1' },
    },
    good: { response: { status: 'OK', results: [{ url: LINK, title: 'Lime kilns', desc: MARKED }] } },
    empty: { response: { status: 'OK', head: { results: 0 } } },
    failures: [
      [{ body: { response: { status: 'ERROR: Daily Limit Reached' } } }, { kind: 'rate-limited', restSeconds: 3600 }],
      [{ body: { response: { status: `ERROR: unknown key ${KEY}` } } }, { kind: 'refused' }],
      [{ body: { response: { status: 'ERROR' } } }, { kind: 'failed' }],
    ],
  },
  marginalia: {
    sent: {
      path: '/search',
      query: { query: 'lime & kiln', page: '2', nsfw: '2', lang: 'pt' },
      headers: { 'api-key': KEY },
    },
    good: { pages: 1, results: [{ url: LINK, title: 'Lime kilns', description: PLAIN }] },
    empty: { results: [] },
    failures: [
      [{ status: 429, body: 'QPM Limit Exceeded' }, { restSeconds: 60 }],
      [{ status: 429, body: 'Daily Limit Exceeded' }, { restSeconds: 3600 }],
    ],
  },
  serpapi: {
    sent: {
      path: '/search.json',
      query: { engine: 'google', q: 'lime & kiln', api_key: KEY, start: '10', hl: 'pt', as_qdr: 'm', safe: 'active' },
    },
    good: {
      search_metadata: { status: 'Success' },
      organic_results: [{ link: LINK, title: 'Lime kilns', snippet: PLAIN }],
    },
    empty: { search_metadata: { status: 'Success' }, error: 'Nothing was found.' },
    failures: [
      [{ body: { search_metadata: { status: 'Error' }, error: 'lime & kiln' } }, { reason: 'reported an error' }],
      [{ status: 429, body: { error: 'You have run out of searches.' } }, { restSeconds: 3600 }],
    ],
  },
  chatnoir: {
    sent: {
      method: 'POST',
      path: '/api/v1/_search',
      headers: { authorization: `Bearer ${KEY}` },
      json: { query: 'lime & kiln', index: ['cw22'], from: 10 },
    },
    good: {
      results: [
        { target_uri: null, title: 'Nowhere' },
        { target_uri: LINK, title: '<em>Lime</em> kilns', snippet: MARKED },
      ],
    },
    empty: { meta: { total_results: 0 }, results: [] },
    failures: [[{ status: 403 }, { kind: 'refused' }]],
  },
  opensearch: cluster,
  elasticsearch: cluster,
};
