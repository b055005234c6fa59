import { buffer } from 'node:stream/consumers';
import { Splitter } from '@zone-eu/mailsplit';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { baseOf } from './blocks.ts';
import { MAX_ARCHIVE_PARTS } from './limits.ts';
import { readPage } from './read.ts';
import type { Page } from './types.ts';

/** The address that the file claims is trusted for its links, and as its own only if it has no other. */
export async function readMhtml(source: PageSource): Promise<Page> {
  const { page, assets } = await unpackMhtml(source);
  const read = readPage(page, assets);
  return { ...read, url: source.url ?? read.url, meta: { ...read.meta, base: baseOf(read) } };
}

/** A page as a browser saved it in one file, and its style sheets and pictures by their addresses. */
export async function unpackMhtml({
  bytes,
  truncated,
}: PageSource): Promise<{ page: PageSource; assets: Map<string, PageSource> }> {
  const parts = await partsOf(bytes).catch((error: unknown) => {
    throw new InputError('This saved page (MHTML) is damaged, or has too many parts.', { cause: error });
  });
  // The pages that follow the first are its frames.
  const page =
    parts.find(({ contentType }) => /html/.test(contentType!)) ??
    parts.find(({ contentType }) => contentType!.startsWith('text/plain'));
  if (!page) throw new InputError('This saved page (MHTML) has no page in it.');
  return {
    page: { ...page, url: /^https?:/.test(page.url ?? '') ? page.url : undefined, truncated },
    assets: new Map(parts.map((part) => [part.url ?? '', part])),
  };
}

async function partsOf(bytes: Uint8Array): Promise<PageSource[]> {
  const splitter = new Splitter({ maxChildNodes: MAX_ARCHIVE_PARTS });
  splitter.end(bytes);
  const parts: { decoder: NodeJS.ReadWriteStream; contentType: string; url: string }[] = [];
  for await (const chunk of splitter) {
    if (chunk.type === 'body') parts.at(-1)?.decoder.write(chunk.value);
    else if (chunk.type === 'node' && !chunk.multipart) {
      const contentType = `${chunk.contentType}${chunk.charset ? `; charset=${chunk.charset}` : ''}`;
      parts.push({ decoder: chunk.getDecoder(), contentType, url: chunk.headers.getFirst('content-location') });
    }
  }
  return Promise.all(parts.map(async ({ decoder, ...part }) => ({ ...part, bytes: await buffer(decoder.end()) })));
}
