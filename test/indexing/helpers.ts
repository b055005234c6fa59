import { onTestFinished } from 'vitest';
import { Collections } from '../../search/collections/collections.ts';
import { scratchFolder, skimtree } from '../helpers/cli.ts';

/** The command `index` for one collection, `c`, and ways to see what it holds. */
export function freshCollection(data = scratchFolder()) {
  const collections = new Collections({ data });
  onTestFinished(() => collections.close());
  const args = ['index', '--collection', 'c', '--workers', '1', '--json', '--data', data];
  return {
    data,
    args,
    collections,
    async index(...more) {
      const { code, stdout, stderr } = await skimtree([...args, ...more]);
      return { code, stderr, ...JSON.parse(stdout || '{}') };
    },
    /** Each page's bytes as text, by its path. */
    async pages() {
      const pages = {};
      for await (const { path, source } of collections.pages('c')) pages[path] = String(Buffer.from(source.bytes));
      return pages;
    },
  };
}
