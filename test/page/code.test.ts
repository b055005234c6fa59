import fc from 'fast-check';
import { expect, test } from 'vitest';
import { textsOf, unitsOf } from './read-helpers.ts';

const LINES = ['def brew(cups):', '    water = 250 * cups', '', '    return water'];
const each = (lines, write, between = '') => lines.map((line, i) => write(line, i + 1)).join(between);
/** Each word in a span, as a highlighter leaves it. */
const lit = (line) => line.replace(/\S+/g, '<span class="t">$&</span>');

const HIGHLIGHTERS = {
  'Pygments, inline numbers': (l) =>
    `<pre><span></span>${each(l, (t, n) => `<span class="linenos"> ${n}</span>${lit(t)}\n`)}</pre>`,
  'Pygments, inline styles': (l) =>
    `<pre>${each(l, (t, n) => `<span style="color:#888">${n} </span>${lit(t)}\n`)}</pre>`,
  'Pygments, table': (l) =>
    `<table class="highlighttable"><tr><td class="linenos"><div class="linenodiv"><pre>${each(l, (_, n) => `<span class="normal">${n}</span>`, '\n')}</pre></div></td>\n<td class="code"><div><pre>${each(l, lit, '\n')}\n</pre></div></td></tr></table>`,
  'MkDocs, line spans': (l) =>
    `<pre><code>${each(l, (t, n) => `<span id="s-${n}"><a id="l-${n}" href="#l-${n}"></a><span class="linenos" data-linenos="${n} "></span>${lit(t)}\n</span>`)}</code></pre>`,
  'Rouge, a table inside the pre': (l) =>
    `<pre class="highlight"><code><table class="rouge-table"><tbody><tr><td class="rouge-gutter gl"><pre class="lineno">${each(l, (_, n) => `${n}\n`)}</pre></td><td class="rouge-code"><pre>${each(l, lit, '\n')}\n</pre></td></tr></tbody></table></code></pre>`,
  'Chroma, classes': (l) =>
    `<pre class="chroma"><code>${each(l, (t, n) => `<span class="line"><span class="ln">${n}</span><span class="cl">${lit(t)}\n</span></span>`)}</code></pre>`,
  'Chroma, inline styles': (l) =>
    `<pre style="color:#fff"><code>${each(l, (t, n) => `<span style="display:flex"><span style="user-select:none">${n}</span><span>${lit(t)}\n</span></span>`)}</code></pre>`,
  'Chroma, table with inline styles': (l) =>
    `<table style="border:0"><tr><td>\n<pre><code>${each(l, (_, n) => `<span>${n}\n</span>`)}</code></pre></td>\n<td>\n<pre><code>${each(l, (t) => `<span style="display:flex"><span>${lit(t)}\n</span></span>`)}</code></pre></td></tr></table>`,
  'highlight.js with its plug-in': (l) =>
    `<pre><code class="hljs"><table class="hljs-ln"><tbody>${each(l, (t, n) => `<tr><td class="hljs-ln-line hljs-ln-numbers"><div class="hljs-ln-n" data-line-number="${n}"></div></td><td class="hljs-ln-line hljs-ln-code">${lit(t)}</td></tr>`)}</tbody></table></code></pre>`,
  Prism: (l) =>
    `<pre class="line-numbers"><code>${each(l, lit, '\n')}<span aria-hidden="true" class="line-numbers-rows">${each(l, () => '<span></span>')}</span></code></pre>`,
  Docusaurus: (l) =>
    `<pre class="prism-code"><code class="codeBlockLines_x">${each(l, (t) => `<span class="token-line">${t ? lit(t) : '<span style="display:inline-block"></span>'}<br></span>`)}</code></pre>`,
  'Prism in React, with cells': (l) =>
    `<pre class="a">${each(l, (t, n) => `<div style="display:table-row"><span style="display:table-cell">${n}</span><span style="display:table-cell">${lit(t) || '\n'}</span></div>`)}</pre>`,
  'Shiki, with a gutter beside it': (l) =>
    `<div><pre class="shiki"><code>${each(l, (t) => `<span class="line">${lit(t)}</span>`, '\n')}</code></pre><div class="line-numbers-wrapper">${each(l, (_, n) => `<span class="line-number">${n}</span><br>`)}</div></div>`,
  'Shiki, minified': (l) => `<pre><code>${each(l, (t) => `<span class="line">${lit(t)}</span>`)}</code></pre>`,
  'a grid from a style sheet': (l) =>
    `<style>pre>code{display:grid}</style><pre><code>${each(l, (t) => `<span>${lit(t)}</span>`, '\n')}</code></pre>`,
  'a column of flex items': (l) =>
    `<pre><code style="display:flex;flex-direction:column">${each(l, (t) => `<span>${lit(t)}</span>`)}</code></pre>`,
  'a column by utility classes': (l) =>
    `<pre><code class="flex flex-col">${each(l, (t) => `<span>${lit(t)}</span>`)}</code></pre>`,
  'Expressive Code': (l) =>
    `<pre><code>${each(l, (t, n) => `<div class="ec-line"><div class="gutter"><div class="ln">${n}</div></div><div class="code">${lit(t) || '\n'}</div></div>`)}</code><button>Copy</button></pre>`,
  'a row for each line': (l) =>
    `<table>\n${each(l, (t, n) => `<tr>\n<td id="L${n}" class="blob-num js-line-number"></td>\n<td class="blob-code blob-code-inner">${lit(t) || '\n'}</td>\n</tr>`, '\n')}</table>`,
  'a row for each line, without classes': (l) =>
    `<table>${each(l, (t, n) => `<tr><td>${n}</td><td><code>${lit(t)}</code></td></tr>`).replaceAll('<code>', '<code style="white-space:pre">')}</table>`,
  'a table that says it is code': (l) => `<table class=code>${each(l, (t, n) => `<tr><td>${n}<td>${t}`)}</table>`,
  SyntaxHighlighter: (l) =>
    `<table><tbody><tr><td class="gutter">${each(l, (_, n) => `<div class="line number${n}">${n}</div>`)}</td><td class="code"><div class="container">${each(l, (t) => `<div class="line"><code>${t.replaceAll(' ', '&nbsp;')}</code></div>`)}</div></td></tr></tbody></table>`,
  'a list of lines': (l) =>
    `<pre class="prettyprint linenums"><ol class="linenums">${each(l, (t, n) => `<li class="L${n}">${lit(t)}</li>`)}</ol></pre>`,
  CodeMirror: (l) =>
    `<div class="cm-gutters">${each(l, (_, n) => `<div>${n}</div>`)}</div><div class="cm-content">${each(l, (t) => `<div class="cm-line">${lit(t) || '<br>'}</div>`)}</div>`,
  'numbers in a pre beside the code': (l) =>
    `<div class="flex"><pre aria-hidden="true">${each(l, (_, n) => n, '\n')}</pre><pre><code>${each(l, lit, '\n')}</code></pre></div>`,
  'a code element without a pre': (l) => `<div><code style="white-space:pre">${each(l, lit, '\n')}</code></div>`,
};

