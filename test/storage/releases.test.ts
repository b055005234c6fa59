import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { packagePath } from '../../files/package-path.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

// Each folder was written by the release that it is named for, and is never made again: a collection, two launched
// studies with two scripted participants each, their exports and bundles, labels, and models trained on them.
const RELEASES = packagePath('test/fixtures/releases');
const DIET = 'The diet of an otter is mostly urchins, crabs and clams.';

function open(release) {
  const cwd = scratchFolder();
  cpSync(join(RELEASES, release), cwd, { recursive: true });
  for (const file of readdirSync(cwd, { recursive: true }).filter((name) => name.endsWith('.gz'))) {
    const path = join(cwd, file);
    writeFileSync(path, gunzipSync(readFileSync(path)));
    renameSync(path, path.slice(0, -'.gz'.length));
  }
  async function run(command) {
    const { code, stdout, stderr } = await skimtree(command.split(' '), { cwd });
    expect(code, stderr).toBe(0);
    return stdout;
  }
  return { run, records: (file) => readFileSync(join(cwd, file), 'utf8').trim().split('\n').map(JSON.parse) };
}

describe.each(readdirSync(RELEASES))('what release %s stored', (release) => {
  test('a collection is searched and summarised', async () => {
    const results = await open(release).run('search otter diet --collection coast --data data');
    expect(results.match(/^\d\. Coast notes/gm)).toHaveLength(6);
    expect(results.split(`│   ${DIET}`)).toHaveLength(7);
  });

  test.each(['judgment', 'search'])('a %s study exports all that it did, and has its report', async (name) => {
    const { run, records } = open(release);
    await run(`study export ${name} --format jsonl --out today.jsonl --pilot --data data`);
    expect(records('today.jsonl')).toMatchObject(records(`${name}.jsonl`));
    expect(await run(`study report ${name} --pilot --data data`)).toContain('Participants: 2 completed');
  });

  test('a judgment study goes on', async () => {
    const { run } = open(release);
    expect(await run('study pilot judgment --participants 2 --data data')).toMatch(
      /^2 scripted participants completed/,
    );
  });

  test('bundles are imported, and a search study says that it is paused', async () => {
    const { run } = open(release);
    await run('study import judgment.bundle --data other');
    await run('study launch judgment --data other');
    expect(await run('study import search.bundle --data other')).toMatch(/paused.*study resume search/);
  });

  test('models and labels are used', async () => {
    const { run } = open(release);
    expect(await run('outline pages/cove.html --model structure.json')).toContain(`▾ Otters\n  ${DIET}`);
    expect(await run('summarize pages/cove.html --query otter --words 30 --model summary.json')).toContain(DIET);
    await run('train structure gold.jsonl --out again.json');
  });
});
