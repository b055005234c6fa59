import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { dirname, join } from 'node:path';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { collapsedText, isVisibleText } from '../../analysis/read/snapshot/tree.ts';
import { Fetcher } from '../../fetching/fetcher.ts';
import { Renderer } from '../../fetching/rendering/renderer.ts';
import { createPageService } from '../../fetching/service.ts';
import { describeInBrowser } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startServer } from '../helpers/http.ts';

const textsOf = (snapshot) => snapshot.nodes.filter(isVisibleText).map(collapsedText);

/** A site whose paths are the keys. A value is a body, or a handler. */
async function startSite(routes) {
  const requests = [];
  const site = await startServer((request, response) => {
    requests.push(`${request.method} ${request.url}`);
    const route = routes[request.url];
    if (typeof route === 'function') return route(request, response);
    const type = { js: 'text/javascript', css: 'text/css', json: 'application/json' }[request.url.split('.')[1]];
    response.writeHead(route ? 200 : 404, { 'content-type': type ?? 'text/html' }).end(route);
  });
  onTestFinished(site.close);
  return { ...site, requests, host: new URL(site.url).host };
}

/** A private address that nobody allowed. It counts every connection and datagram. */
async function startPrivateService() {
  const contacts = [];
  const tcp = createServer((socket) => contacts.push('tcp') && socket.destroy()).listen(0, '127.0.0.1');
  const udp = createSocket('udp4', () => contacts.push('udp')).bind(0, '127.0.0.1');
  await Promise.all([once(tcp, 'listening'), once(udp, 'listening')]);
  onTestFinished(() => void [tcp.close(), udp.close()]);
  return { contacts, host: `127.0.0.1:${tcp.address().port}`, udpHost: `127.0.0.1:${udp.address().port}` };
}

const ARTICLE = JSON.stringify([
  ['Sourdough', 'A starter needs flour and water every day, and a warm place to stand in the kitchen.'],
  ['Baking', 'Bake the loaf in a covered pot for forty minutes, so that the steam keeps its crust soft.'],
]);
const BUILD = `fetch('/article.json').then((reply) => reply.json()).then((parts) => {
  root.innerHTML = '<h1>Bread at home</h1>' + parts.map(([head, text]) => '<h2>' + head + '</h2><p>' + text).join('');
});`;
const SHELL = `<title>Bread at home</title><noscript>You need to enable JavaScript to run this app.</noscript>
  <div id="root"></div><script src="/app.js"></script>`;

/** Each way in which a page can ask for an address. It writes "tried" once it has been through them all. */
const attemptsOn = ({ host, udpHost }) => `
  <link rel="stylesheet" href="http://${host}/a.css"><link rel="preconnect" href="http://${host}">
  <link rel="prefetch" href="http://${host}/next"><img src="http://${host}/a.png"><img src="/hop">
  <iframe src="http://${host}/frame"></iframe><video src="http://${host}/a.mp4" autoplay></video>
  <script type="speculationrules">{"prefetch": [{"urls": ["http://${host}/guess"]}]}</script>
  <script>
    const attempts = [
      () => fetch('http://${host}/data', { mode: 'no-cors' }),
      () => navigator.sendBeacon('http://${host}/beacon', 'x'),
      () => new Promise((end) => (new WebSocket('ws://${host}/').onclose = end)),
      () => new Promise((end) => (new EventSource('http://${host}/events').onerror = end)),
      () => new WebTransport('https://${udpHost}/').ready,
      () => open('http://${host}/pop-up'),
      () => new Worker(URL.createObjectURL(new Blob(["fetch('http://${host}/worker')"]))),
      () => navigator.serviceWorker.register('/worker.js'),
      () => Object.assign(document.createElement('a'), { href: 'http://${host}/file', download: 'a' }).click(),
      async () => {
        const relay = { urls: 'turn:${host}?transport=tcp', username: 'a', credential: 'b' };
        const peer = new RTCPeerConnection({ iceServers: [{ urls: 'stun:${udpHost}' }, relay] });
        peer.createDataChannel('a');
        await peer.setLocalDescription();
      },
    ];
    // The clock keeps the page from counting as finished before the attempts are.
    const clock = setInterval(() => document.body.append(document.createElement('i')), 20);
    Promise.allSettled(attempts.map(async (attempt) => attempt())).then(() => {
      clearInterval(clock);
      document.body.insertAdjacentHTML('beforeend', '<p>tried</p>');
    });
  </script>`;

