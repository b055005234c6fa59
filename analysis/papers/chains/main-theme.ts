import { mean } from '../../numbers.ts';
import type { Page } from '../../read/types.ts';
import { headingsByRules } from '../../structure/heading-rules.ts';
import { assemble } from '../../structure/rules.ts';
import type { Structure } from '../../structure/types.ts';
import { countWords } from '../../text/words.ts';
import { buildChains, type Chain, elementsByGroup, strongChains } from './chains.ts';
import { findNouns, languageOf } from './nouns.ts';

/** The paper's threshold. Below it, a page is a set of unrelated segments. */
const MIN_RELATEDNESS = 1.5;

export interface RelatedSegment extends Segment {
  relatedness: number;
  /** It is part of the content's flow, and not removed. */
  kept: boolean;
}

export interface MainTheme {
  /** The mean relatedness of the segments. */
  factor: number;
  cohesive: boolean;
  strong: Chain[];
  segments: RelatedSegment[];
}

/** Which segments are kept: the theme's first story to its last, without the unrelated ones embedded between them. */
function contentFlow(segments: Segment[], isOnTheme: (segment: number) => boolean): boolean[] {
  // A menu that names the theme must not stretch it over the whole page, so stories bound it if there are any.
  const bounding = segments.some(({ kind }) => kind === 'story') ? 'story' : 'text';
  const bounds = ({ kind }: Segment, segment: number): boolean => kind === bounding && isOnTheme(segment);
  const [first, last] = [segments.findIndex(bounds), segments.findLastIndex(bounds)];
  const kept = segments.map(() => first < 0);
  for (let segment = last; segment >= 0; segment--) {
    const { kind } = segments[segment];
    if (kind === 'title') kept[segment] = kept[segment + 1];
    else kept[segment] = segment >= first && (kind === 'story' || (kind === 'text' && isOnTheme(segment)));
  }
  return kept;
}

/** Alam, Rahman and Tarnikova's method: which of a page's segments carry its main theme. */
export function findMainTheme(page: Page): MainTheme {
  const segments = segmentByMarkup(page);
  const segmentOfUnit = new Int32Array(page.units.length);
  segments.forEach(({ start, end }, segment) => segmentOfUnit.fill(segment, start, end));
  const texts = page.units.map(({ text }) => text);
  const chains = buildChains(findNouns(texts, languageOf(texts, page.meta)));
  const sizes = segments.map(({ words }) => words);
  const relatedness = relatednessOfSegments(chains, segmentOfUnit, sizes);
  const factor = mean(relatedness);
  const strong = strongChains(chains);
  const cohesive = factor >= MIN_RELATEDNESS;

  const onTheme = new Set(strong.flatMap((chain) => [...elementsByGroup(chain, segmentOfUnit).keys()]));
  const kept = contentFlow(segments, (segment) => !cohesive || onTheme.has(segment));
  const related = segments.map((segment, index) => ({
    ...segment,
    relatedness: relatedness[index],
    kept: kept[index],
  }));
  return { factor, cohesive, strong, segments: related };
}

/** The main theme's segments as the main content, with headings and hierarchy by the rules. */
export function structureByChains(page: Page): Structure {
  const isContent = page.units.map(() => false);
  for (const { start, end, kept } of findMainTheme(page).segments) isContent.fill(kept, start, end);
  return assemble(page, isContent, headingsByRules(page, isContent));
}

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
export function segmentByMarkup({ elements, units }: Page): Segment[] {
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

/** 0 when all is on one side, 1 when the sides are equal. */
function spread(inside: number, outside: number): number {
  return (2 * Math.min(inside, outside)) / (inside + outside);
}

/**
 * For each segment, how much of the chains' scores crosses its border, for each of its words. The mean of these is
 * the paper's relatedness factor. `sizes` are in words.
 */
export function relatednessOfSegments(chains: Chain[], segmentOfText: ArrayLike<number>, sizes: number[]): number[] {
  const sum = (values: Iterable<number>): number => [...values].reduce((total, value) => total + value, 0);
  const elements = chains.map((chain) => elementsByGroup(chain, segmentOfText));
  const nouns = sizes.map(() => 0);
  for (const counts of elements) counts.forEach((count, segment) => (nouns[segment] += count));
  const allNouns = sum(nouns);

  const crossing = sizes.map(() => 0);
  elements.forEach((counts, chain) => {
    const all = sum(counts.values());
    counts.forEach((inside, segment) => {
      if (inside === all) return;
      const byCount = spread(inside, all - inside);
      const byShare = spread(inside / nouns[segment], (all - inside) / (allNouns - nouns[segment]));
      crossing[segment] += Math.max(byCount, byShare) * chains[chain].score;
    });
  });
  const allWords = sum(sizes);
  return sizes.map((size, segment) => crossing[segment] / Math.max(1, Math.min(size, allWords - size)));
}
