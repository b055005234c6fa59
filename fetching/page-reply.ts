import { fileTypeOf, notAPage } from '../files/file-type.ts';
import type { ReplyHead } from './http-client.ts';
import { PDF_BYTES_FACTOR } from './limits.ts';
import { PageError } from './problems.ts';

/** Throws for a reply whose status or headers show that its body is not the page. */
export function checkStatus({ status, headers }: ReplyHead): void {
  if (headers['cf-mitigated'] === 'challenge' || headers['x-amzn-waf-action']) throw new PageError('challenge');
  if (status === 204 || status === 205) throw new PageError('empty');
  if (isSuccess(status)) return;
  if (status === 401 || status === 402) throw new PageError('sign-in');
  if (status === 403 || status === 406) throw new PageError('challenge');
  if (status === 404 || status === 410) throw new PageError('gone');
  if (status === 429) throw new PageError('rate-limited');
  throw new PageError('site-error', `The site answered with error ${status}`);
}

export function isSuccess(status: number): boolean {
  return status >= 200 && status < 300;
}

/** How much of a page to download. Throws, which ends the download, for a file that cannot be summarised. */
export function pageBytesWanted(head: ReplyHead, start: Uint8Array | undefined, pageBytes: number): number {
  if (!isSuccess(head.status)) return 0;
  const pdfBytes = pageBytes * PDF_BYTES_FACTOR;
  if (!start) return pdfBytes;
  const type = fileTypeOf(start, head.headers['content-type']);
  if (type.kind === 'other') throw new PageError('file-type', notAPage(type.label));
  if (type.kind === 'markup') return pageBytes;
  if (Number(head.headers['content-length']) > pdfBytes) throw pdfTooLarge();
  return pdfBytes;
}

export function pdfTooLarge(): PageError {
  return new PageError('too-large', 'This PDF is too large to read');
}
