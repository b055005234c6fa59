import type { Unit } from '../page/types.ts';

/** A shorter text, such as "In stock", may well be meant each time. */
const LEAST_LENGTH = 60;

/** The units that only repeat an earlier one in the content, as a page's copy for phones does. */
export function findTwins(units: Unit[], isContent: (unit: number) => boolean): number[] {
  // Filed by length, so that hardly any text has to be hashed whole.
  const seen = new Map<number, string | Set<string>>();
  const twins: number[] = [];
  units.forEach(({ text, block }, i) => {
    if (text.length < LEAST_LENGTH || (block !== 'paragraph' && block !== 'list-item') || !isContent(i)) return;
    const earlier = seen.get(text.length);
    if (earlier === undefined) return void seen.set(text.length, text);
    const texts = typeof earlier === 'string' ? new Set([earlier]) : earlier;
    if (texts.has(text)) twins.push(i);
    seen.set(text.length, texts.add(text));
  });
  return twins;
}
