import { gunzipSync, gzipSync } from 'node:zlib';
import { InputError } from '../../files/input-error.ts';
import type { Outline } from '../structure/types.ts';

/** Raise it when `Outline` changes its shape, and teach `unpackAnalysis` to read the old one. */
export const ANALYSIS_VERSION = 1;

/** A page's analysis for storage: gzipped JSON that names its version. */
export function packAnalysis(outline: Outline): Uint8Array {
  return new Uint8Array(gzipSync(JSON.stringify({ version: ANALYSIS_VERSION, outline })));
}

export function unpackAnalysis(bytes: Uint8Array): Outline {
  let stored: { version: number; outline?: Outline };
  try {
    stored = JSON.parse(gunzipSync(bytes).toString());
  } catch {
    throw new InputError('The stored analysis is damaged.');
  }
  if (stored.version > ANALYSIS_VERSION) throw new InputError('The stored analysis is from a later Skimtree.');
  if (!stored.outline) throw new InputError('The stored analysis is damaged.');
  return stored.outline;
}
