import { remembered } from '../elements.ts';
import type { Element, Look, Style, StyleOf } from '../types.ts';
import { blendsIn, isCamouflaged, isSameColour } from './camouflage.ts';
import { parseDeclarations, type Declarations } from './declarations.ts';
import { conventionalStyle, presentationalHints, TAG_DEFAULTS } from './defaults.ts';
import { type Rule, RuleIndex } from './rule-index.ts';
import { linksSheet, sheetsOf } from './sheet.ts';

/** Styles from the browser's defaults, attributes, the page's own sheets and `style`, each overriding the one before. */
export function cascade(elements: Element[]): StyleOf {
  const sheets = sheetsOf(elements);
  const index = sheets.length > 0 ? new RuleIndex(elements, sheets) : undefined;
  const inlineStyle = remembered(parseDeclarations);
  const classStyle = remembered(conventionalStyle);
  let hasUnreadSheet: boolean | undefined;

  /** A sheet that was not read may colour the page itself, and any element that has a name. */
  function isOnOwnColour(element: Element, { color, background }: Look, inherited: Look, rules: Rule[] = []): boolean {
    const { style, color: fontColour, class: classes, id } = element.attributes;
    const isNamed = Boolean(classes || id);
    // A plain paragraph is never asked about, as it is what the others are compared with.
    if (!(style || fontColour || isNamed) || !isSameColour(color, background || 'white')) return false;
    if ((isNamed || !background) && (hasUnreadSheet ??= linksSheet(elements, sheets))) return false;
    const css = [...rules.map(({ body }) => body), style].join(';');
    const colourOf = (paragraph: Element): string => styleOf(paragraph, inherited).look.color;
    return blendsIn(element, color, css, colourOf) && !index?.mayShow(element, rules);
  }

  function styleOf(element: Element, inherited: Look): Style {
    const { attributes } = element;
    const defaults = TAG_DEFAULTS.get(element.tag);
    const style: Style = {
      display: 'inline',
      look: inherited,
      stacks: false,
      setAs: undefined,
      unseen: false,
      raised: false,
      struck: false,
    };
    apply(defaults, style, inherited);
    // Most empty elements are icons and spacers, whose style changes nothing.
    if (element.children.length === 0 && element.tag !== 'td' && element.tag !== 'th') return style;
    apply(presentationalHints(element), style, inherited);
    if (attributes.class) apply(classStyle(attributes.class), style, inherited);
    const rules = index?.rulesFor(element);
    let isSuspect = false;
    for (let i = 0; rules && i < rules.length; i++) {
      apply(rules[i].declarations, style, inherited);
      isSuspect ||= rules[i].mayCamouflage;
    }
    if (attributes.style) apply(inlineStyle(attributes.style), style, inherited);
    const isRecoloured = style.look.color !== inherited.color;
    isSuspect ||= isRecoloured && style.look.background !== inherited.background;
    const isHidden =
      attributes.hidden !== undefined ||
      (attributes.style && isCamouflaged(element)) ||
      (isSuspect && rules && isCamouflaged(element, rules) && !index!.mayShow(element, rules)) ||
      (isRecoloured && isOnOwnColour(element, style.look, inherited, rules));
    if (isHidden) style.display = 'none';
    // Blocks set side by side, such as a menu's items, are still separate texts.
    else if (style.display === 'inline' && defaults?.display === 'block' && !isInSentence(element))
      style.display = 'block';
    return style;
  }
  return styleOf;
}

function isInSentence({ tag, parent }: Element): boolean {
  return (
    tag === 'div' &&
    parent!.children.length < 50 &&
    parent!.children.some((child) => child.tag === undefined && child.text.length > 20)
  );
}

function apply(declarations: Declarations | undefined, style: Style, inherited: Look): void {
  if (declarations === undefined) return;
  if (declarations.display !== undefined) {
    style.display = declarations.display;
    style.setAs = declarations.setAs;
    style.unseen = declarations.unseen === true;
  }
  if (declarations.stacks) style.stacks = true;
  if (declarations.raised) style.raised = true;
  if (declarations.struck !== undefined) style.struck = declarations.struck;
  style.look = declarations.restyle(style.look, inherited.fontSize);
}
