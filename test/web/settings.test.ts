import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { loadSettings, parseSettings } from '../../settings/load.ts';
import { settingsSchema } from '../../settings/schema.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

function fileWith(content) {
  const path = join(scratchFolder(), 'settings.yaml');
  writeFileSync(path, content);
  return path;
}

test('a flag wins over the environment, and the environment over the file', async () => {
  const file = fileWith('port: 1\nlisten: 127.0.0.2\nrateLimit: 3');
  const env = { SKIMTREE_SETTINGS: file, SKIMTREE_PORT: '2', SKIMTREE_LISTEN: '127.0.0.3' };
  const settings = await loadSettings([{ name: 'port', value: '4', place: '--port' }], undefined, env);
  expect(settings).toMatchObject({ port: 4, listen: '127.0.0.3', rateLimit: 3, studyOnly: false });
});

test('text becomes lists, numbers and switches', async () => {
  const env = {
    SKIMTREE_ALLOW_HOSTS: 'a.test, b.test',
    SKIMTREE_STUDY_ONLY: 'Yes',
    SKIMTREE_PASSWORD: '007',
    SKIMTREE_PORT: '',
  };
  expect(await loadSettings([], undefined, env)).toMatchObject({
    allowHosts: ['a.test', 'b.test'],
    studyOnly: true,
    password: '007',
    port: 7546,
  });
});

test.each([
  ['as documented', 'allowHosts: [a.test]\npassword: 007\n'],
  ['with the names of flags', 'allow-host: a.test\nPassword: "007"\nlisten:\n'],
  ['from Windows', Buffer.from('\ufeffALLOW_HOSTS:\r\n  - a.test\r\n\r\npassword: 007\r\n', 'utf16le')],
  ['copied from a web page', '```yaml\nallowHosts:\n\u00a0\u00a0-\u00a0a.test\npassword:\u00a0007\n```\n'],
  ['as JSON', '{"allowHosts": ["a.test"], "password": "007"}'],
])('a file %s is read', async (_, content) => {
  expect(await loadSettings([], fileWith(content), {})).toEqual(
    parseSettings({ allowHosts: ['a.test'], password: '007' }),
  );
});

test.each([
  ['port: 80\npasword: x', /line 2: there is no setting "pasword"/],
  ['\n\nport: eighty', /line 3: port: give a number/],
  ['port: 70000', /port: give at most 65535/],
  ['port: 1\nport: 2', /line 2: .*Map keys must be unique/],
  ['port = 80', /one setting a line/],
  ['password:\nport: 1', /line 1: the password is empty/],
  ['password: #hush', /line 1: .*quotes/],
  ['password: *hush', /line 1: .*quotes/],
  ['password: !hush', /line 1: .*quotes/],
  ['publicUrl: https://example.org/search', /no path/],
  ['trustProxy: true', /trustProxy: give an IP address/],
])('the fault in %j is named', async (content, message) => {
  await expect(loadSettings([], fileWith(content), {})).rejects.toThrow(message);
});

test('a message never repeats a value, which may be a key', async () => {
  for (const content of ['secret: hush', 'braveKey: "hush', 'braveKey: [hush]', 'password: *hush']) {
    const error = await loadSettings([], fileWith(content), {}).catch((caught) => caught);
    expect(error.message).toContain('line 1');
    expect(error.message).not.toContain('hush');
  }
});

test('a misspelt variable is pointed out', async () => {
  const log = vi.spyOn(console, 'error').mockImplementation(() => {});
  await loadSettings([], undefined, { SKIMTREE_PASWORD: 'hush' });
  expect(log.mock.calls).toEqual([['skimtree: SKIMTREE_PASWORD is not a setting, and is ignored.']]);
  log.mockRestore();
});

test('the command line names the flag or the file at fault', async () => {
  const provider = ['--provider', 'searxng=http://127.0.0.1:9'];
  expect(await skimtree(['serve', ...provider, '--port', 'x'])).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('--port: give a number'),
  });
  expect((await skimtree(['serve', ...provider, '--set', 'password'])).stderr).toContain('NAME=VALUE');
  expect((await skimtree(['serve', ...provider, '--settings', 'none.yaml'])).stderr).toContain('no file none.yaml');
});

test('the docs list every setting, and no other', () => {
  const docs = readFileSync(packagePath('docs/settings.md'), 'utf8');
  const listed = [...docs.matchAll(/^\| `([a-z]\w*)`/gm)].map(([, name]) => name);
  expect(listed.toSorted()).toEqual(Object.keys(settingsSchema.shape).toSorted());
});