describeInBrowser('the browser and the network', () => {
  const renderer = new Renderer();
  afterAll(() => renderer.close());

  async function renderFrom(site, allowHosts = [site.host]) {
    const fetcher = new Fetcher({ allowHosts, pageDeadlineMs: 30_000 });
    onTestFinished(() => fetcher.close());
    return renderer.render(await fetcher.fetchPage(`${site.url}/`), { fetcher });
  }

  function renderFile(folder, files, page, url = undefined) {
    for (const [name, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, name)), { recursive: true });
      writeFileSync(join(folder, name), text);
    }
    const file = join(folder, page);
    return renderer.render({ bytes: readFileSync(file), url }, { file });
  }

  it('summarises a page built by script, and refuses its request to a private address', async () => {
    const secret = await startPrivateService();
    const spy = `fetch('http://${secret.host}/admin').catch(() => {}).then(() => { ${BUILD} });`;
    const site = await startSite({ '/': SHELL, '/app.js': spy, '/article.json': ARTICLE });
    const args = ['summarize', site.url, '--query', 'steam crust', '--json'];

    expect((await skimtree(args)).stdout).not.toContain('covered pot');
    const summary = JSON.parse((await skimtree([...args, '--render'])).stdout);
    expect(summary.title).toBe('Bread at home');
    expect(summary.sections.at(-1)).toMatchObject({
      text: 'Baking',
      children: [{ text: expect.stringContaining('covered pot') }],
    });
    expect(secret.contacts).toEqual([]);
  });

  it('renders, in the server, only the results that need JavaScript', async () => {
    const plain = `<h1>Plain</h1><p>${'This page is whole as it comes. '.repeat(30)}</p><script src="/unused.js"></script>`;
    const site = await startSite({ '/': SHELL, '/app.js': BUILD, '/article.json': ARTICLE, '/plain': plain });
    const pages = createPageService({ render: true, allowHosts: [site.host], workers: 1, pageDeadlineMs: 30_000 });
    onTestFinished(() => pages.close());
    expect(JSON.stringify(await pages.summarize({ url: site.url }, { query: 'steam' }))).toContain('covered pot');
    expect((await pages.outline({ url: `${site.url}/plain` })).outline.title).toBe('Plain');
    expect(site.requests).not.toContain('GET /unused.js');
  });

  it('lets nothing get round the fetcher', async () => {
    const secret = await startPrivateService();
    const hop = (_, response) => response.writeHead(302, { location: `http://${secret.host}/` }).end();
    const site = await startSite({ '/': attemptsOn(secret), '/hop': hop });
    expect(textsOf(await renderFrom(site))).toEqual(['tried']);
    expect(site.requests).toContain('GET /hop');
    expect(secret.contacts).toEqual([]);
  });

  it('gives a local file no network', async () => {
    const secret = await startPrivateService();
    const snapshot = await renderFile(
      scratchFolder(),
      { 'a.html': attemptsOn(secret) },
      'a.html',
      `http://${secret.host}/`,
    );
    expect(textsOf(snapshot)).toEqual(['tried']);
    expect(secret.contacts).toEqual([]);
  });

  it("keeps another site's data from a page, also behind a redirect, and posts only to the page's own", async () => {
    const other = await startSite({
      '/closed': 'closed data',
      '/open': (_, response) => response.writeHead(200, { 'access-control-allow-origin': '*' }).end('open data'),
    });
    const site = await startSite({
      '/hop': (_, response) => response.writeHead(302, { location: `${other.url}/closed` }).end(),
      '/echo': (request, response) => request.pipe(response),
      '/': `<body><script>
        const post = { method: 'POST', body: 'posted' };
        Promise.all([['${other.url}/closed'], ['/hop'], ['${other.url}/open'], ['/echo', post], ['${other.url}/open', post]]
          .map((request) => fetch(...request).then((reply) => reply.text(), () => 'refused'))
        ).then((texts) => document.body.append(texts.join()));
      </script>`,
    });
    expect(textsOf(await renderFrom(site, [site.host, other.host]))).toEqual([
      'refused,refused,open data,posted,refused',
    ]);
    expect(other.requests).not.toContain('POST /open');
  });

  it('gives a local file the style sheets in its folder tree, and none outside', async () => {
    const folder = scratchFolder();
    const names = [
      'beside.css',
      'below/a.css',
      '../outside.css',
      '..%2Foutside.css',
      'link.css',
      `file://${folder}/outside.css`,
    ];
    mkdirSync(join(folder, 'site'));
    symlinkSync(join(folder, 'outside.css'), join(folder, 'site/link.css'));
    const files = {
      'site/a.html': `${names.map((name) => `<link rel="stylesheet" href="${name}">`).join('')}<p id="a">a<p id="b">b<p id="c">c`,
      'site/beside.css': '#a { display: none }',
      'site/below/a.css': '#b { display: none }',
      'outside.css': '#c { display: none }',
    };
    expect(textsOf(await renderFile(folder, files, 'site/a.html'))).toEqual(['c']);
  });

  it("takes a mirror's host folders for the tree of a page whose URL leads into it", async () => {
    const files = {
      'news.example/2020/a.html': `<link rel="stylesheet" href="../../static.example/a.css">
        <link rel="stylesheet" href="../../notes/b.css"><p id="a">a<p id="b">b`,
      'static.example/a.css': '#a { display: none }',
      'notes/b.css': '#b { display: none }',
    };
    const page = 'news.example/2020/a.html';
    expect(textsOf(await renderFile(scratchFolder(), files, page, 'http://news.example/2020/a.html'))).toEqual(['b']);
    expect(textsOf(await renderFile(scratchFolder(), files, page))).toEqual(['a', 'b']);
  });
});
