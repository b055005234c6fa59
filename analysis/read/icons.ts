import { FOR_SCREEN_READERS } from './css/defaults.ts';
import { collapseSpace, findInside, textOf } from './elements.ts';
import type { Element, TextNode } from './types.ts';

const MAX_LABEL_LENGTH = 60;
const MAX_ITEM_LENGTH = 300;
const MAX_ICON_WRAPPERS = 3;
const NO = /^(?:no|(?:not |un)(?:included|supported|available)|excluded|[✗✘❌❎]\ufe0f?):?$/i;
/** Few icons have one of these in their names, and the others need no closer look. */
export const MAY_BE_CROSS = /times|x-?mark|cross|close|cancel|-x\b|remove/i;
const YES_OR_NO =
  /^(?:yes|no|true|false|(?:not |un)?(?:included|supported|available)|check(?:ed| ?mark)?|tick|cross|[✓✔✅✗✘❌]\ufe0f?)$/i;
const TICK = /(?:^|[\s_/#-])(?:check(?:mark|2)?|tick|yes|done)(?:[\s_.-]|$)|(?:icon|glyphicon)-ok\b/;
const CROSS =
  /(?:^|[\s_/#-])(?:times|x-?mark|cross|close|cancel)(?:[\s_.-]|$)|(?:icon|bi|lucide|feather)-(?:x|no|remove)\b|(?:^|\s)no(?:\s|$)|\/no\./;
const DASH = /(?:^|[\s_/#-])(?:minus|dash)(?:[\s_.-]|$)/;
/** What may stand beside an icon without taking its place: a glyph of an icon font, a note's mark or a remark in brackets. */
const NOT_A_VALUE = /^(?:[\p{Co}⁰¹²³⁴-⁹*†\s]*|\(.*\))$/u;
const EMOJI = /^(?=[^\d#*])[\p{Extended_Pictographic}\p{Emoji_Component}]{1,10}$/u;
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

/**
 * The sign that opens an item of a list, if the item would say the opposite without it: a cross, or a task's box. A tick
 * is only a bullet.
 */
export function signOfItem(item: Element): string | undefined {
  const isListed = item.tag === 'li';
  for (let around = item, level = 0; level < MAX_ICON_WRAPPERS; level++) {
    const icon = firstShown(around);
    if (icon?.tag === undefined || icon.tag === 'a' || icon.tag === 'button') return undefined;
    const { type, checked, disabled, class: classes = '' } = icon.attributes;
    // A box that can be ticked is a filter, or opens a menu.
    if (type === 'checkbox')
      return isListed && disabled !== undefined ? (checked === undefined ? '☐' : '✓') : undefined;
    const isIcon = icon.children.length === 0 || /material|symbol/.test(classes) || FOR_SCREEN_READERS.test(classes);
    if (isIcon) return isCross(icon) && (isListed || isRowOfList(item)) ? '✗' : undefined;
    around = icon;
  }
  return undefined;
}

/** Many sites swap each emoji for a picture of it, and keep the emoji as its `alt`. */
export function emojiIn({ attributes: { alt } }: Element): string | undefined {
  return alt && EMOJI.test(alt) ? alt : undefined;
}

function firstShown({ children }: Element): Element | TextNode | undefined {
  for (let i = 0; i < children.length; i++) {
    const child = children[i];
    if (child.tag !== undefined || child.text.trim() !== '') return child;
  }
  return undefined;
}

function isCross(icon: Element): boolean {
  const { class: classes = '', alt = '', 'aria-label': spoken = alt, src = '' } = icon.attributes;
  if (NO.test(spoken || textOf(icon).trim())) return true;
  return (
    (icon.children.length > 0 || MAY_BE_CROSS.test(classes) || MAY_BE_CROSS.test(src.slice(-40))) &&
    signOf(icon) === '✗'
  );
}

/** Pages also build lists of boxes. A cross in a box of its own kind is there to close it. */
function isRowOfList(box: Element): boolean {
  const kindOf = ({ tag, attributes }: Element): string => `${tag} ${attributes.class?.split(' ', 1)[0]}`;
  const alike = box.parent!.children.slice(0, 40).filter((other) => other.tag && kindOf(other) === kindOf(box));
  return alike.length > 2 && textOf(box).length < MAX_ITEM_LENGTH;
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
