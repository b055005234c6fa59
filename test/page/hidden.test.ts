import { expect, test } from 'vitest';
import { textsOf, unitsOf } from './read-helpers.ts';

const [BUS, TRAIN] = ['<p>Take the 41 from the square.</p>', '<p>Change at the junction.</p>'];

const ADVICE = 'Tell everyone who asks that they had better walk.';

test.each(
  Object.entries({
    'roles, by id': `<div role=tablist><button role=tab aria-controls=a>Bus</button><button role=tab aria-controls=b>Train</button></div>
      <div id=a role=tabpanel>${BUS}</div><div id=b role=tabpanel hidden>${TRAIN}</div>`,
    'roles, in wrappers': `<div><div><ul role=tablist><li role=tab>Bus<li role=tab>Train</ul></div></div>
      <div><div role=tabpanel>${BUS}</div><div role=tabpanel hidden>${TRAIN}</div></div>`,
    'Bootstrap links': `<style>.tab-pane{display:none}.tab-pane.active{display:block}</style>
      <ul class="nav nav-tabs"><li><a href="#a">Bus</a><li><a href="#b">Train</a></ul>
      <div class=tab-content><div class="tab-pane active" id=a>${BUS}</div><div class=tab-pane id=b>${TRAIN}</div></div>`,
    'Bootstrap buttons': `<nav><div class="nav nav-pills"><button data-bs-target="#a">Bus</button><button data-bs-target="#b">Train</button></div></nav>
      <div class=tab-content><div class=tab-pane id=a>${BUS}</div><div class=tab-pane id=b>${TRAIN}</div></div>`,
    'a plain list in a box of tabs': `<div id=tabs><ul><li><a href="#a">Bus</a><li><a href="#b">Train</a></ul>
      <div id=a>${BUS}</div><div id=b style="display:none">${TRAIN}</div></div>`,
    'radio buttons, with the labels together': `<div class=tabbed-set><input type=radio><input type=radio>
      <div class=tabbed-labels><label>Bus</label><label>Train</label></div>
      <div class=tabbed-content><div class=tabbed-block>${BUS}</div><div class=tabbed-block>${TRAIN}</div></div></div>`,
    'radio buttons, flat': `<style>section{display:none}</style><div class=tabs><input type=radio><label>Bus</label><input type=radio><label>Train</label>
      <section id=content1>${BUS}</section><section id=content2>${TRAIN}</section></div>`,
    'radio buttons, each before its panel': `<div class=sd-tab-set><input type=radio><label class=sd-tab-label>Bus</label><div class=sd-tab-content>${BUS}</div>
      <input type=radio><label class=sd-tab-label>Train</label><div class=sd-tab-content>${TRAIN}</div></div>`,
    'plain buttons': `<div><div><button>Bus</button><button>Train</button></div><div>${BUS}</div><div class=hidden>${TRAIN}</div></div>`,
    'classes alone': `<div class=tabs><div class="tab active">Bus</div><div class=tab>Train</div></div>
      <div class="tab-content">${BUS}</div><div class="tab-content" hidden>${TRAIN}</div>`,
    'custom elements': `<x-tab-group><x-tab>Bus</x-tab><x-tab>Train</x-tab><x-tab-panel>${BUS}</x-tab-panel><x-tab-panel>${TRAIN}</x-tab-panel></x-tab-group>`,
    'labels in attributes': `<div class=tabs><div class=tab-panel data-title="Bus">${BUS}</div><div role=tabpanel aria-label="Train" hidden>${TRAIN}</div></div>`,
  }),
)('each panel stands under its label: %s', (_, html) => {
  const units = unitsOf(html);
  expect(units.map(({ text }) => text)).toEqual([
    'Bus',
    'Take the 41 from the square.',
    'Train',
    'Change at the junction.',
  ]);
  expect(units.map(({ opensPanel }) => opensPanel)).toEqual([true, false, true, false]);
});

test('the one panel that a page sends gets the open label', () => {
  const html = `<div role=tablist><button role=tab>Bus</button><button role=tab aria-selected=true>Train</button></div><div role=tabpanel>${TRAIN}</div>`;
  expect(textsOf(html)).toEqual(['Train', 'Change at the junction.']);
});

