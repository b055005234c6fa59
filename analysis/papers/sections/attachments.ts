import type { Classifier } from '../../models/classifiers/types.ts';
import { CONTEXT_FEATURES, contextRow } from './features.ts';
import { MAX_HEADING_DEPTH } from './limits.ts';
import type { Lines } from './traits.ts';
import type { Relative } from './variants.ts';

export const ROOT = -1;
export const NOBODY = -2;

/** A line on the right edge of a partial tree. By the projectivity rule, nothing else can take a new line. */
export interface Branch {
  line: number;
  parent: Branch | undefined;
  /** The line before it under the same parent. */
  sibling: number;
  depth: number;
}

/** A place for a new line: under `parent`, after its youngest child if it has one. */
export interface Place {
  parent: Branch;
  youngest: Branch | undefined;
}

export const TRUNK: Branch = { line: ROOT, parent: undefined, sibling: NOBODY, depth: 0 };

export function branchAt({ parent, youngest }: Place, line: number): Branch {
  return { line, parent, sibling: youngest?.line ?? NOBODY, depth: parent.depth + 1 };
}

/** The places that the projectivity rule leaves: under the last line, under its parent, and so on to the root. */
export function placesAfter(last: Branch): Place[] {
  const places: Place[] = [{ parent: last, youngest: undefined }];
  for (let below = last; below.parent; below = below.parent) places.push({ parent: below.parent, youngest: below });
  return places;
}

const LINE_OF: Record<Relative, (place: Place) => number> = {
  parent: ({ parent }) => parent.line,
  sibling: ({ youngest }) => youngest?.line ?? NOBODY,
  grandparent: ({ parent }) => parent.parent?.line ?? NOBODY,
  secondSibling: ({ youngest }) => youngest?.sibling ?? NOBODY,
};
const PAIR_FEATURES = [...CONTEXT_FEATURES, 'root', 'heading'];

export function attachmentFeatureNames(relatives: Relative[]): string[] {
  return [...relatives.flatMap((relative) => PAIR_FEATURES.map((name) => `${name}(${relative})`)), 'tree_depth'];
}

/** Scores kept for one page. A page repeats its patterns, so few are needed; past this many they start afresh. */
const MAX_CACHED_SCORES = 50_000;

/** The features of attaching one page's lines. */
export class Attachments {
  private readonly lines: Lines;
  private readonly isHeading: boolean[];
  private readonly relatives: Relative[];
  private readonly width: number;
  /** The current line's features with each other line. Equal features are one object. */
  private readonly pairs = new Map<number, { id: number; row: number[] }>();
  private readonly distinctPairs = new Map<string, { id: number; row: number[] }>();
  private line = NOBODY;

  constructor(lines: Lines, isHeading: boolean[], relatives: Relative[]) {
    this.lines = lines;
    this.isHeading = isHeading;
    this.relatives = relatives;
    this.width = attachmentFeatureNames(relatives).length;
  }

  private pair(line: number, other: number): { id: number; row: number[] } {
    if (line !== this.line) this.pairs.clear();
    this.line = line;
    let pair = this.pairs.get(other);
    if (pair) return pair;
    const row = contextRow(this.lines, line, other);
    const otherIsHeading = other === ROOT || this.isHeading[other];
    row.push(Number(other === ROOT), other === NOBODY ? 0 : Number(this.isHeading[line]) - Number(otherIsHeading));
    // Every feature is a multiple of 1/8 from -2 to 2.
    const key = String.fromCharCode(...row.map((value) => 8 * value + 16));
    pair = this.distinctPairs.get(key) ?? { id: this.distinctPairs.size, row };
    this.distinctPairs.set(key, pair);
    this.pairs.set(other, pair);
    return pair;
  }

  row(line: number, place: Place, row: Float32Array = new Float32Array(this.width)): Float32Array {
    this.relatives.forEach((relative, index) => {
      row.set(this.pair(line, LINE_OF[relative](place)).row, index * PAIR_FEATURES.length);
    });
    row[this.width - 1] = Math.min(place.parent.depth, MAX_HEADING_DEPTH) / 4;
    return row;
  }

  scorer(classifier: Classifier): (line: number, place: Place) => number {
    const scores = new Map<string, number>();
    const row = new Float32Array(this.width);
    return (line, place) => {
      let key = String(place.parent.depth);
      for (const relative of this.relatives) key += ` ${this.pair(line, LINE_OF[relative](place)).id}`;
      let score = scores.get(key);
      if (score !== undefined) return score;
      if (scores.size >= MAX_CACHED_SCORES) scores.clear();
      scores.set(key, (score = classifier(this.row(line, place, row))));
      return score;
    };
  }
}
