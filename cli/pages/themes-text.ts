import { findThemes, type Theme } from '../../analysis/papers/chains/themes.ts';
import type { Outline } from '../../analysis/structure/types.ts';

const SECTIONS_SHOWN = 8;
const OPENING_LENGTH = 70;

/** Where a theme is: its sections, or else the opening of its first line. */
function placesOf({ sections, lines }: Theme, outline: Outline): string[] {
  if (sections.length === 0) {
    const text = outline.lines[lines[0]].text.replaceAll(/\s+/g, ' ');
    return [`from "${text.length > OPENING_LENGTH ? `${text.slice(0, OPENING_LENGTH).trimEnd()}…` : text}"`];
  }
  const more = sections.length - SECTIONS_SHOWN;
  const names = sections.map(({ text }) => text);
  return more > 1 ? [...names.slice(0, SECTIONS_SHOWN), `and ${more} more sections`] : names;
}

/** A page's themes for people to read. */
export function writeThemes(outline: Outline): string {
  const entries = findThemes(outline).map((theme, index) => {
    const head = `${index + 1}. ${theme.words.join(', ')} (${Math.max(1, Math.round(100 * theme.share))}%)`;
    return [head, ...placesOf(theme, outline)].join('\n     ');
  });
  const body = entries.join('\n\n') || 'No theme: no noun recurs in the main content.';
  return outline.title ? `${outline.title}\n\n${body}` : body;
}
