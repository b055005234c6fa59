import { childElements, collapseSpace, textOf } from './elements.ts';
import type { Element, TextNode } from './types.ts';
import { holdsFormula } from './visibility.ts';

const SIGNS = '0123456789+-−–';
const inScript = (text: string, script: string): string => text.replace(/./g, (sign) => script[SIGNS.indexOf(sign)]);

/** An exponent on one line, so that ten to the eighth does not read as 108. */
export function raised(text: string): string {
  if (/^[′″'*∗†°]*$/.test(text)) return text;
  return /^[-+−–]?\d+$/.test(text) ? inScript(text, '⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻') : `^${grouped(text)}`;
}

export function lowered(text: string): string {
  return /^\d*$/.test(text) ? inScript(text, '₀₁₂₃₄₅₆₇₈₉') : `_${grouped(text)}`;
}

/** In brackets, unless it is one number, one name or in brackets already. */
function grouped(text: string): string {
  return /^(?:√?(?:[\d.,]+|[\p{L}\p{M}]+|.|\([^()]*\))[\p{No}′]*)?$/u.test(text) ? text : `(${text})`;
}

const fraction = (above: string, below: string): string => `${grouped(above)}/${grouped(below)}`;
const root = (text: string, degree = ''): string => `${degree && raised(degree)}√${grouped(text)}`;

/** Sets the parts of a formula side by side, keeping apart those that would read as something else together. */
function row(parts: string[]): string {
  const written = parts.filter(Boolean).map((part, i, all) => {
    const [before, after] = [all[i - 1] ?? '', all[i + 1] ?? ''];
    const isFraction = part.length > 2 && part.includes('/') && !part.includes(' ');
    if (isFraction && /^[\p{L}\p{N}(√^]/u.test(after)) return `(${part})`;
    // MathML has signs that are not shown, for "times" and for the "plus" of a mixed number.
    if (/^[\u2062-\u2064]$/.test(part))
      return /\p{N}$/u.test(before.slice(-1)) && /^\d/.test(after) ? (part === '\u2062' ? '×' : ' ') : '';
    if (/^[a-z]{2,6}$/.test(before) && /^[\p{L}\d]/u.test(part)) return ` ${part}`;
    if (/^[=<>≤≥≈≠≡→⇒×∈]$/.test(part)) return ` ${part} `;
    const endsRaggedly = before.length > 1 && /[\^_√]|; /.test(before) && /^[\p{L}\d]/u.test(part);
    // A matrix without brackets.
    if (part.includes('; ') && /^[\p{L}\d]/u.test(part) && /[\p{L}\p{N}]$/u.test(before)) return ` ${part}`;
    const joinsNumber = /\p{N}$/u.test(before.slice(-1)) && (isFraction || /^\p{No}+√/u.test(part));
    return endsRaggedly || joinsNumber ? ` ${part}` : part;
  });
  return written.join('');
}

const scripts = ([base = '', below = '', above = '']: string[]): string => base + lowered(below) + raised(above);

type Layout = (parts: string[], attributes: Element['attributes']) => string;

/** How MathML's elements are written, given the text of their children. Any other is a row. */
const LAYOUTS = new Map<string, Layout>(
  Object.entries({
    annotation: () => '',
    'annotation-xml': () => '',
    mphantom: () => '',
    mspace: () => ' ',
    maction: ([shown = '']) => shown,
    mfrac: ([above = '', below], { linethickness = '' }) => {
      if (below === undefined) return above;
      // Without its bar it is a column, as in a binomial coefficient.
      return Number.parseFloat(linethickness) === 0 ? `${above}; ${below}` : fraction(above, below);
    },
    msqrt: (parts) => (parts[0]?.startsWith('√') && parts.length === 1 ? parts[0] : root(row(parts))),
    mroot: ([text = '', degree]) => root(text, degree),
    msup: ([base = '', above = '']) => (/[ /]/.test(base) ? grouped(base) : base) + raised(above),
    msub: scripts,
    msubsup: scripts,
    munder: scripts,
    munderover: scripts,
    mprescripts: () => '\n',
    mmultiscripts: (parts) => {
      const at = parts.indexOf('\n');
      return at < 0 ? scripts(parts) : scripts(['', ...parts.slice(at + 1)]) + scripts(parts.slice(0, at));
    },
    mover: ([base = '', above = '']) => base + (/[\p{L}\d]/u.test(above) ? raised(above) : above),
    mfenced: (parts, { open = '(', close = ')' }) => open + parts.join(', ') + close,
    mtable: (rows) => rows.join('; '),
    mtr: (cells) => cells.join(' '),
    // MathJax 3 draws with elements named after MathML's, and these of its own.
    'mjx-frac': ([above = '', below = '']) => fraction(above, below),
    'mjx-sqrt': (parts) => root(parts.at(-1) ?? ''),
    'mjx-mroot': ([degree = '', text = '']) => raised(degree) + text,
    'mjx-script': (parts) => parts.filter(Boolean).join('\n'),
    'mjx-msubsup': ([base = '', both = '']) => scripts([base, ...both.split('\n').reverse()]),
    // In its drawings, the sign of a root comes last, and a raised script before a lowered one.
    'svg-msqrt': (parts) => root(row(parts.slice(0, -1))),
    'svg-msubsup': ([base, above, below]) => scripts([base, below, above]),
  } satisfies Record<string, Layout>),
);

function writeMathMl(element: Element): string {
  const { tag, attributes } = element;
  const children = childElements(element);
  // MathJax 3 names a character in a class, and draws it with a style.
  const code = tag === 'mjx-c' ? /mjx-c([\dA-F]{2,5})\b/.exec(attributes.class ?? '')?.[1] : undefined;
  if (code) return String.fromCodePoint(Number.parseInt(code, 16)).normalize('NFKC');
  const layout = LAYOUTS.get(tag) ?? LAYOUTS.get(tag.replace(/^(?:mjx|svg)-/, ''));
  if (children.length === 0 && !layout)
    return textOf(element)
      .replace(/^[ \n]+/, '')
      .replace('\u2061', ' ');
  return (layout ?? row)(children.map(writeMathMl), attributes);
}

const hasClass = ({ attributes }: Element, name: string): boolean => ` ${attributes.class} `.includes(` ${name} `);

/** KaTeX stacks the parts of a fraction or a pair of scripts in a `vlist`, from the bottom up. */
function writeKatex(node: Element | TextNode): string {
  if (node.tag === undefined) return node.text.replaceAll('\u200b', '').trim();
  const parts = node.children.map(writeKatex).filter(Boolean);
  if (hasClass(node, 'vlist')) return parts.join('\n');
  if (node.attributes.class?.startsWith('vlist-')) return parts.join('');
  const stack = parts.join('\n').split('\n');
  if (hasClass(node, 'mfrac'))
    return parts.length > 1 ? fraction(parts[0], parts[1]) : fraction(stack[1] ?? '', stack[0]);
  if (hasClass(node, 'sqrt')) return root(stack.at(-1)!, stack.at(-2));
  if (!hasClass(node, 'msupsub')) return row(parts.map((part) => part.split('\n').reverse().join(' ')));
  const hasLowered = childElements(node).some((child) => hasClass(child, 'vlist-t2'));
  return scripts(hasLowered ? ['', ...stack] : ['', '', stack[0]]);
}

/** A typeset formula on one line: MathML, or what KaTeX or MathJax 3 drew without it. */
export function formulaIn(element: Element): string {
  const text = element.tag === 'span' ? writeKatex(element) : writeMathMl(element);
  return collapseSpace(text.replace(/[\u2062-\u2064]/g, '') || (element.attributes.alt ?? ''));
}

/** MathJax 2 keeps each formula's TeX in a script, and adds a picture of it in spans when it runs. */
export function isTexScript({ tag, attributes }: Element): boolean {
  return tag === 'script' && /^math\/(?:tex|asciimath)/.test(attributes.type ?? '');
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
