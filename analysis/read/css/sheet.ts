import { closest, textOf } from '../elements.ts';
import type { Element } from '../types.ts';

const SCREEN_WIDTH = 1366;
/** Such as @import and @charset. */
const STATEMENTS = /^(?:\s*@(?:[^;"'(]|"[^"]*"|'[^']*'|\([^)]*\))*;)+/;
const WIDTH_BOUND = /((?:min|max)-(?:device-)?width\s*:|width\s*[<>])=?\s*([\d.]+)(r?em)?/g;

export interface Sheet {
  css: string;
  /** The tag of the element whose shadow root it is in. */
  host?: string;
}

/** The page's own style sheets that apply on a desktop screen. */
export function sheetsOf(elements: Element[]): Sheet[] {
  const sheets: Sheet[] = [];
  /** A component repeats its sheet wherever it is used. */
  const hosted = new Set<string>();
  for (const element of elements) {
    if (element.tag !== 'style' || closest(element, 'template')) continue;
    const { media = '', type, slot: host } = element.attributes;
    if (!mediaApplies(media) || (type && type.toLowerCase() !== 'text/css')) continue;
    const css = textOf(element);
    if (!host || hosted.size < hosted.add(host + css).size) sheets.push({ css, host });
  }
  return sheets;
}

/** Whether the page has styles in other files. A link's `rel` is not kept, but its address says what it leads to. */
export function linksSheet(elements: Element[], sheets: Sheet[]): boolean {
  return (
    elements.some(({ tag, attributes }) => tag === 'link' && /css|style/i.test(attributes.href ?? '')) ||
    sheets.some(({ css }) => css.includes('@import'))
  );
}

/** Whether a media query holds on a desktop screen in light mode. */
function mediaApplies(queries: string): boolean {
  return queries
    .toLowerCase()
    .split(',')
    .some((query) => {
      if (
        /(?<!not )print|not (?:all|screen)|speech|handheld|aural|portrait|prefers-|forced-colors|-ms-|\\0|&/.test(query)
      )
        return false;
      WIDTH_BOUND.lastIndex = 0;
      for (let match; (match = WIDTH_BOUND.exec(query));) {
        const [, bound, amount, unit] = match;
        const width = Number(amount) * (unit ? 16 : 1);
        const isUpperBound = bound.startsWith('max') || bound.endsWith('<');
        if (isUpperBound ? width < SCREEN_WIDTH : width > SCREEN_WIDTH) return false;
      }
      return true;
    });
}

/**
 * Calls `visit` with the selectors and the body of each rule that applies on a desktop screen. It only finds braces:
 * nearly all of a page's rules are for other pages, and a full parse of them would take longer than the whole analysis.
 */
export function forEachRule(sheet: string, visit: (selectors: string, body: string, inLayer: boolean) => void): void {
  const css = withoutComments(sheet);
  let start = 0;
  /** How many blocks such as @media are open. */
  let depth = 0;
  /** The depth of the open @layer. */
  let layer = Infinity;
  for (let open; (open = css.indexOf('{', start)) >= 0;) {
    let prelude = css.slice(start, open);
    // Any other "}" or ";" stays in the selector, which browsers then drop.
    for (let end; depth > 0 && (end = prelude.indexOf('}')) >= 0; depth--) prelude = prelude.slice(end + 1);
    if (depth < layer) layer = Infinity;
    if (prelude.includes(';')) prelude = prelude.replace(STATEMENTS, '');
    prelude = prelude.trim();
    if (prelude.startsWith('@')) {
      const applies = prelude.startsWith('@media') ? mediaApplies(prelude) : /^@(layer|supports(?! not))/.test(prelude);
      if (applies) depth++;
      if (prelude.startsWith('@layer')) layer = Math.min(layer, depth);
      start = applies ? open + 1 : endOfBlock(css, open);
      continue;
    }
    const close = css.indexOf('}', open);
    if (close < 0) return;
    const body = css.slice(open + 1, close);
    const nested = body.indexOf('{');
    visit(prelude, nested < 0 ? body : body.slice(0, nested), depth >= layer);
    start = nested < 0 ? close + 1 : endOfBlock(css, open);
  }
}

export function withoutComments(sheet: string): string {
  let css = '';
  let start = 0;
  for (let open; (open = sheet.indexOf('/*', start)) >= 0;) {
    css += sheet.slice(start, open);
    const close = sheet.indexOf('*/', open + 2);
    start = close < 0 ? sheet.length : close + 2;
  }
  css += sheet.slice(start);
  return css.includes('<!--') ? css.replace(/<!--|-->/g, '') : css;
}

const BRACE = /[{}]/g;

function endOfBlock(css: string, open: number): number {
  BRACE.lastIndex = open + 1;
  for (let depth = 1; BRACE.test(css);) {
    depth += css[BRACE.lastIndex - 1] === '{' ? 1 : -1;
    if (depth === 0) return BRACE.lastIndex;
  }
  return css.length;
}
