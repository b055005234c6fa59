import { createHash, createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { explainFault, makePrivateFolder, withFaultsExplained } from './faults.ts';

const SIGNATURE_BYTES = 16;

/** Signs what the server hands out and must recognise later. A signature for one purpose is void for any other. */
export class Signer {
  readonly #key: string;

  constructor(key: string) {
    this.#key = key;
  }

  sign(purpose: string, text: string): string {
    const digest = createHmac('sha256', this.#key).update(`${purpose}\0${text}`).digest();
    return digest.toString('base64url', 0, SIGNATURE_BYTES);
  }

  verify(purpose: string, text: string, signature: string): boolean {
    return isToken(signature, this.sign(purpose, text));
  }
}

/** Compares in constant time. */
export function isToken(given: unknown, token: string): boolean {
  if (typeof given !== 'string' || Buffer.byteLength(given) !== token.length) return false;
  return timingSafeEqual(Buffer.from(given), Buffer.from(token));
}

/** The key from the settings or the data folder, so that links and sessions outlast a restart. */
export function signingKey({ secret, data }: { secret?: string; data: string }): string {
  if (secret) return secret;
  const path = join(data, 'signing-key');
  makePrivateFolder(data);
  const kept = withFaultsExplained(path, () => (existsSync(path) ? readFileSync(path, 'utf8').trim() : ''));
  if (kept) return kept;
  const key = randomBytes(32).toString('base64url');
  try {
    // A full disk leaves the file empty, which counts as no key.
    writeFileSync(path, key, { mode: 0o600 });
  } catch (error) {
    // Collections on a read-only or full disk can still be searched.
    const { message } = explainFault(error, path) as Error;
    console.error(
      `skimtree: ${message} Until then, or until "secret" is set, links and sign-ins end with this server.`,
    );
  }
  return key;
}

/** SHA-256 in hex, by which pages and summaries are stored and known. */
export function sha256(content: Uint8Array | string): string {
  return createHash('sha256').update(content).digest('hex');
}
