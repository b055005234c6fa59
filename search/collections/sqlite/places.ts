import { type Database, sql } from '../../../files/database.ts';
import { MAX_OFFERED_PLACES, MAX_SECTIONS } from '../limits.ts';
import { labelWords } from '../ranking/completions.ts';
import type { OfferedPlace } from '../ranking/scope.ts';
import { bareName, withoutNumbering } from '../sections.ts';
import type { Place } from '../types.ts';

// A place's id is its page's row times MAX_SECTIONS, plus its index in the page. In `places_terms` its tier comes before
// that, so that FTS5 meets the likeliest places first and can stop early, however many others match.
const TIER = 2 ** 46;
const LAST_TIER = 100;

/** Short labels come first, as more of them has been typed, and titles and terms before headings. */
function tierOf({ label, defines }: Place, at: number): number {
  const { length } = defines ? bareName(label) : withoutNumbering(label);
  return Math.min(LAST_TIER, at === 0 ? length >> 1 : defines ? length : length + 4);
}

/** Two lines. The first is empty if it is the label, as it mostly is. */
function packQuote({ label, quote }: Place): string | undefined {
  return quote && `${quote.start === label ? '' : quote.start}\n${quote.suffix ?? ''}`;
}

export function addPlaces(database: Database, pages: { row: number; places: Place[] }[]): void {
  const add = sql(database, 'INSERT INTO places VALUES (?, ?, ?, ?, ?, ?)');
  const keyed = pages.flatMap(({ row, places }) =>
    places.map((place, at) => {
      const [id, tier] = [row * MAX_SECTIONS + at, tierOf(place, at)];
      add.run(id, tier, place.defines ? 1 : 0, place.label, place.anchor, packQuote(place));
      return { key: tier * TIER + id, label: place.label };
    }),
  );
  // FTS5 writes a segment whenever a rowid is lower than the last.
  const addTerms = sql(database, 'INSERT INTO places_terms (rowid, terms) VALUES (?, ?)');
  for (const { key, label } of keyed.sort((a, b) => a.key - b.key))
    addTerms.run(BigInt(key), labelWords(withoutNumbering(label)).join(' '));
}

export function removePlaces(database: Database, rows: number[]): void {
  const remove = sql<number>(database, `DELETE FROM places WHERE id BETWEEN ? AND ? RETURNING tier * ${TIER} + id`);
  const keys = rows.flatMap((row) => remove.pluck().all(row * MAX_SECTIONS, (row + 1) * MAX_SECTIONS - 1));
  const removeTerms = sql(database, 'DELETE FROM places_terms WHERE rowid = ?');
  for (const key of keys.sort((a, b) => a - b)) removeTerms.run(BigInt(key));
}

export function placesWith(database: Database, starts: string[]): OfferedPlace[] {
  const first = `SELECT * FROM (SELECT rowid % ${TIER} FROM places_terms(?) ORDER BY rowid LIMIT ${MAX_OFFERED_PLACES})`;
  const source = `
    SELECT path, places.id % ${MAX_SECTIONS} AS at, label, defines, anchor, quote, linkedFrom
    FROM places CROSS JOIN documents ON documents.row = places.id / ${MAX_SECTIONS} CROSS JOIN links USING (row)
    WHERE places.id IN (${first} UNION ${first})`;
  // Only the last word is taken as unfinished in a label that starts with what was typed.
  const matches = [`^"${starts.join(' ')}"*`, starts.map((start) => `"${start}"*`).join(' ')];
  const rows = sql<Omit<OfferedPlace, 'quote'> & { quote: string | null }>(database, source).all(matches);
  return rows.map(({ defines, anchor, quote, ...place }) => {
    const [start, suffix] = quote?.split('\n') ?? [];
    return {
      ...place,
      defines: defines ? true : undefined,
      anchor: anchor ?? undefined,
      quote: quote === null ? undefined : { start: start || place.label, suffix: suffix || undefined },
    };
  });
}
