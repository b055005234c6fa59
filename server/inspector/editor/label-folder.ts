import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import PQueue from 'p-queue';
import { formatLabels, type PageLabels } from '../../../analysis/labels/labels.ts';
import { makePrivateFolder } from '../../../files/faults.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { readJsonLines } from '../../../files/json-lines.ts';
import { writeWhole } from '../../../files/whole-files.ts';
import { fileOfPage } from '../../../study/exports/pages.ts';
import { hashOf } from '../../../study/store/material.ts';
import type { Marks } from './saving.ts';

/** The results that were corrected in the editor, with their pages as they were: a set for `skimtree train`. */
export class LabelFolder {
  readonly path: string;
  readonly #file: string;
  readonly #saves = new PQueue({ concurrency: 1 });

  constructor(dataFolder: string) {
    this.path = join(dataFolder, 'labels');
    this.#file = join(this.path, 'gold.jsonl');
  }

  async find(id: string): Promise<{ labels: PageLabels; source: PageSource } | undefined> {
    const labels = (await this.#read()).find((page) => page.id === id);
    if (!labels) return undefined;
    const { url, contentType } = labels;
    return { labels, source: { bytes: await readFile(join(this.path, labels.source)), url, contentType } };
  }

  /** `check` sees the page's earlier labels, and may refuse by throwing. */
  save(id: string, page: PageSource, marks: Marks, check: (earlier?: PageLabels) => void): Promise<void> {
    const { bytes, url, contentType } = page;
    const source = fileOfPage({ hash: hashOf(bytes), contentType: contentType ?? null });
    return this.#saves.add(async () => {
      const all = await this.#read();
      check(all.find((labels) => labels.id === id));
      const text = formatLabels([
        ...all.filter((labels) => labels.id !== id),
        { id, source, url, contentType, ...marks },
      ]);
      makePrivateFolder(this.path);
      await writeWhole([
        [join(this.path, source), [bytes]],
        [this.#file, [text]],
      ]);
    });
  }

  async #read(): Promise<PageLabels[]> {
    const all: PageLabels[] = [];
    if (!existsSync(this.#file)) return all;
    for await (const { value } of readJsonLines(this.#file)) all.push(value as unknown as PageLabels);
    return all;
  }
}