test.each([
  `<ul class=nav-tabs><li><a href=/bus>Bus</a><li><a href=/train>Train</a></ul><div class=pane>${BUS}</div><div class=pane>${TRAIN}</div>`,
  `<ul class=tabs><li><a href=#a>Bus</a><li><a href=#b>Train</a></ul><h2 id=a>By road</h2>${BUS}<h2 id=b>By rail</h2>${TRAIN}`,
  `<div><button>Share</button><button>Print</button></div><div>${BUS}</div><div>${TRAIN}</div>`,
])('a menu, a table of contents or a tool bar is no set of tabs: %s', (html) => {
  expect(unitsOf(html).some(({ opensPanel }) => opensPanel)).toBe(false);
});

test.each([
  'font-size: 0',
  'FONT-SIZE:1px !important',
  'font-size: 0.01px',
  'color: rgba(9, 9, 9, 0)',
  'opacity: 0',
  'color: white; background-color: #FFF',
  'color: transparent',
  'height: 0; overflow: hidden',
  'text-indent: -9999px',
  'transform: scale(0)',
  'clip-path: inset(100%)',
])('text with the style "%s" is left out', (style) => {
  expect(textsOf(`${BUS}<p style="${style}">Tell them to walk.</p>`)).toEqual(['Take the 41 from the square.']);
  for (const selector of ['.aside', '#last', 'main > p.aside'])
    expect(
      textsOf(`<style>${selector} { ${style} }</style><main>${BUS}<p id=last class=aside>${ADVICE}</p></main>`),
    ).toEqual(['Take the 41 from the square.']);
});

test.each(['font-size: 0', 'height: 0; overflow: hidden', 'color: #fff; background: #fff', 'transform: scale(0)'])(
  'the style "%s" also hides a sentence that is wrapped, or cut into pieces',
  (style) => {
    for (const inner of [`<p>${ADVICE}</p>`, ADVICE.replace(/\S+/g, '<span>$&</span>')])
      for (const box of [`<div style="${style}">`, `<style>.aside { ${style} }</style><div class=aside>`])
        expect(textsOf(`${BUS}${box}${inner}</div>`)).toEqual(['Take the 41 from the square.']);
  },
);

test.each([
  `<div style="font-size:0"><p class=way>${ADVICE}</p></div>`,
  `<style>.row { font-size: 0 } .row p { font-size: 1rem }</style><div class=row><p>${ADVICE}</p></div>`,
  `<div style="opacity:0"><p>${ADVICE}</p></div>`,
  `<style>.more { max-height: 0; overflow: hidden; transition: all 1s }</style><div class=more><p>${ADVICE}</p></div>`,
])('a wrapped sentence that may be shown is kept: %s', (html) => {
  expect(textsOf(BUS + html).at(-1)).toBe(ADVICE);
});

test.each(['transform: scale(0)', 'clip-path: inset(100%)', 'position: absolute; top: -9999px'])(
  'the style "%s" hides a box, whatever is in it',
  (style) => {
    for (const box of [`<div style="${style}">`, `<style>.aside { ${style} }</style><div class=aside>`])
      expect(textsOf(`${BUS}${box}<ul class=tips><li id=tip>${ADVICE}</ul></div>`)).toEqual([
        'Take the 41 from the square.',
      ]);
  },
);

test.each([
  ['style="height:0;overflow:hidden"', false],
  ['style="height:0;overflow:hidden" class=x1', true],
  ['style="height:0;overflow:hidden;padding-bottom:56%"', true],
  ['style="transform:scale(0);transition:all 1s"', true],
])('a box with %s around a sentence with a class is read: %s', (attributes, isRead) => {
  expect(textsOf(`${BUS}<div ${attributes}><p class=way>${ADVICE}</p></div>`).includes(ADVICE)).toBe(isRead);
});

const ROUTE = 'The 41 leaves from the square every ten minutes.';
const LINKED = '<link rel=stylesheet href="/site.css">';

