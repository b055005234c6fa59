/** What a source is. Anything but `markup` (HTML, Markdown or plain text), `mhtml` and `pdf` has a `label` for people. */
export type FileType = { kind: 'markup' } | { kind: 'mhtml' } | { kind: 'pdf' } | { kind: 'other'; label: string };

/** How many of the first bytes `fileTypeOf` looks at. */
const SNIFFED_BYTES = 1024;
/** The headers of MHTML hold the page's address and its title, which may be long. */
const HEADER_BYTES = 8192;

const MEDIA_TYPES: [RegExp, string][] = [
  [/^image\//, 'an image'],
  [/^audio\//, 'a sound file'],
  [/^video\//, 'a video'],
  [/^font\//, 'a font'],
  [/spreadsheet|ms-excel/, 'a spreadsheet'],
  [/presentation|ms-powerpoint/, 'a slide deck'],
  [/msword|wordprocessing|opendocument|\/rtf/, 'a word-processor file'],
  [/epub/, 'an e-book'],
  [/zip|x-tar|rar|x-7z|x-xz|zstd/, 'an archive'],
  [/(?:rss|atom)\+xml/, 'a feed'],
  [/json|javascript|\/css|postscript/, 'a data file'],
];

/** Read as Latin-1. */
const SIGNATURES: [RegExp, string][] = [
  [/^(?:\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP)/s, 'an image'],
  // oxlint-disable-next-line no-control-regex
  [/^(?:PK\x03\x04|\x1f\x8b|7z\xbc\xaf|Rar!\x1a)/, 'an archive'],
];

/** The headers of a mail message whose parts are one page. */
const MIME_ARCHIVE = /^(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)*?content-type:\s*multipart\/related/i;

/** Judges by the first bytes where they are telling, since servers mislabel files, and otherwise by the label. */
export function fileTypeOf(bytes: Uint8Array, contentType = ''): FileType {
  const start = Buffer.from(bytes.subarray(0, SNIFFED_BYTES)).toString('latin1');
  const mediaType = contentType.split(';')[0].trim().toLowerCase();
  if (/^(?:\xef\xbb\xbf)?\s*%PDF-/.test(start) || (mediaType.endsWith('pdf') && start.includes('%PDF-'))) {
    return { kind: 'pdf' };
  }
  if (/^\s*<(?:!doctype html|html)/i.test(start)) return { kind: 'markup' };
  if (/^[\w-]+:/.test(start) && MIME_ARCHIVE.test(Buffer.from(bytes.subarray(0, HEADER_BYTES)).toString('latin1')))
    return { kind: 'mhtml' };
  const label =
    SIGNATURES.find(([signature]) => signature.test(start))?.[1] ??
    MEDIA_TYPES.find(([pattern]) => pattern.test(mediaType))?.[1] ??
    (isBinary(start, contentType) ? 'a binary file' : undefined);
  return label ? { kind: 'other', label } : { kind: 'markup' };
}

function isBinary(start: string, contentType: string): boolean {
  if (/^(?:\xff\xfe|\xfe\xff)/.test(start) || /utf-16/i.test(contentType)) return false;
  // Real pages hold a stray control character now and then, and ISO-2022-JP is full of escapes.
  // oxlint-disable-next-line no-control-regex
  const controls = start.match(/[\x00-\x08\x0e-\x1a\x1c-\x1f]/g)?.length ?? 0;
  return controls > start.length / 20 && !/^\s*</.test(start);
}

/** A few plain words for a file that has no text for us. */
export function notAPage(label: string): string {
  return `This is ${label}, not a page`;
}

/** A page as it came from the network or the disk. */
export interface PageSource {
  bytes: Uint8Array;
  /** The Content-Type header, with its charset if it has one. HTML is assumed without it. */
  contentType?: string;
  url?: string;
  /** The bytes are only the start of the page. */
  truncated?: boolean;
  /** The X-Robots-Tag lines that it came with. */
  robotsTags?: string[];
}
