import { expect, test } from 'vitest';
import { textsOf, unitsOf } from './read-helpers.ts';

test.each([
  '<sup>4</sup>',
  '<sup>4,7–9</sup>',
  '<sup><a href="#r4">4</a>,<a href="#r5">5</a></sup>',
  '<a href="#n4">4</a>',
  '<a href="notes.html#x"><sup>d</sup></a>',
  '<a class="footnote-anchor" href="https://ferry.example/p/one#footnote-4">4</a>',
  '<a role="doc-noteref" href="#z">iv</a>',
  '<span class="fn-ref">4</span>',
  '<button class="footnote-button">4</button>',
  '<span style="vertical-align:super">4</span>',
  '<sup class="reference"><a href="#cite_note-4">[4]</a></sup><sup class="reference nowrap"><span>: 212–15 </span></sup>',
  '<sup class="noprint">[<i><a href="/wiki/Sources">better source needed</a></i>]</sup>',
  '<span class="pagenum"><a id="p88">[Pg 88]</a></span>',
  '<span role="doc-pagebreak">88</span>',
  '<span class="footnote">4<span class="footnote-text" hidden>By the harbour book.</span></span>',
])('the mark %s is left out', (mark) => {
  const [unit, ...rest] = unitsOf(`<p>The ferry first ran in 1887${mark} and still does.</p>`);
  expect([unit.text, rest]).toEqual(['The ferry first ran in 1887 and still does.', []]);
  expect(unit.edits).toEqual([{ start: 27, end: 27 }]);
});

test.each([
  '<label class="margin-toggle sidenote-number"></label><input type=checkbox><span class="sidenote">Steam came later.</span>',
  '<label class="margin-toggle" for="m">⊕</label><span class="marginnote">Steam came later.</span>',
  '<span class="sidenote-wrapper"><sup>2</sup><small class="sidenote"><sup>2</sup> Steam came later.</small></span>',
  '<span class="ltx_note ltx_role_footnote"><sup class="ltx_note_mark">2</sup><span>Steam came later.</span></span>',
  '<span role="note">Steam came later.</span>',
])('the sidenote %s follows its paragraph', (note) => {
  expect(textsOf(`<p>It ran under sail.${note} Oars helped.</p><p>Next.`)).toEqual([
    'It ran under sail. Oars helped.',
    'Steam came later.',
    'Next.',
  ]);
});

const katex = (html) =>
  `<span class="katex"><span class="katex-html" aria-hidden="true"><span class="base">${html}</span></span></span>`;
const stack = (parts, lowered) =>
  `<span class="vlist-t${lowered ? ' vlist-t2' : ''}"><span class="vlist-r"><span class="vlist">${parts.map((part) => `<span><span class="pstrut"></span><span class="mord">${part}</span></span>`).join('')}</span><span class="vlist-s">\u200b</span></span></span>`;
const digit = (n) => `<mjx-mn><mjx-c class="mjx-c3${n}"></mjx-c></mjx-mn>`;