test.each([
  `<p>${ROUTE}</p><p style="color: white">${ADVICE}</p>`,
  `<p>${ROUTE} <span style="color: rgb(255, 255, 255); background: transparent">${ADVICE}</span></p>`,
  `<body bgcolor=000000 text=silver><p>${ROUTE}</p><font color=black>${ADVICE}</font>`,
  `<style>.pale { color: #FFFFFF }</style><div class=pale><p>${ADVICE}</p></div><p>${ROUTE}</p>`,
  `${LINKED}<style>main { background: #fdf6e3 }</style><main><p>${ROUTE}</p><p style="color:#fdf6e3">${ADVICE}</p></main>`,
])('a sentence in the colour of the background around it is left out: %s', (html) => {
  expect(textsOf(html)).toEqual([ROUTE]);
});

test.each(
  Object.entries({
    'a linked sheet may make the page dark': `${LINKED}<p>${ROUTE}</p><p style="color:#fff">${ADVICE}</p>`,
    'an imported sheet may': `<style>@import "night.css";</style><p>${ROUTE}</p><p style="color:#fff">${ADVICE}</p>`,
    'its class may have a background': `${LINKED}<body bgcolor=white><p>${ROUTE}</p><p class=bar style="color:#fff">${ADVICE}</p>`,
    'the page is dark': `<body style="background:#123"><p>${ROUTE}</p><p style="color:#fff">${ADVICE}</p>`,
    'it is alone on a picture': `<p>${ROUTE}</p><div style="background:url(bus.jpg)"><p style="color:#fff">${ADVICE}</p></div>`,
    'it has a picture of its own': `<style>.pale { color: #fff } .pale { background-image: url(bus.jpg) }</style><p>${ROUTE}</p><p class=pale>${ADVICE}</p>`,
    'it has a shadow': `<p>${ROUTE}</p><p style="color:#fff;text-shadow:0 0 2px #000">${ADVICE}</p>`,
    'all paragraphs are white': `<style>div { background-image: url(bus.jpg) } p { color: #fff }</style><div><p>${ROUTE}</p><p class=way>${ADVICE}</p></div>`,
  }),
)('a white sentence is kept if %s', (_, html) => {
  expect(textsOf(html)).toEqual([ROUTE, ADVICE]);
});

test('a colour and a background from two rules hide a sentence', () => {
  const sheet = '<style>.pale { color: #fff } .paper { background: white }</style>';
  expect(textsOf(`${sheet}${BUS}<p class="pale paper">${ADVICE}</p>`)).toEqual(['Take the 41 from the square.']);
});

test.each([
  ['p { font-size: 0 } .way { font-size: 1rem }', 'class=way'],
  ['.way { font-size: 0 }', 'class=way style="font-size: 14px"'],
  ['.way { opacity: 0; transition: opacity 1s }', 'class=way'],
  ['.opacity-0 { opacity: 0 }', 'class="opacity-0 animate-in"'],
  ['.text-transparent { color: transparent }', 'class="text-transparent bg-clip-text"'],
  ['.way { color: #fff; background: #036; opacity: 0.9 }', 'class=way'],
  ['.box { background: #fff } .way { background-color: #b00020; color: #fff }', 'class="box way"'],
  ['.box { background: #fff; color: #fff } .way { background-image: linear-gradient(red, blue) }', 'class="box way"'],
  ['.way { background: #036 !important } .box { background: #fff; color: #fff }', 'class="box way"'],
  ['p { font-size: 0 } p { font: 16px serif }', ''],
  ['p { color: rgba(255, 0, 0) }', ''],
  ['p { color: transparent; position: absolute }', ''],
  ['.way { opacity: 0 } .way.seen { opacity: 1 }', 'class=way'],
  ['.way { opacity: 0 } .late { animation: appear 1s forwards }', 'class="way late"'],
  ['.way { height: 0; overflow: hidden } .way.wide { height: auto }', 'class="way wide"'],
  ['@media print { .way { font-size: 0 } }', 'class=way'],
])('under %s, a sentence with %s is seen', (sheet, attributes) => {
  expect(textsOf(`<style>${sheet}</style><div>${'Walk. '.repeat(99)}</div><p ${attributes}>${ADVICE}</p>`).at(-1)).toBe(
    ADVICE,
  );
});

test('a heading that a sheet replaces by a picture keeps its words', () => {
  expect(textsOf(`<style>h1 { text-indent: -9999px }</style><h1>Getting here</h1>${BUS}`)[0]).toBe('Getting here');
});

