import type { Element } from './types.ts';
import { holdsFormula } from './visibility.ts';

const RAISED = new Map([...'0123456789+-−–'].map((sign, i) => [sign, '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻'[i]]));

/** An exponent as raised characters, so that ten to the eighth does not read as 108. */
export function raisedDigits({ tag, parent, position, children }: Element): string | undefined {
  const [only] = children;
  const isExponent = tag === 'sup' || (parent!.tag === 'msup' && position === 1);
  if (!isExponent || children.length > 1 || only.tag !== undefined || !/^[-+−–]?\d{1,3}$/.test(only.text))
    return undefined;
  return [...only.text].map((sign) => RAISED.get(sign)).join('');
}

const FORMULA_CLASS =
  /(?:^|[\s_-])(?:maths?|(?:la)?tex|equation|formula)(?:[_-]?(?:inline|display|center|block|image|img|fallback)[\w-]{0,30})?(?:\s|$)/i;
const TEX_SERVICE = /(?:la|mime|math)tex(?:\.php|\.cgi)?\?/;
const TEX = /^\$.+\$$|[_^]\{|\\[a-z]{2}/s;
const FILE_NAME = /:\\|\.(?:png|jpe?g|gif|bmp|svg|webp)$/i;

/** The text of a formula that the page has only as an image: its `alt`, without the marks that open and close TeX. */
export function formulaInImage(image: Element): string | undefined {
  const { alt, src = '', class: classes = '', hidden } = image.attributes;
  if (!alt || hidden !== undefined) return undefined;
  if (!(TEX.test(alt) || FORMULA_CLASS.test(classes) || TEX_SERVICE.test(src) || isWrappedAsFormula(image)))
    return undefined;
  const { children } = image.parent!;
  const repeatsMathMl =
    children.length < 6 &&
    children.some((child) => child.tag !== undefined && (child.tag === 'math' || holdsFormula(child)));
  if (repeatsMathMl || FILE_NAME.test(alt)) return undefined;
  const delimited = /^(?:\$\$?([^$]+)\$\$?|\\[([](.+)\\[)\]]|\{\\(?:display|text)style (.+)\})$/s.exec(alt.trim());
  return (delimited?.[1] ?? delimited?.[2] ?? delimited?.[3] ?? alt).trim();
}

function isWrappedAsFormula({ parent }: Element): boolean {
  const wrapper = parent!.tag === 'p' && parent!.children.length === 1 ? parent!.parent! : parent!;
  return wrapper.children.length < 6 && /^(?:math|(?:la)?tex|equation)(?:\s|$)/.test(wrapper.attributes.class ?? '');
}

/** What MathML draws around a part of a formula, as text before and after it: without it, a half would read as 12. */
export function signsAround({ tag, parent, position, children }: Element): [string, string] | undefined {
  const inFraction = parent!.tag === 'mfrac';
  if (!inFraction && tag !== 'msqrt') return undefined;
  const opening = (inFraction && position === 1 ? '/' : '') + (tag === 'msqrt' ? '√' : '');
  const isCompound =
    (tag === 'mrow' || tag === 'msqrt') &&
    children.some((child) => child.tag === 'mo' || (child.tag === 'mrow' && child.children.length > 1));
  return isCompound ? [`${opening}(`, ')'] : [opening, ''];
}
