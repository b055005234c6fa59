import { resolve } from 'node:path';
import { isInside, shownPath } from '../../../files/file-names.ts';
import { InputError } from '../../../files/input-error.ts';
import type { Entry } from '../types.ts';
import { isCrawled } from './origins.ts';
import type { Writer } from './writer.ts';

/** Takes out all that came from these folders, files and crawled addresses. They need not exist any more. */
export async function drop(given: string[], writer: Writer): Promise<void> {
  const { ledger, store } = writer;
  const places = given.map((file) => (isCrawled({ file }) ? (URL.parse(file)?.href ?? file) : resolve(file)));
  const isFrom = (file: string, place: string): boolean =>
    isCrawled({ file }) ? file.replace(/\/$/, '') === place.replace(/\/$/, '') : isInside(shownPath(file), place);
  const isDropped = ({ file }: Pick<Entry, 'file'>): boolean => places.some((place) => isFrom(file, place));

  const unmatched = new Set(places);
  for (const { file } of ledger.known())
    for (const place of unmatched) if (isFrom(file, place)) unmatched.delete(place);
  for (const place of unmatched)
    throw new InputError(`The collection has nothing from ${place}. Nothing was changed; --paths lists what it has.`);

  const notes = await store.notes();
  const lostArchive = Object.keys(notes.archives).some((file) => isDropped({ file }));
  for (const list of [notes.folders, notes.archives, notes.sites ?? {}])
    for (const file of Object.keys(list)) if (isDropped({ file })) delete list[file];
  // The other archives may hold earlier captures of the dropped pages, so a run that names them reads them again.
  if (lostArchive) for (const file of Object.keys(notes.archives)) notes.archives[file] = '';
  await store.saveNotes(notes);
  await writer.remove(ledger.known(), isDropped);
}
