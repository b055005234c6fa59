import { isAlias, isMap, isScalar } from 'yaml';
import { InputError } from '../files/input-error.ts';
import { readText } from '../files/text.ts';
import { parseYaml } from '../files/yaml.ts';
import type { GivenSetting } from './load.ts';

/** The entries of a YAML (or JSON) settings file, each with its line. */
export async function readSettingsFile(path: string): Promise<GivenSetting[]> {
  const { document, placeOf } = parseYaml(await readText(path), path);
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
