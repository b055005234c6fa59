import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import { cascade } from './css/cascade.ts';
import { decode, toUtf8 } from './decode.ts';
import { parseHtml } from './html/parse.ts';
import { MAX_PAGE_BYTES } from './limits.ts';
import { readLinkedData } from './linked-data.ts';
import { htmlOfMarkdown } from './markdown.ts';
import { readMeta } from './meta.ts';
import { pageFromParagraphs, paragraphsOfText } from './paragraphs.ts';
import type { Page } from './types.ts';
import { makeUnits } from './units.ts';

/** Reads HTML, Markdown or plain text into text units. */
export function readPage(source: PageSource): Page {
  const { bytes, contentType = '', url, truncated = false } = source;
  if (bytes.length > MAX_PAGE_BYTES) throw new InputError(`The page is larger than ${MAX_PAGE_BYTES / 2 ** 20} MB.`);
  if (/^\s*text\/plain/i.test(contentType))
    return pageFromParagraphs(paragraphsOfText(decode(source)), { url, truncated });
  const isMarkdown = /^\s*text\/(?:x-)?markdown/i.test(contentType);
  const { elements, scripts, isCut } = parseHtml(
    isMarkdown ? Buffer.from(htmlOfMarkdown(decode(source))) : toUtf8(source),
  );
  const linkedData = readLinkedData(scripts);
  const units = makeUnits(elements, cascade(elements), truncated || isCut);
  return { url, meta: readMeta(elements), elements, linkedData, ...units };
}
