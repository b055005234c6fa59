import type { Element } from '../types.ts';

type Attributes = Element['attributes'];

// Every element's attributes are read many times over, and V8 does that several times as fast from objects of few
// shapes. So there are two: one for the elements that have only common attributes, and one with room for all.

const common = (): Attributes => ({
  id: undefined,
  class: undefined,
  style: undefined,
  role: undefined,
  href: undefined,
});

const all = (from: Attributes): Attributes => ({
  id: from.id,
  class: from.class,
  style: from.style,
  role: from.role,
  href: from.href,
  action: undefined,
  align: undefined,
  alt: undefined,
  'aria-controls': undefined,
  'aria-expanded': undefined,
  'aria-hidden': undefined,
  'aria-label': undefined,
  'aria-labelledby': undefined,
  'aria-level': undefined,
  'aria-selected': undefined,
  bgcolor: undefined,
  checked: undefined,
  close: undefined,
  color: undefined,
  colspan: undefined,
  content: undefined,
  'data-author': undefined,
  'data-icon': undefined,
  'data-line': undefined,
  'data-nosnippet': undefined,
  'data-page': undefined,
  'data-score': undefined,
  'data-tab': undefined,
  'data-testid': undefined,
  'data-title': undefined,
  datetime: undefined,
  disabled: undefined,
  face: undefined,
  hidden: undefined,
  'http-equiv': undefined,
  itemprop: undefined,
  itemtype: undefined,
  lang: undefined,
  linethickness: undefined,
  media: undefined,
  name: undefined,
  open: undefined,
  property: undefined,
  rowspan: undefined,
  scope: undefined,
  shadowrootmode: undefined,
  size: undefined,
  slot: undefined,
  src: undefined,
  start: undefined,
  title: undefined,
  type: undefined,
  value: undefined,
});

export const NO_ATTRIBUTES = common();

/** The attributes that anything reads. The others, such as `srcset` and most `data-…`, are most of a page's markup. */
export const KEPT_ATTRIBUTES = Object.keys(all(NO_ATTRIBUTES));

/** Other spellings of a kept attribute, which are stored under its name. */
export const SYNONYMS: Record<string, string[]> = {
  alt: ['alttext'],
  colspan: ['aria-colspan'],
  rowspan: ['aria-rowspan'],
  role: ['epub:type'],
  hidden: ['popover'],
  shadowrootmode: ['shadowroot', 'shadowmode'],
  'data-tab': ['data-target', 'data-bs-target', 'data-tab-target', 'data-tabs-target', 'x-show'],
  'data-title': ['data-label', 'data-tab-title', 'data-tab-label', 'data-tab-name', 'tab-title', 'label'],
};

/** Attributes in the shapes that the parser gives. */
export function attributesOf(values: Attributes): Attributes {
  let attributes = NO_ATTRIBUTES;
  for (const [name, value] of Object.entries(values))
    if (value !== undefined) attributes = withAttribute(attributes, name, value);
  return attributes;
}

/** Sets a kept attribute, in place if there is room for it. Of two with one name, the first counts. */
export function withAttribute(attributes: Attributes, name: string, value: string): Attributes {
  if (attributes === NO_ATTRIBUTES) attributes = common();
  if (name === 'class') attributes.class ??= value;
  else if (name === 'href') attributes.href ??= value;
  else if (name === 'id') attributes.id ??= value;
  else {
    if (name !== 'style' && name !== 'role' && !('value' in attributes)) attributes = all(attributes);
    attributes[name] ??= value;
  }
  return attributes;
}
