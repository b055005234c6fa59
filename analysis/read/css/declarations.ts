import { MAX_NAME_LENGTH } from '../limits.ts';
import type { Look, Style } from '../types.ts';
import { withoutComments } from './sheet.ts';

const ROOT_FONT_SIZE = 16;

/** The declarations of one rule that bear on a text's look or on whether it is shown. */
export class Declarations implements Partial<Look> {
  display?: Style['display'];
  stacks?: boolean;
  setAs?: Style['setAs'];
  raised?: boolean;
  struck?: boolean;
  unseen?: boolean;
  /** A font size as a factor of the parent's. */
  factor?: number;
  fontSize?: number;
  bold?: boolean;
  italic?: boolean;
  underline?: boolean;
  uppercase?: boolean;
  centered?: boolean;
  preformatted?: boolean;
  color?: string;
  background?: string;
  fontFamily?: string;

  /** A look with these declarations laid over it: the same object if they change nothing. */
  restyle(look: Look, parentFontSize: number): Look {
    const {
      fontSize = this.factor === undefined ? look.fontSize : parentFontSize * this.factor,
      bold = look.bold,
      italic = look.italic,
      underline = look.underline,
      uppercase = look.uppercase,
      centered = look.centered,
      preformatted = look.preformatted,
      color = look.color,
      background = look.background,
      fontFamily = look.fontFamily,
    } = this;
    const isSame =
      fontSize === look.fontSize &&
      bold === look.bold &&
      italic === look.italic &&
      underline === look.underline &&
      uppercase === look.uppercase &&
      centered === look.centered &&
      preformatted === look.preformatted &&
      color === look.color &&
      background === look.background &&
      fontFamily === look.fontFamily;
    return isSame
      ? look
      : { fontSize, bold, italic, underline, uppercase, centered, preformatted, color, background, fontFamily };
  }
}

export const DEFAULT_LOOK: Look = {
  fontSize: ROOT_FONT_SIZE,
  bold: false,
  italic: false,
  underline: false,
  uppercase: false,
  centered: false,
  preformatted: false,
  color: '',
  background: '',
  fontFamily: '',
};