test.each([
  ['see section <a href="#s3">3</a> and [<a href="#r4">4</a>,<a href="#r5">5</a>]', 'see section 3 and [4,5]'],
  ['40 m<sup>2</sup>, 9 metres<sup>3</sup>, <sup>14</sup>C', '40 m², 9 metres³, ¹⁴C'],
  ['2<sup><i>n</i>+1</sup>, 10<sup>1.5</sup>, 2<sup>1024</sup>, x<sup>k</sup>', '2^(n+1), 10^1.5, 2¹⁰²⁴, x^k'],
  ['the 2<sup>nd</sup>, le 1<sup>er</sup>, Oar<sup>TM</sup>, $19<sup>.95</sup>', 'the 2nd, le 1er, OarTM, $19.95'],
  ['101<sub>2</sub> and H<sub>2</sub>O', '101₂ and H2O'],
  [
    '<span class="frac">3<span class="sr-only">+</span><span class="num">1</span>⁄<span class="den">2</span></span>',
    '3 1⁄2',
  ],
  [
    '<span class="sfrac"><span class="num">1</span><span class="sr-only">/</span><span class="den">8</span></span>',
    '1/8',
  ],
  ['<math><mroot><mn>64</mn><mn>3</mn></mroot></math>', '³√64'],
  ['<math><mn>3</mn><mfrac><mn>1</mn><mn>2</mn></mfrac></math>', '3 1/2'],
  ['<math><mfrac><mn>1</mn><mn>2</mn></mfrac><mi>m</mi><msup><mi>v</mi><mn>2</mn></msup></math>', '(1/2)mv²'],
  ['<math><mn>1</mn><msup><mn>0</mn><mrow><mo>−</mo><mn>3</mn></mrow></msup></math>', '10⁻³'],
  ['<math><msub><mi>log</mi><mn>2</mn></msub><mo>&af;</mo><mn>8</mn><mo>=</mo><mn>3</mn></math>', 'log₂ 8 = 3'],
  ['<math><msubsup><mo>∫</mo><mn>0</mn><mn>1</mn></msubsup><mi>x</mi></math>', '∫₀¹x'],
  [
    '<math><mtable><mtr><mtd><mn>1</mn></mtd><mtd><mn>2</mn></mtd></mtr><mtr><mtd><mn>3</mn></mtd><mtd><mn>4</mn></mtd></mtr></mtable></math>',
    '1 2; 3 4',
  ],
  [
    '<math><semantics><mrow><mtext>if&nbsp;</mtext><mi>x</mi></mrow><annotation>\\text{if }x</annotation></semantics></math>',
    'if x',
  ],
  [katex(`<span class="mord"><span class="mfrac">${stack(['4', '', '3'], true)}</span></span>`), '3/4'],
  [
    katex(
      `<span class="mord">1</span><span class="mord"><span class="mord">0</span><span class="msupsub">${stack(['6'])}</span></span>`,
    ),
    '10⁶',
  ],
  [katex(`<span class="mord">x</span><span class="msupsub">${stack(['1', '2'], true)}</span>`), 'x₁²'],
  [katex(`<span class="mord sqrt"><span class="root">${stack(['3'])}</span>${stack(['64', ''], true)}</span>`), '³√64'],
  [
    'at <span class="MathJax_Preview">v^2</span><span class="MathJax"><nobr>v2</nobr></span><script type="math/tex">v^2</script> knots',
    'at v^2 knots',
  ],
  [
    '<span class="MathJax"><nobr aria-hidden="true">34</nobr><span><math><mfrac><mn>3</mn><mn>4</mn></mfrac></math></span></span>',
    '3/4',
  ],
  [
    `<mjx-container class="MathJax"><mjx-math><mjx-mfrac><mjx-frac><mjx-num>${digit(3)}</mjx-num><mjx-dbox><mjx-den>${digit(4)}</mjx-den></mjx-dbox></mjx-frac></mjx-mfrac></mjx-math></mjx-container>`,
    '3/4',
  ],
  [
    `<mjx-container class="MathJax"><mjx-math aria-hidden="true">${digit(7)}</mjx-math><mjx-assistive-mml><math><mn>7</mn></math></mjx-assistive-mml></mjx-container>`,
    '7',
  ],
])('%s reads as %s', (html, text) => {
  expect(textsOf(`<p>${html}</p>`)).toEqual([text]);
});

test('edits say which words a browser would not find', () => {
  const [{ text, edits }] = unitsOf(
    '<p>Drag grows as <math><msup><mi>v</mi><mn>2</mn></msup></math> at <b>any</b> speed.',
  );
  expect(edits.map(({ start, end }) => text.slice(start, end))).toEqual(['v²']);
  expect(unitsOf('<p>Plain <i>words</i>, and <a href="/x">a link</a>.')[0].edits).toBeUndefined();
});

