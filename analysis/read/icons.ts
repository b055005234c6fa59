import { FOR_SCREEN_READERS } from './css/defaults.ts';
import { collapseSpace, findInside, textOf } from './elements.ts';
import type { Element } from './types.ts';

const MAX_LABEL_LENGTH = 60;
const YES_OR_NO =
  /^(?:yes|no|true|false|(?:not |un)?(?:included|supported|available)|check(?:ed| ?mark)?|tick|cross|[✓✔✅✗✘❌]\ufe0f?)$/i;
const TICK = /(?:^|[\s_/#-])(?:check(?:mark|2)?|tick|yes|done)(?:[\s_.-]|$)|(?:icon|glyphicon)-ok\b/;
const CROSS =
  /(?:^|[\s_/#-])(?:times|x-?mark|cross|close|cancel)(?:[\s_.-]|$)|(?:icon|bi|lucide|feather)-(?:x|no|remove)\b|(?:^|\s)no(?:\s|$)|\/no\./;
const DASH = /(?:^|[\s_/#-])(?:minus|dash)(?:[\s_.-]|$)/;
/** What may stand beside an icon without taking its place: a glyph of an icon font, a note's mark or a remark in brackets. */
const NOT_A_VALUE = /^(?:[\p{Co}⁰¹²³⁴-⁹*†\s]*|\(.*\))$/u;
/** Some icon fonts draw a word as its picture. */
const LIGATURE = /^(?:check|done|close|clear|cancel|remove)(?:_\w+)?$/;

/**
 * What a table's cell says with an icon, unless its `text` says it. A layout table is full of pictures, so without
 * `takesAnyLabel` only a yes or a no counts.
 */
export function iconIn(cell: Element, takesAnyLabel: boolean, text: string): string | undefined {
  if (text !== '' && !NOT_A_VALUE.test(text) && !LIGATURE.test(text)) return undefined;
  const label = firstOf(cell, (inner) => labelOf(inner, takesAnyLabel && !/\w/.test(text)));
  return label ?? firstOf(cell, signOf);
}

function firstOf(cell: Element, read: (element: Element) => string | undefined): string | undefined {
  return read(findInside(cell, (inner) => read(inner) !== undefined) ?? cell);
}

function labelOf(icon: Element, takesAny: boolean): string | undefined {
  const { alt, title, 'aria-label': spoken, class: classes = '' } = icon.attributes;
  const written = spoken || alt || (FOR_SCREEN_READERS.test(classes) ? textOf(icon) : title);
  if (!written) return undefined;
  const label = collapseSpace(written);
  const isTaken = takesAny ? label.length <= MAX_LABEL_LENGTH && !/\.\w{3,4}$/.test(label) : YES_OR_NO.test(label);
  return (isTaken && label) || undefined;
}

function signOf(icon: Element): string | undefined {
  const {
    class: classes = '',
    src = '',
    name = '',
    alt = '',
    'data-icon': drawn = '',
    type,
    checked,
  } = icon.attributes;
  // An empty box may be there to choose its row, so only a ticked one says something.
  if (type === 'checkbox') return checked === undefined ? undefined : '✓';
  const word = /material|symbol/.test(classes) ? textOf(icon).replace('clear', 'close').replace('remove', 'minus') : '';
  const names = `${classes} ${src.slice(-40)} ${name} ${alt.length < 16 ? alt : ''} ${drawn} ${word}`
    .replace(/(?<=[a-z])[A-Z]/g, '-$&')
    .toLowerCase();
  if (/check-?box/.test(names)) return undefined;
  return TICK.test(names) ? '✓' : CROSS.test(names) ? '✗' : DASH.test(names) ? '–' : undefined;
}
