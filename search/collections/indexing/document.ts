import { basename } from 'node:path';
import { gzipSync } from 'node:zlib';
import { analyse } from '../../../analysis/analyse.ts';
import { packAnalysis } from '../../../analysis/formats/stored.ts';
import { readRobotsDirectives } from '../../../analysis/obstacles/robots-directives.ts';
import type { Outline } from '../../../analysis/structure/types.ts';
import { detectLanguage } from '../../../analysis/text/detect-language.ts';
import { fileTypeOf, type PageSource } from '../../../files/file-type.ts';
import { searchableOf } from '../searchable.ts';
import type { Document, Entry } from '../types.ts';
import { pageVersion } from '../version.ts';
import { assetsNamedIn } from './assets.ts';
import { isWholeFile } from './origins.ts';

/** A page or asset on its way into a collection. */
export interface Arrival extends Pick<Entry, 'path' | 'file' | 'stamp' | 'modified' | 'hash'> {
  source: PageSource;
  id?: string;
  /** A page is analysed; an asset is stored as it is; of a page that is gone only the fact is stored. */
  kind?: 'page' | 'asset' | 'gone';
  /** Treat it as gone if it says `noindex`. */
  heedsRobots?: boolean;
}

const MAX_TITLE_LENGTH = 300;
const NOTHING = new Uint8Array(gzipSync(''));

/** All the work of indexing one file. */
export async function makeDocument({ source, id, kind = 'page', heedsRobots, ...origin }: Arrival): Promise<Document> {
  const contentType = source.contentType ?? (fileTypeOf(source.bytes).kind === 'pdf' ? 'application/pdf' : 'text/html');
  const stored: Document = {
    ...origin,
    kind,
    version: pageVersion(),
    refers: isWholeFile(origin) && /html|css/.test(contentType) ? assetsNamedIn(source.bytes) : [],
    contentType,
    truncated: source.truncated ?? false,
    url: source.url,
    id: id ?? origin.path,
    title: '',
    language: '',
    bytes: new Uint8Array(gzipSync(source.bytes)),
    analysis: new Uint8Array(),
  };
  if (kind !== 'page') return stored;

  const outline = await analyse(source);
  const { meta, lines, clutter } = outline;
  meta.robots.push(...(source.robotsTags ?? []));
  if (heedsRobots && readRobotsDirectives(meta.robots).noIndex) return { ...stored, kind: 'gone', bytes: NOTHING };
  stored.truncated ||= Boolean(outline.truncated);
  // A summary heeds no more than hundredths, and the further digits would be a seventh of the stored analysis.
  for (const line of [...lines, ...clutter]) line.confidence = Math.round(line.confidence * 100) / 100;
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
