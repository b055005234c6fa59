import express, { type Request, type RequestHandler } from 'express';
import { z } from 'zod';
import type { PageLabels } from '../../../analysis/labels/labels.ts';
import { labelledPageSchema, toLineLabel } from '../../../analysis/labels/schema.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { HttpError, InputError } from '../../../files/input-error.ts';
import { sha256 } from '../../../files/signing.ts';
import { MAX_SAVE_BYTES } from '../../limits.ts';
import type { Inspector } from '../service.ts';

export const saveBody: RequestHandler = express.json({ limit: MAX_SAVE_BYTES });

export type Marks = Pick<PageLabels, 'lines' | 'labelledBy'>;

/** Names the marks that an editor started from, so that it cannot save over those of another tab or person. */
export function revisionOf(saved: Marks | undefined): string {
  return saved ? sha256(JSON.stringify(saved.lines)) : '';
}

export function refuseIfOvertaken({ body }: Request, saved: Marks | undefined): void {
  if (body.revision === revisionOf(saved)) return;
  throw new HttpError(409, 'This page was saved from elsewhere meanwhile. Load it again to see those marks.');
}

/** The marks that the editor sent, checked against the label format and against the page. */
export async function readMarks({ body }: Request, source: PageSource, inspector: Inspector): Promise<Marks> {
  const parsed = labelledPageSchema.safeParse({ lines: body?.lines, labelledBy: body?.labelledBy || undefined });
  if (!parsed.success) throw new InputError(`These are not valid labels. ${z.prettifyError(parsed.error)}`);
  const lines = (parsed.data.lines ?? []).map(toLineLabel);
  if (!lines.some(({ role }) => role === 'text')) throw new InputError('Mark at least one line as text.');
  if ((await inspector.run('countUnmatched', { source, lines })) > 0) {
    throw new HttpError(409, 'The page has changed since the editor was opened. Load it again.');
  }
  return { labelledBy: parsed.data.labelledBy, lines };
}
