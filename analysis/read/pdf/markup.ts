import { escapeText } from 'entities/escape';
import type { PdfBlock } from './blocks.ts';

/** As a multiple of the body text's size. */
const LARGE = 1.12;
const MAX_HEADING_LENGTH = 160;
const BULLET = /^[•◦▪●■‣∙] ?/;

/** The document as the HTML that its author would have written. Headings are ranked by their size, then their weight. */
export function markupOf(blocks: PdfBlock[]): string {
  const prominenceOf = ({ size, face }: PdfBlock): number => size + (face === 'bold' ? 0.001 : 0);
  const candidates = blocks.filter(looksLikeHeading);
  const title = titleAmong(candidates);
  // Authors and dates are set large too, in the middle of the first page, ahead of its prose.
  const bylines = new Set(
    blocks
      .slice(0, Math.max(0, blocks.findIndex(isProse) - 1))
      .filter((block) => block.page === 1 && block.inset && block !== title),
  );
  const headings = new Set(candidates.filter((block) => !bylines.has(block)));
  const ranks = [...new Set([...headings].filter((block) => block !== title).map(prominenceOf))].sort((a, b) => b - a);
  const tagOf = (block: PdfBlock): string => {
    if (block === title) return 'h1';
    if (headings.has(block)) return `h${Math.min(6, ranks.indexOf(prominenceOf(block)) + 2)}`;
    if (block.face === 'code') return 'pre';
    return BULLET.test(block.text) ? 'li' : 'p';
  };
  const elements = blocks.map((block) => {
    const tag = tagOf(block);
    const element = `<${tag} id="page=${block.page}">${escapeText(block.text.replace(BULLET, ''))}</${tag}>`;
    return tag === 'li' ? `<ul>${element}</ul>` : element;
  });
  return `<main><article>${elements.join('').replaceAll('</ul><ul>', '')}</article></main>`;
}

function isProse({ text }: PdfBlock): boolean {
  return text.length > MAX_HEADING_LENGTH;
}

function looksLikeHeading({ text, size, face, lineCount }: PdfBlock): boolean {
  if (text.length > MAX_HEADING_LENGTH || lineCount > 3 || BULLET.test(text)) return false;
  const large = size >= LARGE || (size > 1.04 && /^\d+(?:\.\d+)*\.? \p{Lu}/u.test(text));
  if (!large && (face !== 'bold' || size < 0.95 || /[,;]$|^\p{Ll}/u.test(text))) return false;
  // Formulas, authors' addresses and captions stand out too.
  if (/[=@∑∫]|\($|^(?:fig(?:ure|\.)|table) \d/i.test(text)) return false;
  const letters = text.match(/\p{L}/gu)?.length ?? 0;
  return letters >= 2 && letters > text.length * 0.3;
}

/** The first page's largest heading, unless others look the same: then it is one of them. */
function titleAmong(headings: PdfBlock[]): PdfBlock | undefined {
  const [title] = headings.filter(({ page }) => page === 1).sort((a, b) => b.size - a.size);
  const peers = headings.filter(
    ({ size, face, text }) => size === title?.size && face === title.face && text !== title.text,
  );
  return peers.length === 0 ? title : undefined;
}
