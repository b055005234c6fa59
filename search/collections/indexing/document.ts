import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { analyse } from '../../../analysis/analyse.ts';
import { packAnalysis } from '../../../analysis/formats/stored.ts';
import type { Outline } from '../../../analysis/structure/types.ts';
import { detectLanguage } from '../../../analysis/text/detect-language.ts';
import { fileTypeOf, type PageSource } from '../../../files/file-type.ts';
import { searchableOf } from '../searchable.ts';
import type { Document, Entry } from '../types.ts';
import { pageVersion } from '../version.ts';
import { assetsNamedIn } from './assets.ts';

/** A page or asset on its way into a collection. */
export interface Arrival extends Pick<Entry, 'path' | 'file' | 'stamp' | 'modified' | 'hash'> {
  source: PageSource;
  id?: string;
  isAsset?: boolean;
}

const MAX_TITLE_LENGTH = 300;

/** All the work of indexing one file. */
export async function makeDocument({ source, id, isAsset, ...origin }: Arrival): Promise<Document> {
  const contentType = source.contentType ?? (fileTypeOf(source.bytes).kind === 'pdf' ? 'application/pdf' : 'text/html');
  const stored: Document = {
    ...origin,
    kind: 'asset',
    version: pageVersion(),
    refers: origin.stamp && /html|css/.test(contentType) ? assetsNamedIn(source.bytes) : [],
    contentType,
    truncated: source.truncated ?? false,
    url: source.url,
    id: id ?? origin.path,
    title: '',
    language: '',
    bytes: new Uint8Array(gzipSync(source.bytes)),
    analysis: new Uint8Array(),
  };
  if (isAsset) return stored;

  const outline = await analyse(source);
  const { meta, lines, clutter } = outline;
  const analysis = packAnalysis(outline);
  if (lines.length + clutter.length === 0 && !outline.title) return { ...stored, kind: 'empty', analysis };
  const title = titleOf(outline) || basename(origin.path);
  const opening = lines.slice(0, 100).map((line) => line.text);
  return {
    ...stored,
    kind: 'page',
    title,
    language: detectLanguage(opening.join('\n'), meta.language),
    analysis,
    searchable: searchableOf(outline, { path: origin.path, title }),
  };
}

/** The headline is the `<title>` without the site's name. Where the two disagree, the `<title>` is the safer. */
function titleOf({ title: headline, meta }: Outline): string {
  const title = headline && (!meta.title || meta.title.includes(headline)) ? headline : meta.title;
  return title
    .slice(0, MAX_TITLE_LENGTH)
    .replace(/[\s\p{Cc}\p{Cs}]+/gu, ' ')
    .trim();
}
