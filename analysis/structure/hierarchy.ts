import type { Page, Unit } from '../read/types.ts';
import { emphasisOf, isUppercase, lookKey } from './emphasis.ts';
import { isBarePart, numberingOf, type Numbering } from './numbering.ts';
import { SectionEnds } from './section-ends.ts';
import type { Role, Structure } from './types.ts';

/** Sections nest no deeper than this; a deeper heading becomes a sibling. */
const MAX_LEVELS = 8;
const SURE_HEADING = 0.7;

interface OpenSection {
  index: number;
  /** The first unit that it cannot reach. */
  end: number;
  /** It is a term's definition, which no heading inside it can end. */
  isDefinition: boolean;
  tag: number;
  isPart: boolean;
  look: string;
  uppercase: boolean;
  emphasis: number;
  numbering: Numbering | undefined;
}

/** Hangs each line under the heading before it, and each heading under the nearest one that outranks it. */
export function nest(
  { units }: Page,
  roles: Role[],
  { headingScores, terms, thread }: Partial<Structure> = {},
): number[] {
  const open: OpenSection[] = [];
  const ends = new SectionEnds(units);
  const hasTags = units.some((unit, i) => unit.headingTag > 0 && roles[i] === 'heading');
  let post: number | undefined;
  return roles.map((role, index) => {
    // What stands above the headline heads nothing below it.
    if (role === 'headline') open.length = 0;
    if (role !== 'text' && role !== 'heading') return -1;
    // Each post is a section of its own.
    if (thread?.postOf.get(index) !== post) [post, open.length] = [thread?.postOf.get(index), 0];
    const ended = open.findIndex((section) => section.end <= index);
    if (ended >= 0) open.length = ended;
    if (role === 'text') return open.at(-1)?.index ?? -1;
    const section = describe(units[index], index);
    // A doubtful heading, or an untagged one among tagged ones, heads no more than the box that it stands atop.
    const isDoubtful = (hasTags && section.tag === 0) || (headingScores?.[index] ?? 1) < SURE_HEADING;
    const termEnd = terms?.get(index)?.end;
    section.isDefinition = termEnd !== undefined;
    section.end = termEnd ?? Math.min(ends.ofInset(index), isDoubtful ? ends.ofBox(index) : Infinity);
    // "Part II" and its name are often two lines of one look.
    const above = open.at(-1);
    const namesPart = above?.index === index - 1 && above.isPart;
    const staysInside = namesPart || (section.isDefinition && section.tag === 0);
    open.length = Math.min(staysInside ? open.length : levelOf(section, open), MAX_LEVELS - 1);
    open.push(section);
    return open.at(-2)?.index ?? -1;
  });
}

function describe(unit: Unit, index: number): OpenSection {
  const { headingTag: tag, look, text } = unit;
  return {
    index,
    end: Infinity,
    isDefinition: false,
    tag,
    isPart: isBarePart(text),
    look: lookKey(look),
    uppercase: isUppercase(unit),
    emphasis: emphasisOf(unit),
    numbering: numberingOf(text),
  };
}

/** How many of the open sections stay open above a new one. */
function levelOf(section: OpenSection, open: OpenSection[]): number {
  const sibling = open.findLastIndex((other) => areAlike(section, other));
  const level = sibling >= 0 ? sibling : open.findLastIndex((other) => outranks(other, section)) + 1;
  return Math.max(level, open.findLastIndex((other) => other.isDefinition) + 1);
}

function areAlike(a: OpenSection, b: OpenSection): boolean {
  if (a.numbering && b.numbering && a.numbering.depth !== b.numbering.depth) return false;
  if (a.isPart !== b.isPart) return false;
  if (a.tag > 0 && b.tag > 0) return a.tag === b.tag;
  if (a.numbering && b.numbering) {
    if (a.numbering.pattern !== b.numbering.pattern) return false;
    if (a.numbering.value === b.numbering.value + 1) return true;
  }
  return a.tag === b.tag && a.look === b.look && a.uppercase === b.uppercase;
}

function outranks(above: OpenSection, below: OpenSection): boolean {
  if (above.numbering && below.numbering && above.numbering.depth !== below.numbering.depth) {
    return above.numbering.depth < below.numbering.depth;
  }
  if (above.tag > 0 && below.tag > 0) return above.tag < below.tag;
  if (above.tag > 0 && below.emphasis <= Math.max(above.emphasis, 1)) return true;
  if (above.look === below.look && above.numbering && below.numbering) return true;
  return above.emphasis > below.emphasis;
}
