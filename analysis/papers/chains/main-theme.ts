import { mean } from '../../numbers.ts';
import type { Page } from '../../read/types.ts';
import { headingsByRules } from '../../structure/heading-rules.ts';
import { assemble } from '../../structure/rules.ts';
import type { Structure } from '../../structure/types.ts';
import { buildChains, type Chain, elementsByGroup, strongChains } from './chains.ts';
import { findNouns, languageOf } from './nouns.ts';
import { relatednessOfSegments } from './relatedness.ts';
import { type Segment, segmentPage } from './segments.ts';

/** The paper's threshold. Below it, a page is a set of unrelated segments. */
const LEAST_RELATEDNESS = 1.5;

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
  const segments = segmentPage(page);
  const segmentOfUnit = new Int32Array(page.units.length);
  segments.forEach(({ start, end }, segment) => segmentOfUnit.fill(segment, start, end));
  const texts = page.units.map(({ text }) => text);
  const chains = buildChains(findNouns(texts, languageOf(texts, page.meta)));
  const sizes = segments.map(({ words }) => words);
  const relatedness = relatednessOfSegments(chains, segmentOfUnit, sizes);
  const factor = mean(relatedness);
  const strong = strongChains(chains);
  const cohesive = factor >= LEAST_RELATEDNESS;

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
