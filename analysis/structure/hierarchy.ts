import { closest, commonAncestor } from '../page/elements.ts';
import type { Element, Page, Unit } from '../page/types.ts';
import { emphasisOf, isUppercase, lookKey } from './emphasis.ts';
import { numberingOf, type Numbering } from './numbering.ts';
import type { Role } from './types.ts';

/** Sections nest no deeper than this; a deeper heading becomes a sibling. */
const MAX_LEVELS = 8;
const MAX_BOX_UNITS = 30;
const MAX_DETAILS_UNITS = 200;
/** With less text than this, the box is only the heading's own wrapper. */
const LEAST_BOX_LENGTH = 80;
const SURE_HEADING = 0.7;

interface OpenSection {
  index: number;
  /** The first unit that it cannot reach. */
  end: number;
  tag: number;
  look: string;
  uppercase: boolean;
  emphasis: number;
  numbering: Numbering | undefined;
}

/** Hangs each line under the heading before it, and each heading under the nearest one that outranks it. */
export function nest({ units }: Page, roles: Role[], headingScores?: Float32Array): number[] {
  const open: OpenSection[] = [];
  const hasTags = units.some((unit, i) => unit.headingTag > 0 && roles[i] === 'heading');
  return roles.map((role, index) => {
    if (role !== 'text' && role !== 'heading') return -1;
    const ended = open.findIndex((section) => section.end <= index);
    if (ended >= 0) open.length = ended;
    if (role === 'text') return open.at(-1)?.index ?? -1;
    const section = describe(units[index], index);
    const details = section.tag === 0 ? closest(units[index].node, 'summary')?.parent : undefined;
    if (details) section.end = endOfDetails(units, index, details);
    else if ((hasTags && section.tag === 0) || (headingScores?.[index] ?? 1) < SURE_HEADING)
      section.end = endOfBox(units, index);
    open.length = Math.min(levelOf(section, open), MAX_LEVELS - 1);
    open.push(section);
    return open.at(-2)?.index ?? -1;
  });
}

function endOfDetails(units: Unit[], summary: number, details: Element): number {
  let end = summary + 1;
  while (
    end < units.length &&
    end <= summary + MAX_DETAILS_UNITS &&
    commonAncestor(details, units[end].node) === details
  )
    end++;
  return end > summary + MAX_DETAILS_UNITS ? Infinity : end;
}

/** A doubtful heading atop a small box of text heads that box and no more. So does an untagged one among tagged ones. */
function endOfBox(units: Unit[], heading: number): number {
  if (heading === 0 || heading + 1 === units.length) return Infinity;
  const box = commonAncestor(units[heading].node, units[heading + 1].node);
  const isInBox = (i: number): boolean => i < units.length && commonAncestor(box, units[i].node) === box;
  // The rest of the heading's own paragraph is only the start of its section.
  if (box.tag === 'p' || isInBox(heading - 1)) return Infinity;
  let [end, length] = [heading + 1, 0];
  while (isInBox(end) && end <= heading + MAX_BOX_UNITS) length += units[end++].text.length;
  return length >= LEAST_BOX_LENGTH && !isInBox(end) ? end : Infinity;
}

function describe(unit: Unit, index: number): OpenSection {
  const { headingTag: tag, look, text } = unit;
  return {
    index,
    end: Infinity,
    tag,
    look: lookKey(look),
    uppercase: isUppercase(unit),
    emphasis: emphasisOf(unit),
    numbering: numberingOf(text),
  };
}

/** How many of the open sections stay open above a new one. */
function levelOf(section: OpenSection, open: OpenSection[]): number {
  const sibling = open.findLastIndex((other) => areAlike(section, other));
  if (sibling >= 0) return sibling;
  return open.findLastIndex((other) => outranks(other, section)) + 1;
}

function areAlike(a: OpenSection, b: OpenSection): boolean {
  if (a.numbering && b.numbering && a.numbering.depth !== b.numbering.depth) return false;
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