test.each(Object.entries(HIGHLIGHTERS))('code keeps its lines and loses its numbers: %s', (_, write) => {
  expect(unitsOf(write(LINES)).map(({ block, text }) => [block, text])).toEqual([['code', LINES.join('\n')]]);
});

test('any code comes out of any highlighter as it went in', () => {
  const line = fc.stringMatching(/^( {2})?[a-z]{1,5}( (\d{1,2}|=|[a-z]{1,4}\(\))){0,3}$/);
  const check = fc.property(
    fc.array(line, { minLength: 2, maxLength: 12 }),
    fc.constantFrom(...Object.values(HIGHLIGHTERS)),
    (rest, write) => {
      const lines = ['start', ...rest];
      expect(textsOf(write(lines))).toEqual([lines.join('\n')]);
    },
  );
  fc.assert(check, { seed: 1, numRuns: 300 });
});

test.each([
  ['<pre><span class="mi">1</span>,tea\n<span class="mi">2</span>,milk</pre>', '1,tea\n2,milk'],
  [
    '<pre><code><span class="line"><span>1</span></span>\n<span class="line"><span>2</span></span></code></pre>',
    '1\n2',
  ],
  ['<pre><span class="n">10</span> PRINT\n<span class="n">20</span> END</pre>', '10 PRINT\n20 END'],
  ['<pre><code>port = <span class="hljs-number num">80</span></code></pre>', 'port = 80'],
  ['<pre><code>a <span class="highlight-line">b</span> c</code></pre>', 'a b c'],
])('numbers and spans that are part of the code stay as they are: %s', (html, code) => {
  expect(textsOf(html)).toEqual([code]);
});

test('a table of steps and commands is no listing', () => {
  expect(textsOf('<table><tr><td>1<td><code>boil</code><tr><td>2<td><code>pour</code></table>')).toEqual([
    '1 | boil',
    '2 | pour',
  ]);
});

