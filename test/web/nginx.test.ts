import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { describeInBrowser, describeNeeding, openPage } from '../helpers/browser.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { heldPage, serve } from '../helpers/server.ts';
import { closedPort } from '../providers/asking.ts';
import { longArticle } from './pages.ts';

// Debian leaves /usr/sbin out of a user's path.
const nginx = ['nginx', '/usr/sbin/nginx'].find((name) => spawnSync(name, ['-v']).status === 0);
const PASSWORD = 'blåbær 潮';

/** The server behind the block of docs/deploying.md, in which only the addresses and the certificate are changed. */
async function serveBehindNginx(pages) {
  const folder = scratchFolder();
  const { port } = new URL(await closedPort());
  const url = `https://localhost:${port}`;
  const server = await serve(pages, { publicUrl: url, trustProxy: ['loopback'], password: PASSWORD });
  const certify = 'req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout key.pem -out fullchain.pem';
  execFileSync('openssl', certify.split(' '), { cwd: folder, stdio: 'ignore' });
  const block = /```nginx\n([^`]*)```/
    .exec(readFileSync(packagePath('docs/deploying.md'), 'utf8'))[1]
    .replace('listen 443', `listen 127.0.0.1:${port}`)
    .replaceAll('/etc/ssl/search.example.org', folder)
    .replace('http://127.0.0.1:7546', server.url);
  const scratch = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map((kind) => `${kind}_temp_path ${kind};`);
  writeFileSync(
    join(folder, 'nginx.conf'),
    `daemon off; master_process off; pid nginx.pid; events {} http { ${scratch.join(' ')} ${block} }`,
  );
  const child = spawn(nginx, ['-p', folder, '-c', 'nginx.conf', '-e', 'stderr'], { stdio: 'inherit' });
  const closed = once(child, 'close');
  onTestFinished(() => child.kill() && closed);
  await expect.poll(() => existsSync(join(folder, 'nginx.pid')), { timeout: 20_000 }).toBe(true);
  return { ...server, url };
}

async function signedInAt(address) {
  const page = await openPage({ ignoreHTTPSErrors: true });
  await page.goto(address);
  await page.getByLabel('Password').fill(PASSWORD);
  await page.keyboard.press('Enter');
  await page.locator('.result').first().waitFor();
  return page;
}

describeNeeding(nginx, 'Install nginx with "apt install nginx".', 'behind the documented nginx block', () => {
  describeInBrowser('with TLS', () => {
    test('a person signs in, sees summaries while a site still hangs, and signs out', async () => {
      const { url } = await serveBehindNginx([heldPage(''), {}]);
      const page = await signedInAt(`${url}/search?q=tide+mill`);
      await page.locator('[slot=s2] .summary').waitFor();
      expect(await page.locator('[slot=s1]').count()).toBe(0);
      expect(await page.context().cookies()).toMatchObject([{ secure: true, httpOnly: true }]);
      await page.getByLabel('Preferences').click();
      await page.getByRole('button', { name: 'Sign out' }).click();
      await page.getByLabel('Password').waitFor();
      expect((await page.goto(`${url}/search?q=tide+mill`)).status()).toBe(401);
      expect(page.problems).toEqual([]);
    });

    test('a long query in Chinese passes through every redirect', async () => {
      const { url, web } = await serveBehindNginx([{}]);
      const query = '潮'.repeat(1500);
      const page = await signedInAt(`${url}/search?q=${query}`);
      await page.getByLabel('Preferences').click();
      await page.getByLabel('Dark').check();
      await page.getByRole('button', { name: 'Save' }).click();
      await page.locator('[data-theme=dark] .result').waitFor();
      expect(web.searches.map(({ q }) => q)).toEqual([query, query]);
    });

    test('the editor saves a page of 3 MB, and no other request may be that large', async () => {
      const html = longArticle({ extra: `<!-- ${'filler '.repeat(430_000)} -->` });
      const { url, data } = await serveBehindNginx([{ html }]);
      const { researcher } = JSON.parse((await skimtree(['study', 'list', '--json', '--data', data])).stdout);
      const page = await signedInAt(`${url}/search?q=tide+mill`);
      await page.getByLabel('Options for this result').click();
      await page.click('text=Inspect how it was read');
      await page.click('text=Correct the outline');
      await page.fill('#secret', new URL(researcher).searchParams.get('secret'));
      await page.keyboard.press('Enter');
      await page.waitForSelector('[role=listbox]:focus');
      const saving = page.waitForResponse((response) => response.request().method() === 'POST');
      await page.keyboard.press('s');
      expect((await saving).status()).toBe(200);
      expect((await page.request.post(`${url}/search`, { form: { q: 'x'.repeat(100_000) } })).status()).toBe(413);
    });
  });
});
