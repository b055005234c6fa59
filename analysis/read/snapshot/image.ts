import { PNG } from 'pngjs';
import { InputError } from '../../../files/input-error.ts';
import { MAX_IMAGE_PIXELS } from '../limits.ts';
import type { Snapshot } from './types.ts';

/** One number a pixel, row by row. */
export interface Plane<Values> {
  width: number;
  height: number;
  values: Values;
}

/** The size that a PNG's header states. */
export function sizeOfPng(bytes: Uint8Array): { width: number; height: number } {
  const header = Buffer.from(bytes.subarray(0, 24));
  if (header.length < 24 || header.toString('latin1', 1, 4) !== 'PNG') throw new InputError('An image is not a PNG.');
  return { width: header.readUInt32BE(16), height: header.readUInt32BE(20) };
}

export function decodePng(bytes: Uint8Array): PNG {
  const { width, height } = sizeOfPng(bytes);
  if (width * height > MAX_IMAGE_PIXELS) {
    throw new InputError(`An image is ${width} x ${height}, and at most ${MAX_IMAGE_PIXELS} pixels are read.`);
  }
  try {
    return PNG.sync.read(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length), { checkCRC: false });
  } catch (error) {
    throw new InputError(`A PNG image is damaged: ${(error as Error).message}`);
  }
}

/** Red plus green plus blue, from 0 to 765. */
export function greyPlane(png: Uint8Array): Plane<Uint16Array> {
  const { width, height, data } = decodePng(png);
  const values = new Uint16Array(width * height);
  for (let i = 0; i < values.length; i++) values[i] = data[4 * i] + data[4 * i + 1] + data[4 * i + 2];
  return { width, height, values };
}

export function screenshotOf({ screenshot }: Snapshot): Uint8Array {
  if (!screenshot) throw new InputError('This needs a screenshot of the page, and the snapshot has none.');
  return screenshot;
}

export function transpose({ width, height, values }: Plane<Uint16Array>): Plane<Uint16Array> {
  const turned = new Uint16Array(values.length);
  // In bands, so that both arrays stay in the cache.
  for (let top = 0; top < height; top += 32) {
    const bottom = Math.min(height, top + 32);
    for (let x = 0; x < width; x++) for (let y = top; y < bottom; y++) turned[x * height + y] = values[y * width + x];
  }
  return { width: height, height: width, values: turned };
}
