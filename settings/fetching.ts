import { availableParallelism } from 'node:os';
import { z } from 'zod';
import { parseHost } from './origins.ts';

/** One deadline for all of a page's fetching: the wait for its host, robots.txt, redirects and the body. */
export const PAGE_DEADLINE_MS = 6000;

/** A person who names a page will wait longer for it than for one result of ten. */
export const COMMAND_LINE_DEADLINE_MS = 30_000;

/** Decoded bytes of HTML or text. The rest of the page is not downloaded. */
export const PAGE_BYTES = 5 * 2 ** 20;

export const REQUESTS_AT_ONCE_PER_HOST = 4;

export const CACHE_MEGABYTES = 64;
export const CACHE_MINUTES = 30;

export const pageSettings = {
  allowHosts: z
    .array(z.string().refine((host) => parseHost(host) !== undefined, 'Give a host name or address, or HOST:PORT'))
    .default([])
    .describe('Hosts, as HOST or HOST:PORT, whose pages may be fetched although their address is private.'),
  proxy: z
    .url({ protocol: /^https?$/, error: 'Give the http:// or https:// address of a proxy' })
    .optional()
    .describe('An HTTP proxy for requests to providers and sites.'),
  contact: z
    .string()
    .regex(/^[ -'*-~]+$/, 'Give a URL or an email address, in ASCII and without brackets')
    .optional()
    .describe('A URL or email address that reaches you, sent in the User-Agent. Wikimedia then allows more requests.'),
  pageDeadlineMs: z
    .int()
    .min(1)
    .max(600_000)
    .optional()
    .describe(
      `The time allowed to fetch one page: by default ${PAGE_DEADLINE_MS} for a result and ${COMMAND_LINE_DEADLINE_MS} for a URL on the command line.`,
    ),
  pageBytes: z.int().min(1024).default(PAGE_BYTES).describe('How many decoded bytes of a page are read.'),
  hostRequests: z
    .int()
    .min(1)
    .default(REQUESTS_AT_ONCE_PER_HOST)
    .describe('Requests sent to one host at once. Up to as many that have stalled do not count.'),
  workers: z
    .int()
    .min(1)
    .max(256)
    .default(Math.min(4, availableParallelism()))
    .describe('Threads that analyse pages. The default is one a core, up to four.'),
  cacheMegabytes: z.int().min(0).default(CACHE_MEGABYTES).describe('Memory for analysed pages. 0 keeps none.'),
  cacheMinutes: z.int().min(1).default(CACHE_MINUTES).describe('How long an analysed page is kept.'),
  model: z.string().optional().describe('A model file from `skimtree train`, to find the structure of results.'),
};

export type PageSettings = z.infer<z.ZodObject<typeof pageSettings>>;

/** From opening a tab to the finished snapshot. */
export const RENDER_TIMEOUT_MS = 30_000;

/** Pages rendered at once. Each has a process of its own. */
export const RENDER_TABS = 2;

export const renderingSettings = {
  render: z
    .boolean()
    .default(false)
    .describe('Render with Chromium those results that need JavaScript, and no others.'),
  chromium: z.string().optional().describe('The path of Chromium, Chrome or Edge, if it is not to be looked for.'),
  renderTabs: z
    .int()
    .min(1)
    .max(64)
    .optional()
    .describe(`Pages rendered at once: by default ${RENDER_TABS} in the server, and --workers in a batch.`),
  renderTimeoutMs: z
    .int()
    .min(1)
    .max(600_000)
    .default(RENDER_TIMEOUT_MS)
    .describe('The time allowed to render one page.'),
};

export type RenderingSettings = z.infer<z.ZodObject<typeof renderingSettings>>;
