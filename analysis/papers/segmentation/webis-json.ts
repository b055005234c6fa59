import { z } from 'zod';
import { InputError } from '../../../files/input-error.ts';
import { readText } from '../../../files/text.ts';
import { pageBox } from '../../read/snapshot/boxes.ts';
import { sizeOfPng } from '../../read/snapshot/image.ts';
import type { Snapshot } from '../../read/snapshot/types.ts';
import { fromPolygons, type Polygon, toPolygons } from './geometry/polygons.ts';
import { MAX_PAGE_SIDE } from './limits.ts';
import type { Region } from './types.ts';

/** The format of Webis-WebSeg-20 and its programs. A segment is a list of polygons. */
export interface WebisJson {
  id: string;
  width: number;
  height: number;
  segmentations: Record<string, Polygon[][]>;
}

export interface Size {
  width: number;
  height: number;
}

const side = z.int().min(1).max(MAX_PAGE_SIDE);
const ring = z.array(z.tuple([z.number(), z.number()]));
const schema = z.object({
  width: side,
  height: side,
  segmentations: z.record(z.string(), z.array(z.array(z.array(ring)))),
});

export function toWebisJson(id: string, { width, height }: Size, name: string, regions: Region[]): WebisJson {
  return { id, width, height, segmentations: { [name]: regions.filter((region) => region.length).map(toPolygons) } };
}

/** The segmentations in a file, by name: all of them, or the one that is named. Each is cut to the page's size. */
export async function readWebisJson(
  path: string,
  name?: string,
): Promise<Size & { segmentations: Map<string, Region[]> }> {
  const text = await readText(path);
  let json: unknown;
  try {
    json = JSON.parse(text);
  } catch (error) {
    throw new InputError(`${path} is not valid JSON: ${(error as Error).message}`);
  }
  const { data, error } = schema.safeParse(json);
  if (!data) {
    const { path: field, message } = error.issues[0];
    throw new InputError(`${path} is not Webis JSON: ${field.join('.') || 'the whole'}: ${message}.`);
  }
  const names = Object.keys(data.segmentations);
  if (!names.length) throw new InputError(`${path} holds no segmentation.`);
  if (name && !names.includes(name)) {
    throw new InputError(`${path} has no segmentation "${name}". Choose from: ${names.join(', ')}.`);
  }
  const regionsOf = (chosen: string): Region[] =>
    data.segmentations[chosen]
      .map((polygons) => fromPolygons(polygons, pageBox(data)))
      .filter((region) => region.length);
  const segmentations = new Map((name ? [name] : names).map((chosen) => [chosen, regionsOf(chosen)]));
  return { width: data.width, height: data.height, segmentations };
}

/** Other programs' segmentations of a page. Each place is `FILE` or `FILE#NAME`, in which `{id}` stands for the page's. */
export async function readVoters(
  places: string[],
  id: string,
  page: Snapshot,
): Promise<{ name: string; regions: Region[] }[]> {
  const voters = [];
  for (const place of places) {
    const [, file, name] = /^(.*?)(?:#([^#/\\]+))?$/s.exec(place)!;
    const path = pathForPage(file, id);
    const { width, height, segmentations } = await readWebisJson(path, name);
    // Of a very long page, a program that reads the screenshot has seen only the top.
    const sizes = page.screenshot ? [page, sizeOfPng(page.screenshot)] : [page];
    if (!sizes.some((size) => size.width === width && size.height === height)) {
      throw new InputError(
        `${path} is of a page of ${width} x ${height}, and this one is ${page.width} x ${page.height}.`,
      );
    }
    for (const [name, regions] of segmentations) voters.push({ name, regions });
  }
  return voters;
}

/** A path with a page's id in place of `{id}`. An id may be a path or a URL, and must not lead to another folder. */
export function pathForPage(pattern: string, id: string): string {
  return pattern.replaceAll('{id}', id.replace(/^\.+|[^\p{L}\p{N}._-]/gu, '_'));
}
