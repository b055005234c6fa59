import { drawPng, drawSvg } from '../../analysis/papers/segmentation/draw.ts';
import { type SegmentOptions, segmentPage } from '../../analysis/papers/segmentation/segment.ts';
import { pathForPage, readVoters, toWebisJson } from '../../analysis/papers/segmentation/webis-json.ts';
import { screenshotOf } from '../../analysis/read/snapshot/image.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { segmentsAsJson, segmentsAsText } from './views.ts';

export interface SegmentTask {
  id: unknown;
  snapshot: Snapshot;
  options: SegmentOptions & { method: string };
  view: 'text' | 'json' | 'webis';
  /** Files, with `{id}` for the page's id. */
  voters: string[];
  draw?: string;
  screenshot?: string;
}

/** Segments a page, writes its pictures, and gives the text to show. */
export async function segment({ id, snapshot, options, view, voters, draw, screenshot }: SegmentTask): Promise<string> {
  const name = String(id);
  const given = await readVoters(voters, name, snapshot);
  const segments = segmentPage(snapshot, { ...options, voters: given.map(({ regions }) => regions) });
  if (screenshot) await writeWhole([[pathForPage(screenshot, name), [screenshotOf(snapshot)]]]);
  if (draw)
    await writeWhole([[pathForPage(draw, name), [(/\.svg$/i.test(draw) ? drawSvg : drawPng)(snapshot, segments)]]]);
  if (view === 'text') return segmentsAsText(snapshot, segments);
  if (view === 'json') return JSON.stringify({ id, ...segmentsAsJson(snapshot, segments) });
  const regions = segments.map(({ region }) => region);
  return JSON.stringify(toWebisJson(name, snapshot, options.method, regions));
}
