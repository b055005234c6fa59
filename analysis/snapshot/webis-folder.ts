import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { parse } from 'csv-parse/sync';
import { InputError } from '../input-error.ts';
import type { Box } from '../page/types.ts';
import { faultAt, readText } from '../user-files/text.ts';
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

/** The rows below a table's header, which is the first row that names `column`, and that column's place. */
async function readTable(
  path: string,
  column: string,
): Promise<{ rows: { line: number; cells: string[] }[]; place: number }> {
  const options = { delimiter: [',', ';', '\t'], relax_column_count: true, relax_quotes: true, trim: true };
  const text = await readText(path);
  let records: string[][];
  try {
    records = parse(text, options);
  } catch (error) {
    throw new InputError(`${path}: ${(error as Error).message}`);
  }
  const placeIn = (cells: string[]): number => cells.findIndex((cell) => cell.toLowerCase() === column);
  const header = records.findIndex((cells) => placeIn(cells) >= 0);
  if (header < 0) throw new InputError(`${path} has no column "${column}".`);
  const rows = records.map((cells, i) => ({ line: i + 1, cells })).slice(header + 1);
  return { rows: rows.filter(({ cells }) => cells.some(Boolean)), place: placeIn(records[header]) };
}

async function readBoxes(path: string): Promise<Map<string, Box>> {
  const boxes = new Map<string, Box>();
  for (const { line, cells } of (await readTable(path, 'left')).rows) {
    const [left, bottom, right, top] = cells.slice(0, 4).map((cell) => Math.round(parseFloat(cell)));
    if (!cells[4] || !Number.isFinite(left + bottom + right + top)) {
      throw faultAt(path, line, 'expected left, bottom, right, top and an XPath.');
    }
    const box = boxFromEdges(left, Math.min(top, bottom), right, Math.max(top, bottom));
    if (box.width > 0 && box.height > 0) boxes.set(normalPath(cells[4]), box);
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
  if (boxes.size && !tree.nodes.some((node) => node.box)) {
    throw new InputError(`${folder}: no XPath in nodes.csv leads to a node of dom.html.`);
  }
  if (existsSync(pathOf('nodes-texts.csv'))) {
    const { rows, place } = await readTable(pathOf('nodes-texts.csv'), 'ncharacter');
    for (const { line, cells } of rows) {
      const count = parseFloat(cells[place]);
      if (!(count >= 0)) throw faultAt(pathOf('nodes-texts.csv'), line, 'expected a number in the column ncharacter.');
      characters.set(normalPath(cells[0]), count);
    }
  }
  return {
    snapshot: { ...tree, ...sizeOfPng(screenshot), screenshot },
    nodes: [...boxes].map(([xpath, box]) => ({ box, characters: characters.get(xpath) ?? 0 })),
  };
}

export async function readWebisFolder(folder: string): Promise<Snapshot> {
  return (await readWebisPage(folder)).snapshot;
}
