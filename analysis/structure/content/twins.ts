import type { Element, Unit } from '../../read/types.ts';

/** A shorter text, such as "In stock", may well be meant each time. */
const LEAST_LENGTH = 60;

/**
 * The units that only repeat an earlier one in the content, as a page's copy for phones does. Under a new heading a
 * repeat is meant, as when a manual says the same of two options.
 */
export function findTwins(units: Unit[], isContent: (unit: number) => boolean): number[] {
  const headings = new Set<string>();
  const texts = new Map<string, Element>();
  const twins: number[] = [];
  let lastHeading = -1;
  for (let i = 0; i < units.length; i++) {
    const { text, block, node } = units[i];
    if (!isContent(i)) continue;
    if (block === 'heading' && repeatsSection(units, lastHeading, i, isContent)) {
      const end = 2 * i - lastHeading;
      lastHeading = i;
      while (i < end) twins.push(i++);
      i--;
    } else if (block === 'heading' || block === 'term') {
      if (block === 'heading') lastHeading = i;
      if (!headings.has(text)) texts.clear();
      headings.add(text);
    } else if (text.length >= LEAST_LENGTH && (block === 'paragraph' || block === 'list-item')) {
      const first = texts.get(text);
      if (!first) texts.set(text, node);
      else if (differInMarkup(first, node)) twins.push(i);
    }
  }
  return twins;
}

/** Whether the lines from `start` on are a copy of the whole section before them. */
function repeatsSection(units: Unit[], heading: number, start: number, isContent: (unit: number) => boolean): boolean {
  if (heading < 0 || start - heading < 2) return false;
  for (let i = heading; i < start; i++)
    if (!isContent(i) || units[i].text !== units[start + i - heading]?.text) return false;
  return differInMarkup(units[heading].node, units[start].node);
}

/** A copy for another screen needs markup of its own to be hidden by. A repeat in the same markup is the author's. */
export function differInMarkup(first: Element, second: Element): boolean {
  if (first.depth !== second.depth) return true;
  for (let [a, b] = [first, second]; a !== b; [a, b] = [a.parent!, b.parent!]) {
    if (a.tag !== b.tag || a.attributes.class !== b.attributes.class || a.attributes.id !== b.attributes.id)
      return true;
  }
  return false;
}
