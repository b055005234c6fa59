import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, onTestFinished, test } from 'vitest';
import { extract, outline } from '../../analysis/index.ts';
import { describeInBrowser, openPage } from '../helpers/browser.ts';

const PAGE = `<title>Café</title><link rel=stylesheet href=/site.css><h1>The ferry's café</h1>
  <p>The café serves tea for \x803 all the way across the sound<span class=gone> never</span>, as <a href=menu>its menu</a> says.
  <p><x-note><template shadowrootmode=open>It shuts half an hour before the boat reaches the island.</template></x-note>
  <p id=late></p><script>late.textContent = 'On Sundays there is soup and fresh bread as well.'</script>
  <iframe srcdoc="<p>An advert in a frame."></iframe>`;

describeInBrowser('a page that Chromium saved', () => {
  test('is read as it was shown, with its encoding, styles, shadow roots and links', async () => {
    const site = createServer(({ url }, response) => {
      const isSheet = url === '/site.css';
      response.setHeader('content-type', isSheet ? 'text/css' : 'text/html; charset=windows-1252');
      response.end(isSheet ? '.gone{display:none}' : Buffer.from(PAGE, 'latin1'));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void site.close().closeAllConnections());
    await once(site, 'listening');
    const origin = `http://127.0.0.1:${site.address().port}`;
    const page = await openPage();
    await page.goto(`${origin}/ferry/cafe`);
    const { data } = await (await page.context().newCDPSession(page)).send('Page.captureSnapshot');

    expect(await outline(Buffer.from(data))).toMatchObject({
      title: "The ferry's café",
      sections: [
        {
          text: 'The café serves tea for €3 all the way across the sound, as its menu says.',
          links: [{ href: `${origin}/ferry/menu` }],
        },
        { text: 'It shuts half an hour before the boat reaches the island.' },
        { text: 'On Sundays there is soup and fresh bread as well.' },
      ],
    });
  });
});

test('an archive with no page in it says so', async () => {
  const archive =
    'Content-Type: multipart/related; boundary=x\r\n\r\n--x\r\nContent-Type: image/png\r\n\r\nabc\r\n--x--\r\n';
  await expect(extract(Buffer.from(archive))).rejects.toThrow('has no page in it');
});