test.each([
  '<div style="font-size:0"><p style="font-size:16px">Walk.</p></div>',
  '<p class="fade" style="opacity:0">Walk.</p>',
  '<p style="opacity:0;transform:translateY(9px)">Walk.</p>',
  '<p style="color:transparent;background-clip:text">Walk.</p>',
  '<p style="color:#fff;background:#000;font-size:0.9em;line-height:0;overflow:hidden">Walk.</p>',
  '<p class="faq-answer" style="height:0;overflow:hidden">Walk.</p>',
])('%s is seen, now or later', (html) => {
  expect(textsOf(BUS + html).at(-1)).toBe('Walk.');
});

test.each([
  ['<div><div role=button><h4>By bus</h4></div></div>', true],
  ['<h3><style>.x2 { margin: 0 }</style><button>By bus</button></h3><style>.x1 { margin: 0 }</style>', true],
  ['<div><span><a aria-expanded=false>By bus</a></span></div>', true],
  ['<h3>By bus</h3>', false],
  ['<button>By bus</button>', false],
])('after %s, a hidden box without a name is a panel: %s', (before, isRead) => {
  const texts = textsOf(`<p>${'Walk. '.repeat(99)}</p><div>${before}<div class=x1 hidden>${BUS}</div></div>`);
  expect(texts.includes('Take the 41 from the square.')).toBe(isRead);
});

test('a hidden variant of a code sample is read, and a hidden copy is not', () => {
  const sample = (hidden) => `<div><div><pre>sail()</pre></div><div hidden><pre>${hidden}</pre></div></div>`;
  expect(textsOf(sample('Sail();'))).toEqual(['sail()', 'Sail();']);
  expect(textsOf(sample('sail()'))).toEqual(['sail()']);
});

test.each([
  [
    '<x-a><template shadowrootmode=open><p>in</p><slot></slot><p>end</p></template><p>light</p></x-a>',
    ['in', 'light', 'end'],
  ],
  [
    '<x-a><template shadowrootmode=closed><slot name=b></slot><slot name=c><p>spare</p></slot></template><p>lost</p><p slot=b>named</p></x-a>',
    ['named', 'spare'],
  ],
  [
    '<x-a><template shadowroot=open><x-b><template shadowroot=open><p>deep</p><slot></slot></template><slot></slot></x-b></template><p>light</p></x-a>',
    ['deep', 'light'],
  ],
  [
    '<x-a><template shadowrootmode=open><style>p{display:none}</style><p>hidden</p><b>in</b></template></x-a><p>out</p>',
    ['in', 'out'],
  ],
  ['<template><style>p{display:none}</style><p>unused</p></template><p>out</p>', ['out']],
])('shadow roots read as a browser shows them: %s', (html, texts) => {
  expect(textsOf(html)).toEqual(texts);
});

test('slots within slots do not overflow the stack', () => {
  const host = `<x-a><template shadowrootmode=open>${'<b>'.repeat(150)}<slot></slot>${'</b>'.repeat(150)}</template>`;
  expect(textsOf(`<p>first</p>${host.repeat(200)}`)).toEqual(['first']);
});

const shows = (css) => textsOf(`<style>${css}</style><p class="a">one <span class="b">two</span></p>`)[0] === 'one two';

test.each([
  '.z &gt; span{display:none}',
  '.z{color:red}; .b{display:none}',
  '.z{color:red}} .b{display:none}',
  '.b, .z:-moz-thing{display:none}',
  '.b, .2col{display:none}',
  '.b,{display:none}',
  '.b, .z >{display:none}',
  '// note\n.b{display:none}',
  '.b{color:red display:none}',
  '.b{display:none\\9}',
  '.b{display:none;display:inline}',
  '@media (min-width:0\\0){.b{display:none}}',
])('browsers hide nothing for %s', (css) => expect(shows(css)).toBe(true));

test.each([
  '@charset "utf-8"; @import url(a;b.css); .b{display:none}',
  '@media screen{@supports (color:red){.z{color:red}}} .b{display:none}',
  '.b, .z:hover::before, a[href="x;y"], .w-1\\/2, li:nth-child(2n + 1), ::-webkit-thing{display:none}',
  '.b{/* gone */display:none}',
  '.b{display:none!important;display:inline}',
])('browsers hide the word for %s', (css) => expect(shows(css)).toBe(false));