test.each([
  `<span id='easy-footnote-1-5' class='easy-footnote-margin-adjust'></span><span class='easy-footnote'><a href='#easy-footnote-bottom-1-5' title='x'><sup>1</sup></a></span>`,
  `<span class="littlefoot"><button class="littlefoot__button" title="See Footnote 1">1</button></span><a href="#fn:1" class="littlefoot--print">1</a>`,
  `<a epub:type="noteref" href="n.xhtml">1</a>`,
  `<span epub:type="pagebreak" id="p12" title="12">12</span>`,
  `<span><span class="pagenum ws-pagenum" id="12"><span class="pagenum-inner">12</span></span></span>`,
  ` <span class="star-pagination">*412</span>`,
  `<span class="pb">[p. 12]</span>`,
  `<span class="page-marker">{12}</span>`,
  `<a href="#_ftn1" name="_ftnref1"><span class=MsoFootnoteReference>[1]</span></a>`,
  ` <a class="footnote-reference brackets" href="#f1" role="doc-noteref"><span class="fn-bracket">[</span>1<span class="fn-bracket">]</span></a>`,
  `<sup>a</sup>`,
  `<sup>iv</sup>`,
  `<sup>note 2</sup>`,
  `<a href="https://x.example/source">[3]</a>`,
  `<a href="/notes/3">3</a>`,
  `<span style="font-size:.7em;position:relative;top:-.5em">3</span>`,
  `<span style="font-size:70%;vertical-align:top">3</span>`,
  `<span class="note">3</span>`,
  `<button aria-label="Footnote 3" aria-describedby="n3">3</button>`,
  `<button popovertarget="n">3</button><span popover id="n">By the book.</span>`,
  `<sup>: 42</sup>`,
])('the mark %s does not join the year before it', (mark) => {
  expect(textsOf(`<p>It opened in 1887${mark} and still runs.`)).toEqual(['It opened in 1887 and still runs.']);
});

test.each([
  `<sup class="modern-footnotes-footnote " data-mfn="1"><a href="javascript:void(0)" role="button">1</a></sup><span id="mfn-content-1" role="tooltip" class="modern-footnotes-footnote__note" tabindex="0">By the book.</span>`,
  `<span class="footnote_referrer"><a role="button"><sup id="footnote_plugin_tooltip_1" class="footnote_plugin_tooltip_text">[1]</sup></a><span id="footnote_plugin_tooltip_text_1" class="footnote_tooltip">By the book.</span></span>`,
  `<d-footnote>By the book.</d-footnote><d-cite key="a"></d-cite>`,
  `<span class="aside">By the book.</span>`,
  `<span class="marginalia">By the book.</span>`,
  `<span class="Sidenote_sidenote__x1Yz"><span class="Sidenote_number__a">1</span><span class="Sidenote_content__b">By the book.</span></span>`,
  `<span class="c-sidenote"><button class="c-sidenote__toggle">1</button><span class="c-sidenote__body">By the book.</span></span>`,
])('the note %s is taken out of its sentence', (note) => {
  expect(textsOf(`<p>It opened in 1887${note} and still runs.`)).toEqual([
    'It opened in 1887 and still runs.',
    'By the book.',
  ]);
});

