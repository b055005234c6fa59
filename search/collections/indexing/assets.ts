import { extname } from 'node:path';
import { unescaped } from '../names.ts';

const TYPES: Record<string, string> = {
  css: 'text/css',
  png: 'image/png',
  jpg: 'image/jpeg',
  jpeg: 'image/jpeg',
  gif: 'image/gif',
  webp: 'image/webp',
  avif: 'image/avif',
  svg: 'image/svg+xml',
  woff: 'font/woff',
  woff2: 'font/woff2',
};

// One pattern serves HTML's attributes and CSS's url() and @import. A false match names no file, and costs nothing.
const REFERENCE = new RegExp(
  String.raw`(?:\b(?:href|src|data)\s*=\s*["']?|\burl\(\s*["']?|@import\s+["'])([^"'<>():?#\n]{1,300}?\.(?:${Object.keys(TYPES).join('|')}))(?=[\s"'>)?#])`,
  'gi',
);

/** The links in a page or style sheet to style sheets, images and fonts of the same site. */
export function assetsNamedIn(bytes: Uint8Array): string[] {
  // Only the links are decoded, which is several times as quick as decoding the page.
  const found = Buffer.from(bytes).toString('latin1').matchAll(REFERENCE);
  const links = Array.from(found, ([, link]) => unescaped(Buffer.from(link, 'latin1').toString()));
  return [...new Set(links)].filter((link) => !link.startsWith('//'));
}

export function assetType(file: string): string {
  return TYPES[extname(file).slice(1).toLowerCase()];
}
