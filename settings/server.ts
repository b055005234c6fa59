import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

const publicUrl = z
  .url({ protocol: /^https?$/, error: 'give an address that starts with http:// or https://' })
  .refine((url) => !URL.canParse(url) || new URL(url).href === `${new URL(url).origin}/`, {
    error: 'give a host with no path, such as https://search.example.org',
  })
  .transform((url) => new URL(url).origin);

export const serverSettings = {
  port: z.int().min(0).max(65_535).default(7546).describe('The port to listen on; 0 takes any free one.'),
  listen: z.string().min(1).default('127.0.0.1').describe('The address to listen on.'),
  publicUrl: publicUrl.optional().describe('The address at which people reach the server, if not its own.'),
  hostNames: z.array(z.string().min(1)).default([]).describe('Further host names that the server answers to.'),
  trustProxy: z
    .array(
      z.union([z.enum(['loopback', 'linklocal', 'uniquelocal']), z.ipv4(), z.ipv6(), z.cidrv4(), z.cidrv6()], {
        error: 'give an IP address, a subnet such as 10.0.0.0/8, or loopback',
      }),
    )
    .default([])
    .describe('The reverse proxies whose X-Forwarded headers are believed: addresses, subnets or `loopback`.'),
  password: z.string().min(1).optional().describe('A password that searchers must give.'),
  secret: z
    .string()
    .min(16)
    .optional()
    .describe('The key that signs links and sessions. Without it, one is made and kept in the data folder.'),
  rateLimit: z
    .int()
    .min(0)
    .optional()
    .describe('Searches a minute for each client; 0 is no limit. The default is 60 in public, none on loopback.'),
  readAnyAddress: z
    .boolean()
    .default(false)
    .describe('Let `/read` and `/mcp` read any public page, and not only collections and results.'),
  studyOnly: z.boolean().default(false).describe('Serve studies and no search.'),
  summaryDeadlineMs: z.int().min(1).default(10_000).describe('How long a results page stays open for its summaries.'),
  jsonDeadlineMs: z
    .int()
    .min(1)
    .default(4000)
    .describe('How long after its request a JSON answer stops waiting for summaries.'),
  summaryInContent: z
    .boolean()
    .default(false)
    .describe("Put a summary's text into a JSON result's `content`, for clients that read nothing else."),
};

export const storageSettings = {
  data: z
    .string()
    .min(1)
    .default(() => join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'skimtree'))
    .describe('The folder that holds collections and studies.'),
};
