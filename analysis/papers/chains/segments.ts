import type { Page } from '../../read/types.ts';
import { countWords } from '../../text/words.ts';

const CONTAINERS = new Set('body main article section div td table nav aside header footer form'.split(' '));
const CONTROLS = new Set('label button select textarea legend'.split(' '));
/** A story has a line of at least this many words. */
const STORY_WORDS = 20;

/** Classes that the paper names. A story is running prose, text is shorter lines, and a title is a lone heading. */
export type SegmentKind = 'story' | 'text' | 'title' | 'links' | 'form';

/** The units from `start` up to `end`. */
export interface Segment {
  kind: SegmentKind;
  start: number;
  end: number;
  words: number;
}

/** Divides a page by its markup alone: at each container's edge, at headings, and where text turns to links. */
export function segmentPage({ elements, units }: Page): Segment[] {
  const containers = new Int32Array(elements.length);
  const inControl = new Uint8Array(elements.length);
  for (const { tag, parent, index } of elements) {
    containers[index] = CONTAINERS.has(tag) || !parent ? index : containers[parent.index];
    inControl[index] = CONTROLS.has(tag) ? 1 : parent ? inControl[parent.index] : 0;
  }

  const segments: Segment[] = [];
  let open = '';
  units.forEach(({ node, linkShare, headingTag, text }, unit) => {
    const kind = inControl[node.index] ? 'form' : linkShare > 0.5 ? 'links' : 'text';
    const key = `${kind} ${containers[node.index]}`;
    if (key !== open || headingTag > 0) segments.push({ kind, start: unit, end: unit, words: 0 });
    open = key;
    const segment = segments.at(-1)!;
    const words = countWords(text);
    segment.end++;
    segment.words += words;
    if (kind === 'text' && words >= STORY_WORDS) segment.kind = 'story';
  });
  for (const segment of segments) {
    const { kind, start, end } = segment;
    if (kind === 'text' && end === start + 1 && units[start].headingTag > 0) segment.kind = 'title';
  }
  return segments;
}