const KEYWORD_PIXELS = new Map(
  Object.entries({ 'xx-small': 9, 'x-small': 10, small: 13, medium: 16, large: 18, 'x-large': 24, 'xx-large': 32 }),
);
const KEYWORD_FACTORS = new Map(Object.entries({ smaller: 0.83, larger: 1.2, inherit: 1 }));
const UNIT_PIXELS: Record<string, number> = { px: 1, pt: 4 / 3, rem: ROOT_FONT_SIZE, vw: 13.66 };
const SHOWN =
  /^(?:inline|block|flex|grid|table|list-item|flow|contents|initial|inherit|unset|revert|var\(|-\w+-)[^:\\]*$/;
const DECLARATION =
  /(?:^|;)\s*(display|flex-direction|vertical-align|visibility|font(?:-size|-weight|-style|-family)?|color|background(?:-color)?|text-(?:align|decoration(?:-line)?|transform)|white-space|clip|left)\s*:\s*([^;!]*)/g;
const LIFTED = /(?:^|;)\s*(?:top\s*:\s*-|vertical-align\s*:\s*(?:top|text-top))/;

/** Reads a rule's body or a `style` attribute. Gives nothing if it has none of the properties that matter. */
export function parseDeclarations(css: string): Declarations | undefined {
  let result: Declarations | undefined;
  const text = withoutComments(css.toLowerCase());
  DECLARATION.lastIndex = 0;
  let important = '';
  for (let match; (match = DECLARATION.exec(text));) {
    // Of two values for one property the later wins, unless only the earlier is important.
    if (text[DECLARATION.lastIndex] === '!') important = match[1];
    else if (match[1] === important) continue;
    declare(match[1], match[2].slice(0, MAX_NAME_LENGTH).trimEnd(), (result ??= new Declarations()));
  }
  // Small print that is moved up is a superscript.
  if (result && ((result.factor ?? 1) < 0.9 || (result.fontSize ?? ROOT_FONT_SIZE) < 12) && LIFTED.test(text))
    result.raised = true;
  return result;
}

function declare(property: string, value: string, result: Declarations): void {
  const isOwnValue = value !== 'inherit' && value !== 'transparent' && value !== 'none';
  switch (property) {
    case 'display':
      if (value === 'none') [result.display, result.unseen] = ['none', false];
      else if (SHOWN.test(value) && !result.unseen)
        result.display = /^(?:inline|contents)/.test(value) ? 'inline' : 'block';
      result.stacks ||= value === 'grid';
      result.setAs = tablePartOf(value);
      break;
    case 'flex-direction':
      result.stacks ||= value === 'column';
      break;
    case 'vertical-align':
      result.raised = value === 'super' || (/e[mx]$/.test(value) && Number.parseFloat(value) >= 0.3);
      break;
    case 'visibility':
      if (value === 'hidden') hideFromEye(result);
      break;
    case 'clip':
      if (/^rect\(\s*[01](px)?[\s,]+[01]\b/.test(value.replace(/px/g, ''))) hideFromEye(result);
      break;
    case 'left':
      if (/^-\d{4}|^-999/.test(value)) hideFromEye(result);
      break;
    case 'font':
      if (!isOwnValue) break;
      result.bold = /\b(bold|[6-9]00\s)/.test(value);
      result.italic = value.includes('italic');
      readFontSize(value, result);
      break;
    case 'font-size':
      readFontSize(value, result);
      break;
    case 'font-weight':
      if (/^(bold|normal|lighter|\d)/.test(value)) result.bold = value.startsWith('bold') || Number(value) >= 600;
      break;
    case 'font-style':
      if (isOwnValue) result.italic = value !== 'normal';
      break;
    case 'font-family':
      if (isOwnValue) result.fontFamily = firstFamily(value);
      break;
    case 'color':
      if (isOwnValue) result.color = value;
      break;
    case 'background':
    case 'background-color':
      if (isOwnValue && !value.includes('url(') && !value.startsWith('0')) result.background = value;
      break;
    case 'text-align':
      if (isOwnValue) result.centered = value === 'center';
      break;
    case 'text-decoration':
      result.underline = value.includes('underline');
      result.struck = value.includes('line-through');
      break;
    case 'text-decoration-line':
      result.struck = value.includes('line-through');
      break;
    case 'text-transform':
      result.uppercase = value === 'uppercase';
      break;
    case 'white-space':
      result.preformatted = value.startsWith('pre');
  }
}

export function tablePartOf(display: string): Style['setAs'] {
  return display === 'table' || display === 'table-row' || display === 'grid' ? display : undefined;
}

function hideFromEye(result: Declarations): void {
  result.unseen ||= result.display !== 'none';
  result.display = 'none';
}

export function firstFamily(families: string): string {
  return families.split(',', 1)[0].replace(/["']/g, '').trim().toLowerCase();
}

function readFontSize(value: string, result: Declarations): void {
  // On a wide screen, clamp() is at its last and largest argument.
  const size = value.startsWith('clamp') ? value.slice(value.lastIndexOf(',') + 1) : value;
  const length = /(?<![\d.])(\d+(?:\.\d+)?|\.\d+)(px|pt|rem|vw|em|%)/.exec(size);
  const amount = Number(length?.[1]);
  if (!length) {
    result.fontSize = KEYWORD_PIXELS.get(size);
    result.factor = KEYWORD_FACTORS.get(size);
  } else if (amount === 0) return;
  else if (length[2] === 'em') result.factor = amount;
  else if (length[2] === '%') result.factor = amount / 100;
  else result.fontSize = amount * UNIT_PIXELS[length[2]];
}