test.each([
  ['<s>40</s>35 and 1887<span class="x">3</span>', '~~40~~ 35 and 1887 3'],
  ['in 1887<span>3</span>, 40<font size=1>2</font>, 300<sup>1,2</sup> men', 'in 1887 3, 40 2, 300 men'],
  ['in 202<span class="x">5</span>, 1<b>2</b>, 3<!-- -->4', 'in 2025, 12, 34'],
  ['a<sub>n+1</sub> = a<sub>n</sub>+1, V<sub>max</sub>, CO<sub>2</sub>', 'a_(n+1) = a_n+1, Vmax, CO2'],
  ['0.1<span style="text-decoration:overline">42</span> and <i class="overline">x</i>', '0.14̅2̅ and x̅'],
  ['<span class="overline">News</span> of 4<span style="text-decoration:underline">2</span>', 'News of 42'],
  ['moor<span class="badge badge-info">async</span> and (<span class="chip">beta</span>)', 'moor async and (beta)'],
  ['We <img alt="❤️" src="2764.svg"> tides, not <img alt="2" src="two.png"> storms', 'We ❤️ tides, not storms'],
  ['$<span>19</span><span class="cents">99</span>', '$19.99'],
  [
    '1<span class="numerator">1</span><span class="denominator">2</span> or 3<sup>1</sup>⁄<sub>2</sub>',
    '1 1/2 or 3¹⁄₂',
  ],
  ['with <span class="vcard"><span class="fn">Tom Reed Jr.</span></span> aboard', 'with Tom Reed Jr. aboard'],
  ['a <side-note>pilot boat</side-note> came', 'a pilot boat came'],
  ['<math><mn>2</mn><mo>&it;</mo><mn>3</mn></math>', '2×3'],
  ['<math><mmultiscripts><mi>C</mi><mprescripts/><mn>6</mn><mn>14</mn></mmultiscripts></math>', '₆¹⁴C'],
  ['<math><mfenced open="[" close=")"><mn>0</mn><mn>1</mn></mfenced></math>', '[0, 1)'],
  ['<math><mo>(</mo><mfrac linethickness="0"><mn>5</mn><mn>2</mn></mfrac><mo>)</mo></math>', '(5; 2)'],
  ['<mml:math><mml:msup><mml:mn>10</mml:mn><mml:mn>3</mml:mn></mml:msup></mml:math>', '10³'],
  [`is <script type="math/mml"><math><msup><mn>10</mn><mn>3</mn></msup></math></script>`, 'is 10³'],
  [
    `is <mjx-container class="MathJax" jax="SVG"><svg><g data-mml-node="math"><g data-mml-node="mfrac"><g data-mml-node="mn"><use data-c="33" xlink:href="#MJX-1-TEX-N-33"></use></g><g data-mml-node="mn"><use data-c="34"></use></g><rect></rect></g></g></svg></mjx-container> and <span class="mathjax"><svg role="img" aria-labelledby="t"><title id="t">x^2</title><g></g></svg></span> and <svg class="math" aria-label="a+b"></svg> end`,
    'is 3/4 and x^2 and a+b end',
  ],
])('numbers and names stay what they are: %s', (html, text) => {
  expect(textsOf(`<p>${html}</p>`)).toEqual([text]);
});

test.each([
  ['It sails on <del>Monday</del> <ins>Friday</ins>.', ['It sails on ~~Monday~~ Friday.']],
  ['It is <strike>free <b>for all</b></strike>, they say.', ['It is ~~free for all~~, they say.']],
  ['<s>£9.00 GBP</s><span>£7.00 GBP</span>', ['~~£9.00 GBP~~ £7.00 GBP']],
  ['Dogs go <span style="text-decoration:red line-through">free</span> too.', ['Dogs go ~~free~~ too.']],
  ['<style>.old{text-decoration-line:line-through}</style><i class=old>Ten</i> now', ['~~Ten~~ now']],
  ['<span class="text-gray line-through">Ten</span> now', ['~~Ten~~ now']],
  ['<del><p>It sails.<p>It docks.</del><p>It sank.', ['~~It sails.~~', '~~It docks.~~', 'It sank.']],
  ['<table><tr><th>Fare<th>Now<tr><td><s>9</s><td>7</table>', ['Fare | Now', '~~9~~ | 7']],
  ['<s style="text-decoration:none">Ten</s> now', ['Ten now']],
  ['<h2><del>moor()</del></h2>', ['moor()']],
])('struck words are marked in %s', (html, texts) => {
  expect(textsOf(html)).toEqual(texts);
});
