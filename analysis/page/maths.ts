import type { Element } from './types.ts';

const RAISED = new Map([...'0123456789+-−–'].map((sign, i) => [sign, '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻'[i]]));

/** An exponent as raised characters, so that ten to the eighth does not read as 108. */
export function raisedDigits({ tag, parent, position, children }: Element): string | undefined {
  const [only] = children;
  const isExponent = tag === 'sup' || (parent!.tag === 'msup' && position === 1);
  if (!isExponent || children.length > 1 || only.tag !== undefined || !/^[-+−–]?\d{1,3}$/.test(only.text))
    return undefined;
  return [...only.text].map((sign) => RAISED.get(sign)).join('');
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
