import { closest } from '../read/elements.ts';
import type { Element, Page, Unit } from '../read/types.ts';
import { emphasisOf, isUppercase } from './emphasis.ts';
import { isBarePart, numberingOf } from './numbering.ts';

const MAX_LENGTH = 150;
const MAX_TAGGED_LENGTH = 250;
const LEAST_PANEL_LENGTH = 80;
const TOGGLE_LABEL = /^(?:show|hide|see|view|read|click|expand|more|copy|share|menu|details|(?:table of )?contents)\b/i;

/**
 * The paper's rule baseline: a heading is one short line, more emphasised than what follows, that does not end like a
 * sentence and has text under it. We add heading tags and the questions of a FAQ.
 */
export function headingsByRules({ units }: Page, isContent: boolean[]): boolean[] {
  const isHeading = units.map(() => false);
  // From the end, so that what follows a line is already judged.
  let next = -1;
  for (let i = units.length - 1; i >= 0; i--) {
    if (!isContent[i]) continue;
    isHeading[i] = next >= 0 && opensSection(units[i], units[next], isHeading[next]);
    next = i;
  }
  return isHeading;
}

/** A `<dt>` or toggle that asks a question or a `<summary>` that names what it folds away, with its answer after it. */
export function opensAnswer({ text, block, node }: Unit, next: Unit): boolean {
  if ((block !== 'term' && node.attributes['aria-expanded'] === undefined) || next.block === 'term') return false;
  if (/[?？؟]$/.test(text)) return true;
  return next.block === 'paragraph' && closest(node, 'summary') !== undefined && !TOGGLE_LABEL.test(text);
}

/** The toggle of an accordion, with the prose that it unfolds after it. */
export function opensPanel({ text, node }: Unit, next: Unit): boolean {
  const isToggle = (element?: Element): boolean =>
    (element?.attributes['aria-expanded'] ?? element?.attributes['aria-controls']) !== undefined;
  return (
    next.text.length > Math.max(LEAST_PANEL_LENGTH, text.length) &&
    (isToggle(node) || isToggle(node.parent) || isToggle(node.parent?.parent)) &&
    !TOGGLE_LABEL.test(text)
  );
}

/** "1. Works" is a heading if "1.1 Ponds" after it is one, though it does not stand out from it. So is a bare "Part II". */
export function isNumberedAbove({ text, linkShare }: Unit, next: Unit): boolean {
  return (
    text.length <= MAX_LENGTH &&
    linkShare < 0.5 &&
    (isBarePart(text) || (numberingOf(text)?.depth ?? Infinity) < (numberingOf(next.text)?.depth ?? 0))
  );
}

export function opensSection(unit: Unit, next: Unit, nextIsHeading: boolean): boolean {
  const { text, block } = unit;
  if (block === 'table-row' || block === 'code' || block === 'caption') return false;
  // A version or a year heads a section only where a tag says so.
  if (unit.headingTag > 0) return text.length <= MAX_TAGGED_LENGTH && /\p{L}|\d\.\d|\d{4}/u.test(text);
  if (!/\p{L}/u.test(text) || text.length > MAX_LENGTH || unit.linkShare > 0.5 || block === 'quote') return false;
  if (opensAnswer(unit, next)) return true;
  if (block === 'term') return false;
  if (/[,;]$/.test(text) || (text.endsWith('.') && text.length > 60)) return false;
  if (nextIsHeading && isNumberedAbove(unit, next)) return true;
  const standsOut =
    emphasisOf(unit) - emphasisOf(next) >= 0.7 &&
    (unit.boldShare > 0.8 || isUppercase(unit) || unit.look.fontSize > 16);
  return standsOut && (nextIsHeading || next.text.length > text.length);
}
