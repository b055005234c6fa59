import type { Look, Unit } from '../read/types.ts';

export function isUppercase({ text, look }: Unit): boolean {
  return look.uppercase || (!/\p{Ll}{2}/u.test(text) && /\p{Lu}{3}/u.test(text));
}

/** How much a line stands out, on a scale where being bold counts 1. */
export function emphasisOf(unit: Unit): number {
  const { fontSize, italic, underline, centered } = unit.look;
  const marks =
    Number(unit.boldShare > 0.8) +
    0.7 * Number(isUppercase(unit)) +
    0.4 * Number(centered) +
    0.3 * Number(underline) +
    0.2 * Number(italic);
  return 6 * Math.log2(fontSize / 16) + marks;
}

/** The same for lines that a reader would see as alike. */
export function lookKey({ fontSize, bold, italic, underline, centered, color, background, fontFamily }: Look): string {
  return `${Math.round(fontSize)} ${+bold}${+italic}${+underline}${+centered} ${color} ${background} ${fontFamily}`;
}
