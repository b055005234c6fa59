import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { InputError } from '../../../files/input-error.ts';
import { faultAt, readText } from '../../../files/text.ts';
import type { Box } from '../types.ts';
import { boxFromEdges } from './boxes.ts';
import { sizeOfPng } from './image.ts';
import type { Snapshot } from './types.ts';

/** A visible node, as the data set lists it. */
export interface MeasuredNode {
  box: Box;
  /** Of a text node; else 0. */
  characters: number;
}

export interface WebisPage {
  snapshot: Snapshot;
  nodes: MeasuredNode[];
}

/** `/HTML/BODY[1]/DIV` and `/html[1]/body/div[1]` are the same. */
const normalPath = (xpath: string): string => xpath.trim().toLowerCase().replaceAll('[1]', '');

/** Each row's XPath and its numbers in the named columns. The header is the first row that has all those names. */
async function readNodeTable(path: string, columns: string[]): Promise<{ xpath: string; numbers: number[] }[]> {
  const text = await readText(path);
  const delimiter = new RegExp(`([,;\\t])[" ]*${columns[0]}|${columns[0]}[" ]*([,;\\t])`, 'i')
    .exec(text)
    ?.slice(1)
    .join('');
  let records: string[][];
  try {
    records = parse(text, { delimiter: delimiter ?? ',', relax_column_count: true, relax_quotes: true, trim: true });
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
  const placesIn = (cells: string[]): number[] =>
    columns.map((name) => cells.findIndex((cell) => cell.toLowerCase() === name));
  const header = records.findIndex((cells) => !placesIn(cells).includes(-1));
  if (header < 0) throw new InputError(`${path} needs a header with ${columns.join(', ')}.`);
  const places = placesIn(records[header]);
  return records.flatMap((cells, row) => {
    if (row <= header || !cells.some(Boolean)) return [];
    const xpath = cells.find((cell) => cell.startsWith('/'));
    const numbers = places.map((place) => Number(cells[place]?.replace(',', '.') || NaN));
    if (xpath && numbers.every(Number.isFinite)) return [{ xpath: normalPath(xpath), numbers }];
    throw faultAt(path, row + 1, `expected an XPath, and a number under ${columns.join(', ')}.`);
  });
}

async function readBoxes(path: string): Promise<Map<string, Box>> {
  const boxes = new Map<string, Box>();
  for (const { xpath, numbers } of await readNodeTable(path, ['left', 'bottom', 'right', 'top'])) {
    const [left, bottom, right, top] = numbers.map(Math.round);
    const box = boxFromEdges(left, Math.min(top, bottom), right, Math.max(top, bottom));
    if (box.width > 0 && box.height > 0) boxes.set(xpath, box);
  }
  return boxes;
}

/** A page of Webis-WebSeg-20: its tree, boxes and screenshot, and the nodes that its measures count. */
export async function readWebisPage(folder: string): Promise<WebisPage> {
  const pathOf = (name: string): string => join(folder, name);
  const missing = ['dom.html', 'nodes.csv', 'screenshot.png'].find((name) => !existsSync(pathOf(name)));
  if (missing) throw new InputError(`${folder} is not a whole Webis-WebSeg-20 page: it has no ${missing}.`);
  const boxes = await readBoxes(pathOf('nodes.csv'));
  const screenshot = await readFile(pathOf('screenshot.png'));
  const { readDom } = await import('./saved-dom.ts');
  const { xpaths, ...tree } = readDom(new TextDecoder().decode(await readFile(pathOf('dom.html'))));

  const characters = new Map<string, number>();
  tree.nodes.forEach((node, i) => {
    const xpath = normalPath(xpaths[i]);
    if (boxes.has(xpath)) node.box = boxes.get(xpath);
    if (node.text) characters.set(xpath, node.text.trim().length);
  });
  if (!tree.nodes.some((node) => node.box)) {
    throw new InputError(`${folder}: no XPath in nodes.csv leads to a node of dom.html.`);
  }
  if (existsSync(pathOf('nodes-texts.csv'))) {
    const counts = await readNodeTable(pathOf('nodes-texts.csv'), ['ncharacter']);
    for (const { xpath, numbers } of counts) characters.set(xpath, numbers[0]);
  }
  return {
    snapshot: { ...tree, ...sizeOfPng(screenshot), screenshot },
    nodes: [...boxes].map(([xpath, box]) => ({ box, characters: characters.get(xpath) ?? 0 })),
  };
}

export async function readWebisFolder(folder: string): Promise<Snapshot> {
  return (await readWebisPage(folder)).snapshot;
}
