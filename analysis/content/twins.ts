import type { Unit } from '../page/types.ts';

/** A shorter text, such as "In stock", may well be meant each time. */
const LEAST_LENGTH = 60;

/**
 * The units that only repeat an earlier one in the content, as a page's copy for phones does. Under a new heading a
 * repeat is meant, as when a manual says the same of two options.
 */
export function findTwins(units: Unit[], isContent: (unit: number) => boolean): number[] {
  const headings = new Set<string>();
  const texts = new Set<string>();
  const twins: number[] = [];
  units.forEach(({ text, block }, i) => {
    if (!isContent(i)) return;
    if (block === 'heading' || block === 'term') {
      if (!headings.has(text)) texts.clear();
      headings.add(text);
    } else if (text.length >= LEAST_LENGTH && (block === 'paragraph' || block === 'list-item')) {
      if (texts.has(text)) twins.push(i);
      texts.add(text);
    }
  });
  return twins;
}
