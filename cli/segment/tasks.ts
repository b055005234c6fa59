import { writeFileSync } from 'node:fs';
import { drawPng, drawSvg } from '../../analysis/papers/segmentation/draw.ts';
import { pathForPage } from '../../analysis/papers/segmentation/page-path.ts';
import { segmenterOf, segmentPage, type SegmentOptions } from '../../analysis/papers/segmentation/segment.ts';
import type { Region, Segment } from '../../analysis/papers/segmentation/types.ts';
import { readVoters, toWebisJson } from '../../analysis/papers/segmentation/webis-json.ts';
import { screenshotOf } from '../../analysis/read/snapshot/image.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { scorerOf, type Scores } from '../../training/segments/score.ts';
import { seamExamples, type SeamExamples } from '../../training/segments/train.ts';
import type { Truth } from '../../training/segments/truth.ts';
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
  if (screenshot) writeFileSync(pathForPage(screenshot, name), screenshotOf(snapshot));
  if (draw) writeFileSync(pathForPage(draw, name), (/\.svg$/i.test(draw) ? drawSvg : drawPng)(snapshot, segments));
  if (view === 'text') return segmentsAsText(snapshot, segments);
  if (view === 'json') return JSON.stringify({ id, ...segmentsAsJson(snapshot, segments) });
  const regions = segments.map(({ region }) => region);
  return JSON.stringify(toWebisJson(name, snapshot, options.method, regions));
}

export interface LabelledSnapshot {
  snapshot: Snapshot;
  truth: Truth;
}

export function examples({ snapshot, truth, most }: LabelledSnapshot & { most: number }): SeamExamples {
  return seamExamples(snapshot, truth, most);
}

/** What to score: a method with its options, or segments that another program made. */
export type Entry = SegmentOptions | { given: Region[] };

export interface Outcome {
  segments: number;
  scores: Scores;
  /** Why the page counts as one segment. */
  failure?: string;
}

/** Scores several ways to segment one page. */
export function score({ snapshot, truth, entries }: LabelledSnapshot & { entries: Entry[] }): Outcome[] {
  const segmentBy = segmenterOf(snapshot);
  const scoreOf = scorerOf(snapshot, truth);
  const outcomeOf = (segments: Segment[]): Outcome => ({ segments: segments.length, scores: scoreOf(segments) });
  return entries.map((entry) => {
    try {
      if (!('given' in entry)) return outcomeOf(segmentBy(entry));
      return outcomeOf(
        entry.given.length ? entry.given.map((region) => ({ region })) : segmentBy({ method: 'baseline' }),
      );
    } catch (error) {
      return { ...outcomeOf(segmentBy({ method: 'baseline' })), failure: (error as Error).message };
    }
  });
}
