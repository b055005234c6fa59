import { segmenterOf, type SegmentOptions } from '../../analysis/papers/segmentation/segment.ts';
import { asSegments, type Region, type Segment } from '../../analysis/papers/segmentation/types.ts';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import { scorerOf, type Scores } from './score.ts';
import { seamExamples, type SeamExamples } from './train.ts';
import type { Truth } from './truth.ts';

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
      return outcomeOf(entry.given.length ? asSegments(entry.given) : segmentBy({ method: 'baseline' }));
    } catch (error) {
      return { ...outcomeOf(segmentBy({ method: 'baseline' })), failure: (error as Error).message };
    }
  });
}
