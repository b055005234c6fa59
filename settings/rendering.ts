import { z } from 'zod';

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
