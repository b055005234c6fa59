import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { startSkimtree } from '../../server/start.ts';
import { parseSettings } from '../../settings/load.ts';
import { parseStudy } from '../../study/definition/parse.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';
import { startProviderAndSites } from '../helpers/providers.ts';

const example = (name) => packagePath('examples', `${name}.yaml`);

function studyCommand(data) {
  return async (...args) => {
    const { code, stdout, stderr } = await skimtree(['study', ...args, '--data', data]);
    expect(code, stderr).toBe(0);
    return stdout;
  };
}

it('a mistyped data folder is named, and not made', async () => {
  const data = join(scratchFolder(), 'typo');
  expect((await skimtree(['study', 'report', 'first', '--data', data])).stderr).toContain(`no study in ${data}`);
  expect(existsSync(data)).toBe(false);
});

it('every recipe in the docs is a valid study file', () => {
  const [, recipes] = readFileSync(packagePath('docs/studies.md'), 'utf8').split(/^## /m);
  const [start, ...blocks] = [...recipes.matchAll(/```yaml\n(.*?)```/gs)].map(([, block]) => block);
  const kinds = blocks.map((block) => parseStudy(start + block, 'studies.md').definition.kind);
  expect(new Set(kinds)).toEqual(new Set(['judgment', 'assessment', 'preference', 'search']));
});

describe('the examples', { timeout: 180_000 }, () => {
  it.skipIf(!findNpmManual()).each(['judgment', 'search', 'assessment', 'preference', 'between'])(
    '%s goes from an empty folder to a report and a link',
    async (name) => {
      const data = scratchFolder();
      const study = studyCommand(data);
      await study('create', example(name));
      await study('pilot', name, '--participants', '2');
      expect(JSON.parse(await study('report', name, '--json', '--pilot')).participants).toMatchObject({
        analysed: 2,
        scripted: 2,
      });
      await study('export', name, '--format', 'csv', '--pilot', '--out', join(data, 'out'));
      expect(readFileSync(join(data, 'out/trials.csv'), 'utf8')).toContain('pilot002');

      const server = await startSkimtree(
        parseSettings({ data, port: 0, providers: [], studyOnly: true, password: 'for searchers' }),
      );
      onTestFinished(server.close);
      const [, link] = /Participants +(\S+)/.exec(await study('launch', name, '--public-url', server.url));
      expect(await (await fetch(link)).text()).toContain('I agree to take part');
      for (const path of ['/', '/search?q=npm', '/collections/npm/commands/npm.html'])
        expect((await fetch(server.url + path)).status).toBe(404);
    },
  );

  it('paper asks the provider that is named for its twenty queries, and waits for outlines', async () => {
    const web = await startProviderAndSites([{}, { handler: (_, response) => response.writeHead(404).end() }]);
    onTestFinished(web.close);
    const study = studyCommand(scratchFolder());
    const printed = await study('create', example('paper'), ...web.args);
    expect(new Set(web.searches.map(({ q }) => q)).size).toBe(20);
    expect(printed).toMatch(/120 steps.*unstructured1 +20.*failed.*page-2.*"structured2" lacks 20 summaries/s);
    expect(await study('pilot', 'paper', '--participants', '2')).toMatch(/^2 scripted participants completed/);
  });
});
