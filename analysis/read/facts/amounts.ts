import type { StatedFacts } from '../types.ts';

/** "$", "¥" and "kr" are each used for several currencies, so they stay as they are. */
const CODES: Record<string, string | undefined> = {
  '€': 'EUR',
  '£': 'GBP',
  '₹': 'INR',
  US$: 'USD',
  A$: 'AUD',
  C$: 'CAD',
  CA$: 'CAD',
  AU$: 'AUD',
  R$: 'BRL',
  zł: 'PLN',
};
const CURRENCY = String.raw`(?:US|CA?|AU?|R)?\$|[€£¥₹]|\b(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|INR|JPY|SEK|NOK|DKK|kr)(?![A-Za-z])|zł`;
const NUMBER = String.raw`\d{1,3}(?:[,.' ]\d{2,3}(?=[,.' ]\d{3}))*(?:[,.' ]?\d{3})*(?:[.,]\d\d?)?(?![\d\p{No}])`;
const PRICE = new RegExp(`(${CURRENCY}) ?(${NUMBER})|(?<![\\d.,])(${NUMBER}) ?(${CURRENCY})(?!\\d)`, 'gu');

/** A number as people write it, with either mark for its decimals: "1,299.00", "1.299,00" or "19,99". */
export function readNumber(value: string | undefined): number | undefined {
  const [, whole, decimals = ''] =
    /(\d+(?:[,.' ]\d{2,3}(?=[,.' ]\d{3}))*(?:[,.' ]\d{3}(?!\d))*)(?:[.,](\d+))?/.exec(value?.slice(0, 100) ?? '') ?? [];
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, '')}.${decimals}`);
}

/** A number from metadata, where a lone dot always marks the decimals. */
export function readStatedNumber(value: string | undefined): number | undefined {
  return value && /^\d{1,15}(?:\.\d+)?$/.test(value) ? Number(value) : readNumber(value);
}

export function pricesIn(text: string): NonNullable<StatedFacts['price']>[] {
  return Array.from(text.matchAll(PRICE), ([, before, number, earlier, after]) => ({
    amount: readNumber(number ?? earlier)!,
    currency: CODES[before ?? after] ?? before ?? after,
  })).filter(({ amount }) => amount > 0);
}
