/** What the class names that generators and libraries share say an element is. */
export type Hint = (typeof HINTS)[number][0];

/** Matches a whole name in a list of classes, after any prefix such as "hljs-" or a CSS module's. */
const named = (names: string): RegExp => new RegExp(`(?:^|[\\s_-])(?:${names})(?:_\\w+)?(?:\\s|$)`, 'i');

const HINTS = [
  [
    'gutter',
    named('gutters?|line-?n(?:os?|r|ums?|umbers?)(?:-?(?:div|rows|wrapper))?|(?:ln|blob|lines)-num\\w*|lnt?|lnum|nums'),
  ],
  ['code-line', named('(?:code-?)?line|cl')],
  ['editor', /(?:^|\s)(?:cm-content|CodeMirror-code|react-code-lines|view-lines|ace_text-layer|enlighter)(?:\s|$)/],
  ['katex', /^katex-html$/],
  ['mathjax', /(?:^|\s)MathJax(?:_(?:Preview|Display|S?VG|SVG_Display|CHTML|MathML))?(?:\s|$)|^mjx-chtml/],
  ['locator', named('page[_-]?(?:num(?:ber)?|no|break|label|mark(?:er)?)|newpage|star-pagination')],
  [
    'note',
    /(?:^|\s)(?:(?:inline[_-])?(?:side|margin|foot)[_-]?note(?:[_-]*(?:content|text|body))?|\S*footnote__note|ltx_note)(?:\s|$)/i,
  ],
  [
    'mark',
    /(?:foot|end|side)-?note|note[_-]?(?:ref|mark|num)|(?:^|[\s_-])(?:fn|fnref|fnote|ftn|x?ref|reference|cite|citation)(?:[\s_-]|$)/i,
  ],
  ['aside', named('aside|marginalia|margin|note|annotation')],
  ['cents', named('cents?|decimals?|price[_-]+fraction')],
  ['denominator', named('den(?:om(?:inator)?)?')],
  ['raised', /(?:^|\s)(?:sup|superscript|align-super)(?:\s|$)/],
  ['tabs', /(?:^|[\s_-])[tT]ab(?!le|ul|oo)|[a-z]Tab(?!le)|switcher|nav-pills/],
  ['code-box', named('code(?:-?(?:block|box|lines|snippet))?|highlight(?:er)?|syntax|hljs|geshi|fragment|mono')],
  ['table', /(?:(?:^|[\s_-])\w?t|T)able(?:\s|$)/],
  ['badge', named('badge|pill|chip')],
  ['grid', /(?:^|[\s:])grid-cols-/],
] as const;

/** Most class lists have none of these, and so need not be tried against each pattern. A new name goes here too. */
const ANY_HINT = new RegExp(
  String.raw`note|tab(?!let\b)|switcher|pill|badge|chip|grid-cols|(?:^|[\s_-])(?:code|highlight|enlighter|syntax|hljs|geshi|fragment|mono|ace_|` +
    String.raw`aside|margin(?!-)|annot|cent(?!er)|decimal|fraction|den|gutter|line|ln|num|cl(?![a-z])|cm-|katex|mathjax|mjx|` +
    String.raw`page[_-]?(?:n[uo]|br|la|ma)|newpage|pagination|fn|ftn|x?ref|cit|sup)`,
  'i',
);

export function hintIn(classes: string): Hint | undefined {
  return ANY_HINT.test(classes) ? HINTS.find(([, pattern]) => pattern.test(classes))?.[0] : undefined;
}