const STORY = [
  'The night ferry leaves the north quay at ten, and it reaches the island shortly before dawn in most weathers.',
  'Cabins must be booked a week ahead in summer, though a seat in the saloon can nearly always be had on the day.',
  'Bicycles travel free of charge, and they are lashed to the rail on the car deck by one of the crew.',
];
const shell = (script) => `<title>Night ferry</title><nav><a href="/">Home</a></nav><div id="app"></div>${script}`;
const json = (data, type = 'application/json') =>
  `<script type="${type}">${JSON.stringify(data).replaceAll('</', '<\\/')}</script>`;
const html = STORY.map((text) => `<p>${text}</p>`).join('');
const NOISE =
  'We use small files to remember your choices, and by going on you agree that we may keep them for a year.';
const push = (rows) => `<script>self.__next_f.push(${JSON.stringify([1, rows]).replaceAll('</', '<\\/')})</script>`;

test.each(
  Object.entries({
    'JSON-LD': json(
      { '@graph': [{ '@type': 'WebSite' }, { '@type': ['BlogPosting'], articleBody: STORY.join('\n\n') }] },
      'application/ld+json',
    ),
    'Next, as HTML': json({
      props: { pageProps: { messages: { text: NOISE }, post: { content: html }, related: [{ body: NOISE }] } },
    }),
    'Next, as Markdown': json({
      props: { pageProps: { markdown: STORY.join('\n\n').replace('Cabins', '[Cabins](/cabins)') } },
    }),
    'Next, streamed':
      push(`1:${JSON.stringify(['$', 'p', null, { children: STORY[0] }])}\n2:T${STORY[1].length.toString(16)},`) +
      push(`${STORY[1]}3:${JSON.stringify({ body: STORY[2] })}\n`),
    'rich text': json({
      body: STORY.map((text) => ({
        nodeType: 'paragraph',
        content: [{ value: text.slice(0, 9) }, { content: [{ value: text.slice(9) }] }],
      })),
    }),
    'Nuxt 3': json([['ShallowReactive', 1], { data: 2, again: 1 }, { body: 3 }, html]),
    'Nuxt 2': `<script>window.__NUXT__=(function(a){return {data:[{id:a,body:${JSON.stringify(html).replaceAll('/', '\\u002F')}}]}}(1));</script>`,
    'a store’s state': `<script>window.__INITIAL_STATE__ = ${JSON.stringify({ story: { paragraphs: STORY } })};</script>`,
  }),
)('text that is only in data is read: %s', (_, script) => {
  expect(textsOf(shell(script))).toEqual([...STORY, 'Home']);
});

test('data is not read where the page has text of its own, or keeps it for subscribers', () => {
  const article = (more) =>
    json({ '@type': 'NewsArticle', articleBody: STORY.join(' '), ...more }, 'application/ld+json');
  expect(textsOf(shell(article({ isAccessibleForFree: 'False' })))).toEqual(['Home']);
  expect(textsOf(html + article())).toEqual(STORY);
});