test('a dotted name in several spans is one word', () => {
  expect(textsOf('<dt><em>class </em><span>kitchen.</span><span>Kettle</span>(litres)</dt>')).toEqual([
    'class kitchen.Kettle(litres)',
  ]);
});

test.each([
  `<div class="crayon-syntax"><div class="crayon-plain-wrap"><textarea>a\nb</textarea></div><div class=crayon-main><table class=crayon-table><tr class=crayon-row><td class="crayon-nums "><div class=crayon-nums-content><div class=crayon-num>1</div><div class=crayon-num>2</div></div></td><td class=crayon-code><div class=crayon-pre><div class=crayon-line>a = 1</div><div class=crayon-line>&nbsp;&nbsp;b</div></div></td></tr></table></div></div>`,
  `<div class="enlighter-default"><div class="enlighter-code"><div class="enlighter"><div class=""><div><span class="enlighter-text">a = 1</span></div></div><div class=""><div><span class="enlighter-text">  b</span></div></div></div><div class="enlighter-raw">a = 1\n  b</div></div></div><pre class="EnlighterJSRAW enlighter-origin">a = 1\n  b</pre>`,
  `<div class="code-block"><div class="code-line"><span class="line-number">1</span><span>a = 1</span></div><div class="code-line"><span class="line-number">2</span><span>  b</span></div></div>`,
  `<div class="font-mono whitespace-pre"><div><span class="select-none">1</span><span>a = 1</span></div><div><span class="select-none">2</span><span>  b</span></div></div>`,
  `<div style="font-family:Consolas,monospace;white-space:pre"><div><span>a = 1</span></div><div><span>  b</span></div></div>`,
  `<div class="geshi"><ol><li class="li1"><div class="de1">a = 1</div><li class=li1><div class=de1>&nbsp; b</div></ol></div>`,
  `<p><code>a = 1<br>&nbsp;&nbsp;b</code></p>`,
])('a listing without a pre is code: %s', (html) => {
  expect(unitsOf(html)).toMatchObject([{ block: 'code', text: 'a = 1\n  b' }]);
});

test('numbers that cannot be selected or heard go, and those of the code stay', () => {
  expect(
    textsOf(
      `<pre><code><span class="select-none">1</span><span>import a</span></code></pre><pre><code><span><span aria-hidden="true">1</span>10 PRINT\n</span><span><span aria-hidden="true">2</span>20 END</span></code></pre>`,
    ),
  ).toEqual(['import a', '10 PRINT\n20 END']);
});

test.each([
  '<tr><td>int <a href=#m>Mill</a>::grind </td><td>(</td><td>int&nbsp;</td><td><em>sacks</em>, </td><tr><td><td><td>bool<td>fine&nbsp;<tr><td><td>)<td><td>',
  '<tbody><tr><td><code>int <b>Mill::grind</b>(</code><td>int sacks,<tr><td>&nbsp;<td>bool fine<code>)</code>',
])('a signature that a table lines up is one line of code: %s', (rows) => {
  expect(unitsOf(`<table>${rows}</table>`)).toMatchObject([
    { block: 'code', text: 'int Mill::grind(int sacks, bool fine)' },
  ]);
});

test('a table of several calls stays a table', () => {
  expect(textsOf('<table><tr><td>grind<td>(<td>sacks)<tr><td>sift<td>(<td>flour)</table>')).toHaveLength(2);
  expect(textsOf('<table><tr><td>OPEN<td>(<tr><td>COMMA<td>,<tr><td>CLOSE<td>)</table>')).toHaveLength(3);
});

test.each([
  '<div class="ec-line del"><div>sail = 1</div></div><div class="ec-line ins"><div>sail = 2</div></div>',
  '<span class="line diff remove">sail = 1</span>\n<span class="line diff add">sail = 2</span>',
  '<span class="line deleted">- sail = 1</span>\n<span class="line inserted">+ sail = 2</span>',
])('a diff says which line goes: %s', (lines) => {
  expect(textsOf(`<pre><code>${lines}</code></pre>`)).toEqual(['- sail = 1\n+ sail = 2']);
});

test('code that is indented by no-break spaces keeps its indents', () => {
  expect(textsOf('<div class="sample-code">if tide:<br>\n&nbsp; sail()<br>\nrest()</div>')).toEqual([
    'if tide:\n  sail()\nrest()',
  ]);
});
