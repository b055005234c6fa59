import type { Completion } from '../../types.ts';
import { MAX_COMPLETIONS, MAX_LABEL_LENGTH } from '../limits.ts';
import { htmlBeside } from '../names.ts';
import { bareName, keyOf, withoutNumbering } from '../sections.ts';
import { linkTo } from './hits.ts';
import { fromEach } from './rank.ts';
import type { OfferedPlace, Scope } from './scope.ts';
import { commonerSpelling } from './spelling.ts';

/** The words of a label or of what is typed, in lower case and without accents. `pg_dump` has two. */
export function labelWords(text: string): string[] {
  const plain = text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFC');
  return plain.match(/[\p{L}\p{N}][\p{L}\p{M}\p{N}]*/gu) ?? [];
}

/** The titles, headings and terms that best fit what has been typed so far, or else what was probably meant. */
export async function complete(scope: Scope, text: string): Promise<Completion[]> {
  const typed = text.slice(0, MAX_LABEL_LENGTH);
  let places = await bestPlaces(scope, typed);
  if (places.length === 0) places = await bestPlaces(scope, (await commonerSpelling(scope, typed)) ?? '');
  const pages = await fromEach(scope, places, (index, paths) => index.pages(paths, false));
  return places.flatMap(({ collection, label, anchor, quote }, at) =>
    pages[at] ? { text: withoutNumbering(label), ...linkTo(collection, pages[at]), section: { anchor, quote } } : [],
  );
}

async function bestPlaces(scope: Scope, typed: string): Promise<(OfferedPlace & { collection: string })[]> {
  const starts = labelWords(typed);
  if (starts.length === 0) return [];
  const offers = await Promise.all(
    scope.map(async ({ collection, index }) =>
      (await index.placesWith(starts)).map((place) => ({ ...place, collection })),
    ),
  );
  const ranked = offers.flat().map((place) => ({ place, fit: fitOf(place, starts.join('')) }));
  // A page's title is often its first heading too, and a heading such as "Examples" is in many pages.
  const shown = new Map<string, string[]>();
  const isNew = ({ label, collection, path }: (typeof ranked)[number]['place']): boolean => {
    const pages = shown.get(keyOf(label)) ?? [];
    const page = `${collection}/${htmlBeside(path)}`;
    shown.set(keyOf(label), [...pages, page]);
    return pages.length < 3 && !pages.includes(page);
  };
  return ranked
    .sort((a, b) => b.fit - a.fit)
    .flatMap(({ place }) => (isNew(place) ? place : []))
    .slice(0, MAX_COMPLETIONS);
}

/** A label fits the better the more of it is typed, and from its start. Titles and terms go before headings. */
function fitOf({ label, defines, at, linkedFrom }: OfferedPlace, typed: string): number {
  const whole = labelWords(withoutNumbering(label)).join('');
  const bare = defines ? labelWords(bareName(label)).join('') : whole;
  const fitTo = (name: string): number => (name.startsWith(typed) ? 1 + typed.length / name.length : 0);
  const fit = Math.max(fitTo(whole), 0.85 * fitTo(bare), Math.min(1, typed.length / whole.length));
  return fit + (at === 0 ? 0.3 : 0) + (defines ? 0.15 : 0) + 0.04 * Math.log(1 + linkedFrom);
}