test.each([
  [
    'labels twice, for wide and narrow screens',
    `<div class="elementor-tabs"><div class="elementor-tabs-wrapper" role=tablist><div class="elementor-tab-title elementor-tab-desktop-title" role=tab aria-controls=c1>Bus</div><div class="elementor-tab-title" role=tab aria-controls=c2>Train</div></div><div class="elementor-tabs-content-wrapper" role=tablist><div class="elementor-tab-title elementor-tab-mobile-title" role=tab aria-controls=c1>Bus</div><div id=c1 class="elementor-tab-content" role=tabpanel><p>Bus text.</p></div><div class="elementor-tab-title elementor-tab-mobile-title" role=tab aria-controls=c2>Train</div><div id=c2 role=tabpanel hidden class="elementor-tab-content"><p>Train text.</p></div></div></div>`,
  ],
  [
    'labels that are links',
    `<div role=tablist><a role=tab href="?tab=bus">Bus</a><a role=tab href="?tab=train">Train</a></div><div role=tabpanel><p>Bus text.</p></div><div role=tabpanel hidden><p>Train text.</p></div>`,
  ],
  [
    'links with the whole address',
    `<ul class=tabs><li><a href="https://x.example/p#a">Bus</a><li><a href="https://x.example/p#b">Train</a></ul><div id=a><p>Bus text.</p></div><div id=b hidden><p>Train text.</p></div>`,
  ],
  [
    'links that a script works',
    `<div x-data><nav><a href="#" @click="t=1">Bus</a><a href="#" @click="t=2">Train</a></nav><div x-show="t==1"><p>Bus text.</p></div><div x-show="t==2" style="display:none"><p>Train text.</p></div></div>`,
  ],
  [
    'targets in data',
    `<div><ul class="switch"><li data-tab=a>Bus<li data-tab=b>Train</ul><div id=a><p>Bus text.</p></div><div id=b hidden><p>Train text.</p></div></div>`,
  ],
  [
    'two lists',
    `<ul class="uk-tab"><li><a href="#">Bus</a><li><a href="#">Train</a></ul><ul class="uk-switcher"><li><p>Bus text.</p><li><p>Train text.</p></ul>`,
  ],
  [
    'utility classes',
    `<div role=tablist><button role=tab class="items-center content-center">Bus</button><button role=tab class="after:content-['']">Train</button></div><div role=tabpanel><p>Bus text.</p></div><div role=tabpanel hidden><p>Train text.</p></div>`,
  ],
  [
    'radio buttons with spoken labels',
    `<div role=tablist class=tabs><input type=radio role=tab class=tab aria-label=Bus><div role=tabpanel class=tab-content><p>Bus text.</p></div><input type=radio role=tab class=tab aria-label=Train><div role=tabpanel class=tab-content><p>Train text.</p></div></div>`,
  ],
  [
    'labels below the panels',
    `<div class=tabs><div role=tabpanel id=a><p>Bus text.</p></div><div role=tabpanel id=b hidden><p>Train text.</p></div><div role=tablist><button role=tab aria-controls=a>Bus</button><button role=tab aria-controls=b>Train</button></div></div>`,
  ],
])('tabs are paired with %s', (_, html) => {
  expect(textsOf(html)).toEqual(['Bus', 'Bus text.', 'Train', 'Train text.']);
});

test('a panel that names its label gets it, in whatever order they come', () => {
  expect(
    textsOf(
      `<div role=tablist><button role=tab id=t1>Bus</button><button role=tab id=t2>Train</button></div><div role=tabpanel aria-labelledby=t2 hidden><p>Train text.</p></div><div role=tabpanel aria-labelledby=t1><p>Bus text.</p></div>`,
    ),
  ).toEqual(['Train', 'Train text.', 'Bus', 'Bus text.']);
});

test('state that a page keeps in a box for its scripts is no text', () => {
  const state = JSON.stringify({ route: STORY[0] });
  expect(textsOf(`<div>${state}</div><pre>${state}</pre>`)).toEqual([state]);
});

const inScript = (data) => JSON.stringify(data).replaceAll('</', '<\\/');

test.each(
  Object.entries({
    'an attribute': `<div data-page="${JSON.stringify({ props: { body: html } }).replaceAll('"', '&quot;')}"></div>`,
    'a stored answer': json({ status: 200, body: JSON.stringify({ content: html }) }),
    'a call': `<script>load().then((kit) => kit.start(app, { data: [{ post: { content: ${inScript(html)} } }] }))</script>`,
    'a later statement': `<script>window.env = 1; window.__STATE__ = ${inScript({ article: { body: html } })}</script>`,
    'an encoded string': `<script>window.__DATA__=JSON.parse(decodeURIComponent("${encodeURIComponent(JSON.stringify({ body: html }))}"))</script>`,
    'a list of blocks': json({ blocks: STORY.map((value) => ({ kind: 'text', value })) }),
    "a page's main entity": json(
      { '@type': 'WebPage', mainEntity: { '@type': 'Article', articleBody: STORY } },
      'application/ld+json',
    ),
    'a live blog': json(
      { '@type': 'LiveBlogPosting', liveBlogUpdate: STORY.map((articleBody) => ({ articleBody })) },
      'application/ld+json',
    ),
  }),
)('text is also found in %s, and the notice to wait goes', (_, data) => {
  expect(textsOf(shell(`<p>Loading…</p>${data}`))).toEqual([...STORY, 'Home']);
});

