import { isAlias, isMap, isScalar, LineCounter, parseDocument } from 'yaml';
import { InputError } from '../../analysis/input-error.ts';
import { readText } from '../../analysis/user-files/text.ts';
import type { GivenSetting } from './load.ts';

/** The entries of a YAML (or JSON) settings file, each with its line. */
export async function readSettingsFile(path: string): Promise<GivenSetting[]> {
  const lines = new LineCounter();
  const placeOf = (offset: number): string => `${path}, line ${lines.linePos(offset).line}`;
  // The failsafe schema keeps every value as text, so that the password 007 stays as it was typed.
  // Pretty errors would quote the line, which may hold a key.
  const document = parseDocument(await readText(path), { schema: 'failsafe', lineCounter: lines, prettyErrors: false });
  const [error] = document.errors;
  if (error) throw new InputError(`${placeOf(error.pos[0])}: this is not YAML (${error.message}).`);
  if (document.contents === null) return [];
  if (!isMap(document.contents)) throw new InputError(`${path}: write one setting a line, as in "port: 8080".`);
  return document.contents.items.map(({ key, value }) => {
    const place = placeOf(key.range[0]);
    // YAML reads a value that starts with one of these signs as something else, which would leave a password unset.
    const swallowed = isScalar(value) && value.value === '' && (value.comment || value.tag || value.anchor);
    if (swallowed || isAlias(value))
      throw new InputError(`${place}: put a value that starts with #, *, & or ! in quotes.`);
    return { name: String(key), value: value?.toJS(document), place };
  });
}
