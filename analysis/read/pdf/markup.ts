import { escapeText } from 'entities/escape';
import type { PdfBlock } from './blocks.ts';

/** As a multiple of the body text's size. */
const LARGE = 1.12;
const MAX_HEADING_LENGTH = 160;
const BULLET = /^[•◦▪●■‣∙] ?/;

const NUMBERED = /^\d+(?:\.\d+)+\.? \S/;
/** Such as "Chapter 3", set above the chapter's title. */
const KICKER = /^(?:(?:chapter|part|appendix)(?: \S+)?|\p{Lu}+(?:-\p{Lu}+)?|\d+)$/iu;

const prominenceOf = ({ size, face }: PdfBlock): number => size + (face === 'bold' ? 0.001 : 0);

/** The document as the HTML that its author would have written. */
export function markupOf(blocks: PdfBlock[]): string {
  const candidates = blocks.filter(looksLikeHeading);
  const title = titleAmong(candidates);
  const hasOutline = blocks.some(({ level }) => level);
  const levels = hasOutline ? levelsByOutline(blocks, title) : levelsByLook(blocks, candidates, title);
  const tagOf = (block: PdfBlock): string => {
    if (block === title) return 'h1';
    if (levels.has(block)) return `h${Math.min(6, levels.get(block)! + 1)}`;
    if (block.face === 'code') return 'pre';
    return BULLET.test(block.text) ? 'li' : 'p';
  };
  const isKicker = (block: PdfBlock, i: number): boolean =>
    block !== title &&
    !block.level &&
    block.size >= LARGE &&
    KICKER.test(block.text) &&
    blocks.slice(i + 1, i + 3).some(({ level, page }) => level && page === block.page);
  const elements = blocks
    .filter((block, i) => !isKicker(block, i))
    .map((block) => {
      const tag = tagOf(block);
      const element = `<${tag} id="page=${block.page}">${escapeText(block.text.replace(BULLET, ''))}</${tag}>`;
      return tag === 'li' ? `<ul>${element}</ul>` : element;
    });
  return `<main><article>${elements.join('').replaceAll('</ul><ul>', '')}</article></main>`;
}

/** An outline often stops at some depth, so a lesser heading that is large or numbered goes one level below it. */
function levelsByOutline(blocks: PdfBlock[], title: PdfBlock | undefined): Map<PdfBlock, number> {
  const levels = new Map<PdfBlock, number>();
  // An outline may have the title as its one root.
  const lift = blocks.every((block) => block.level !== 1 || block === title) ? 1 : 0;
  let above: PdfBlock | undefined;
  for (const block of blocks) {
    if (block.level) levels.set((above = block), block.level - lift);
    else if (
      above &&
      block.face !== 'code' &&
      looksLikeHeading(block) &&
      !/^[\d. ]*\p{Ll}+ \p{Ll}+ \p{Ll}|, /u.test(block.text)
    ) {
      const isLesser = NUMBERED.test(block.text) || (block.size >= LARGE && prominenceOf(block) < prominenceOf(above));
      if (isLesser) levels.set(block, levels.get(above)! + 1);
    }
  }
  return levels;
}

/** Headings are ranked by their size, then their weight. */
function levelsByLook(blocks: PdfBlock[], candidates: PdfBlock[], title: PdfBlock | undefined): Map<PdfBlock, number> {
  // Authors and dates are set large too, in the middle of the first page, ahead of its prose.
  const opening = blocks.slice(0, Math.max(0, blocks.findIndex(isProse) - 1));
  const bylines = new Set(opening.filter(({ page, inset }) => page === 1 && inset));
  const headings = candidates.filter((block) => block !== title && !bylines.has(block));
  const ranks = [...new Set(headings.map(prominenceOf))].sort((a, b) => b - a);
  return new Map(headings.map((block) => [block, ranks.indexOf(prominenceOf(block)) + 1]));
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
