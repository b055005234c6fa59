import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { availableParallelism, cpus } from 'node:os';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { formatTables } from '../presentation/table.ts';
import type { Row } from './measure.ts';

const SUITES = readdirSync(new URL('suites', import.meta.url))
  .filter((file) => file.endsWith('.js'))
  .map((file) => file.slice(0, -'.js'.length));

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { suite: { type: 'string', multiple: true }, 'rows-only': { type: 'boolean' } },
});
const [folder] = positionals;
const chosen = values.suite ?? (folder ? ['pages'] : SUITES);

if (chosen.some((suite) => !SUITES.includes(suite)) || (folder && !existsSync(folder))) {
  console.error(`Usage: npm run bench -- [FOLDER of pages] [--suite ${SUITES.join('|')}]...`);
  process.exit(2);
}

if (values['rows-only']) {
  const { run } = (await import(`./suites/${chosen[0]}.js`)) as { run: (folder?: string) => Promise<Row[]> };
  console.log(JSON.stringify(await run(folder)));
} else {
  console.log(`Node ${process.version}, ${availableParallelism()} cores, ${cpus()[0].model}\n`);
  for (const suite of chosen) console.log(tableOf(suite));
}

/** Each suite gets a process of its own, so that none inherits another's heap or compiled code. */
function tableOf(suite: string): string {
  const args = [fileURLToPath(import.meta.url), ...positionals, '--suite', suite, '--rows-only'];
  const output = execFileSync(process.execPath, args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
  const rows = JSON.parse(output.trimEnd().split('\n').at(-1)!) as Row[];
  const cells = rows.map(({ work, result, peer = '', ratio = '' }) => [work, result, peer, ratio]);
  return formatTables([{ title: suite, columns: ['Work', 'Result', 'Peer', 'Ratio'], rows: cells }], 'markdown');
}
