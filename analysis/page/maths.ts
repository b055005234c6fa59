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

/** The lower half of a fraction, which needs a stroke before it so that a half does not read as 12. */
export function isDenominator({ parent, position }: Element): boolean {
  return position === 1 && parent!.tag === 'mfrac';
}
