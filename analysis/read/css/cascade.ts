import { remembered } from '../elements.ts';
import type { Element, Look, Style, StyleOf } from '../types.ts';
import { isCamouflaged } from './camouflage.ts';
import { parseDeclarations, type Declarations } from './declarations.ts';
import { conventionalStyle, presentationalHints, TAG_DEFAULTS } from './defaults.ts';
import { RuleIndex } from './rule-index.ts';
import { sheetsOf } from './sheet.ts';

/** Styles from the browser's defaults, attributes, the page's own sheets and `style`, each overriding the one before. */
export function cascade(elements: Element[]): StyleOf {
  const sheets = sheetsOf(elements);
  const index = sheets.length > 0 ? new RuleIndex(elements, sheets) : undefined;
  const inlineStyle = remembered(parseDeclarations);
  const classStyle = remembered(conventionalStyle);

  return (element, inherited) => {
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
    isSuspect ||= style.look.color !== inherited.color && style.look.background !== inherited.background;
    const isHidden =
      attributes.hidden !== undefined ||
      (attributes.style && isCamouflaged(element)) ||
      (isSuspect && rules && isCamouflaged(element, rules) && !index!.mayShow(element, rules));
    if (isHidden) style.display = 'none';
    // Blocks set side by side, such as a menu's items, are still separate texts.
    else if (style.display === 'inline' && defaults?.display === 'block' && !isInSentence(element))
      style.display = 'block';
    return style;
  };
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
