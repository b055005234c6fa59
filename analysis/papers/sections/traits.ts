import type { Element, Look, Page, Unit } from '../../read/types.ts';
import { isUppercase } from '../../structure/emphasis.ts';
import { splitSentences } from '../../text/sentences.ts';

const DIVISIONS = new Set(['div', 'td', 'th', 'table', 'section', 'article', 'main', 'body']);
const INDENTING = new Set(['ul', 'ol', 'dd', 'blockquote']);
const CHARACTERS_PER_ROW = 100;
const CUE_PHRASES =
  /\b(?:back to top|top of page|log ?in|sign (?:in|up)|click here|read more|copyright|all rights reserved|posted|last updated|e-?mail|print|share)\b|©/i;
/** No feature tells longer texts apart, so their rest is not read. */
const READ_LENGTH = 300;

/** What the paper's features are made from, for one text unit. */
export interface Traits {
  unit: Unit;
  strong: boolean;
  em: boolean;
  /** 0 for a line that starts in lower case, 1 for a sentence, 2 for Title Case, 3 for capitals. */
  letterCase: number;
  /** Equal for equal DOM paths. */
  path: number;
  /** How many units come before it in its innermost table cell or division. */
  place: number;
  /** Stand-ins for rendered positions: steps of indentation, and estimated rows of text above it. */
  x: number;
  y: number;
  /** How many `<hr>` come before it. */
  rules: number;
  cue: boolean;
  sentences: number;
}

/** The lines that the models read: some of a page's units, in order. */
export interface Lines {
  traits: Traits[];
  /** The look of most of their text. */
  usual: Look;
  domDepth: number;
}

interface Inherited {
  strong: boolean;
  em: boolean;
  path: number;
  division: number;
  x: number;
}

function inherit(elements: Element[]): Inherited[] {
  const paths = new Map<string, number>();
  const all: Inherited[] = [];
  for (const { tag, parent, index, position } of elements) {
    const above = parent ? all[parent.index] : { strong: false, em: false, path: -1, division: 0, x: 0 };
    const step = `${above.path} ${tag}`;
    if (!paths.has(step)) paths.set(step, paths.size);
    all.push({
      strong: above.strong || tag === 'strong',
      em: above.em || tag === 'em',
      path: paths.get(step)!,
      division: DIVISIONS.has(tag) ? index : above.division,
      x: above.x + (tag === 'td' || tag === 'th' ? position : Number(INDENTING.has(tag))),
    });
  }
  return all;
}

function letterCaseOf(unit: Unit, opening: string): number {
  if (isUppercase(unit)) return 3;
  if (/^\P{L}*\p{Ll}/u.test(opening)) return 0;
  return /(?:^|\s)\p{Ll}{4}/u.test(opening) ? 1 : 2;
}

function usualLook(units: Unit[]): Look {
  const lengths = new Map<Look, number>();
  for (const { look, text } of units) lengths.set(look, (lengths.get(look) ?? 0) + text.length);
  const commonest = <Name extends keyof Look>(name: Name): Look[Name] => {
    const totals = new Map<Look[Name], number>();
    for (const [look, length] of lengths) totals.set(look[name], (totals.get(look[name]) ?? 0) + length);
    return [...totals].sort((a, b) => b[1] - a[1])[0]?.[0];
  };
  const names = ['fontSize', 'color', 'background', 'fontFamily'] as const;
  return { ...units[0]?.look, ...Object.fromEntries(names.map((name) => [name, commonest(name)])) };
}

/** Describes the units for which `isLine` holds. */
export function describeLines({ elements, units }: Page, isLine: boolean[]): Lines {
  const inherited = inherit(elements);
  const places = new Int32Array(elements.length);
  const traits: Traits[] = [];
  let y = 0;
  let rules = 0;
  units.forEach((unit, index) => {
    const { strong, em, path, division, x } = inherited[unit.node.index];
    const place = places[division]++;
    rules += Number(unit.breakBefore === 'rule');
    if (isLine[index]) {
      const opening = unit.text.slice(0, READ_LENGTH);
      const letterCase = letterCaseOf(unit, opening);
      const sentences = splitSentences(opening).length;
      traits.push({
        unit,
        strong,
        em,
        letterCase,
        path,
        place,
        x,
        y,
        rules,
        cue: CUE_PHRASES.test(opening),
        sentences,
      });
    }
    y += Math.ceil(unit.text.length / CHARACTERS_PER_ROW);
  });
  const domDepth = elements.reduce((deepest, { depth }) => Math.max(deepest, depth), 1);
  return { traits, usual: usualLook(traits.map(({ unit }) => unit)), domDepth };
}