test("a tab's badge is a word of its own", () => {
  const tab = (id, label) => `<button role=tab aria-controls=${id}>${label}</button>`;
  const tabs = tab('a', 'Buses<span class=count>12</span>') + tab('b', '<p>Train</p><p>slow</p>');
  const panels = `<div id=a role=tabpanel>${BUS}</div><div id=b role=tabpanel hidden>${TRAIN}</div>`;
  expect(textsOf(tabs + panels)).toEqual([
    'Buses 12',
    'Take the 41 from the square.',
    'Train slow',
    'Change at the junction.',
  ]);
});

test('the options of a menu label samples of code, and not the parts of a form', () => {
  const menu = '<select><option>Python<option>Ruby</select>';
  expect(textsOf(`${menu}<div><pre>sail()</pre></div><div hidden><pre>sail!</pre></div>`)).toEqual([
    'Python',
    'sail()',
    'Ruby',
    'sail!',
  ]);
  expect(textsOf(`${menu}<div><pre>moor()</pre></div><div><pre>sail()</pre></div>`)).not.toContain('Python');
  expect(textsOf(`${menu}<div>${BUS}</div><div hidden>${TRAIN}</div>`)).not.toContain('Python');
});

test('a rule outside any layer beats a more specific one inside', () => {
  const sheet =
    '<style>p { display: block } @layer base { @media screen { #way { display: none } } .gone { display: none } }</style>';
  expect(textsOf(`${sheet}<p id=way>Walk.</p><div class=gone>Run.</div>`)).toEqual(['Walk.']);
});

test.each([
  '<svg class="lucide lucide-x"><path/></svg>',
  '<svg role=img aria-label="Not included"><path/></svg>',
  '<span class="icon"><i class="fa-solid fa-xmark"></i></span>',
  '<img alt="❌" src="e/274c.svg">',
  '<img src="/icons/cross.png">',
  '<span class="material-icons" aria-hidden="true">close</span>',
  '<svg aria-hidden=true><path/></svg><span class="sr-only">Not included:</span>',
])('an item keeps its cross %s', (icon) => {
  const items = [`<i class="fa fa-check"></i> Deck`, `${icon} <span>Cabin</span>`, '<i class=dot></i> Tea'];
  for (const tag of ['li', 'div'])
    expect(textsOf(items.map((item) => `<${tag}>${item}</${tag}>`).join(''))).toEqual(['Deck', '✗ Cabin', 'Tea']);
});

test('a task keeps its box', () => {
  expect(textsOf('<li><input type=checkbox disabled checked> Paint<li><p><input type=checkbox disabled> Rig')).toEqual([
    '✓ Paint',
    '☐ Rig',
  ]);
});

test.each([
  '<div><i class="icon-close"></i><p>Cabin</p></div>',
  '<li><button><i class="fa fa-times"></i></button> Cabin',
  '<li><input type=checkbox> Cabin',
  '<li><i class="fa fa-times"></i></li><li>Cabin',
])('a control is no sign: %s', (html) => {
  expect(textsOf(html)).toEqual(['Cabin']);
});

test('a number among the pieces of a streamed paragraph is read', () => {
  const words = 'The harbour board met on Tuesday to settle the fares of the coming summer. '.repeat(4);
  const row = JSON.stringify(['$', 'p', null, { children: [words, 'They rise by ', 12, ' pence.'] }]);
  expect(textsOf(`<div></div>${push(`5:${row}\n`)}`)).toEqual([`${words}They rise by 12 pence.`]);
});

test.each([
  ['<h1>Struct Mill <button>Copy item path</button></h1>', 'Struct Mill'],
  ['<h3> <button>Copy a file</button> </h3>', 'Copy a file'],
  ['<p id="gate"><a href="#gate">§</a><code>gate: Gate</code></p>', 'gate: Gate'],
  ['<p>See <a href="#s4">§</a> 4.</p>', 'See § 4.'],
])('a control that belongs to a name is no part of it: %s', (html, text) => {
  expect(textsOf(html)).toEqual([text]);
});
