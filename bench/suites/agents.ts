import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { countTokens as countCl100k } from 'gpt-tokenizer/encoding/cl100k_base';
import { countTokens as countO200k } from 'gpt-tokenizer/encoding/o200k_base';
import { mean, seededRandom, shuffled } from '../../analysis/numbers.ts';
import { findNpmManual } from '../../search/collections/sample.ts';
import { openSkimtree, type Skimtree } from '../../search/index.ts';
import { quantile } from '../../study/statistics/descriptive.ts';
import { PROGRAM, type Row, scratchFolder, usageOf } from '../measure.ts';

const BUDGETS = [100, 250, 500, 1000, 2000, 4000];
const SEARCHES = 200;
const STARTS = 7;
const collection = 'bench';

const ms = (times: number[], share = 0.5): string => `${quantile(times, share).toFixed(1)} ms`;
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const plain = { disallowedSpecial: new Set<string>() };

/** Wanders as an agent might: it reads a result, and its next query is some words of that page. */
async function replyRows(skimtree: Skimtree): Promise<Row[]> {
  const random = seededRandom(1);
  const pick = <T>(items: T[]): T => shuffled(items, random)[0];
  const used: { share: number; wasCut: boolean }[] = [];
  const readTimes: number[] = [];
  const queries = ['the', 'a 1'];
  function count(reply: string, budget: number): void {
    const tokens = Math.max(countO200k(reply, plain), countCl100k(reply, plain));
    used.push({ share: tokens / budget, wasCut: reply.includes('\nMore follows.') });
  }
  for (let turn = 0; turn < SEARCHES; turn++) {
    const [query, max_tokens] = [pick(queries), pick(BUDGETS)];
    const results = await skimtree.search({ query, collection, max_tokens });
    count(results, max_tokens);
    const url = pick([...results.matchAll(/^## .*\]\(([^\s#]+).*\)/gm)])?.[1];
    if (!url) continue;
    count(await skimtree.read({ url, query, max_tokens }), max_tokens);
    const start = performance.now();
    const page = await skimtree.read({ url, max_tokens });
    readTimes.push(performance.now() - start);
    count(page, max_tokens);
    const phrase = pick([...page.matchAll(/\p{L}{4,12} \p{L}{4,12}|\P{ASCII}{4}/gu)])?.[0];
    if (phrase) queries.push(phrase);
  }
  return [
    {
      work: `Replies within their budget by both of OpenAI's tokenizers, of ${used.length}`,
      result: percent(mean(used.map(({ share }) => Number(share <= 1)))),
    },
    {
      work: 'The share of its budget that a page takes when it has to be cut',
      result: percent(mean(used.filter(({ wasCut }) => wasCut).map(({ share }) => share))),
    },
    { work: '`read` of a cached page', result: `${ms(readTimes)}, and ${ms(readTimes, 0.95)} at p95` },
  ];
}

async function firstCallRow(data: string): Promise<Row> {
  const times: number[] = [];
  for (let round = 0; round < STARTS; round++) {
    const args = [PROGRAM, 'mcp', '--data', data, '--provider', `collection=${collection}`];
    const client = new Client({ name: 'bench', version: '1' });
    const start = performance.now();
    await client.connect(new StdioClientTransport({ command: process.execPath, args }));
    const { isError } = await client.callTool({ name: 'search', arguments: { query: 'default settings', collection } });
    times.push(performance.now() - start);
    await client.close();
    if (isError) throw new Error('The first call failed.');
  }
  const peer = `skimtree --version, ${ms([1000 * usageOf(['--version']).seconds])}`;
  return { work: '`skimtree mcp`, from its start to its first answer', result: ms(times), peer };
}

export async function run(folder: string = findNpmManual()!): Promise<Row[]> {
  const data = scratchFolder();
  usageOf(['index', folder, '--collection', collection, '--data', data]);
  const skimtree = openSkimtree({ data, providers: [`collection=${collection}`] });
  try {
    return [...(await replyRows(skimtree)), await firstCallRow(data)];
  } finally {
    await skimtree.close();
  }
}
