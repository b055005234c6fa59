import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { type Request, Router } from 'express';
import PQueue from 'p-queue';
import { formatLabels, type PageLabels } from '../../../analysis/labels/labels.ts';
import { makePrivateFolder } from '../../../files/faults.ts';
import type { PageSource } from '../../../files/file-type.ts';
import { readJsonLines } from '../../../files/json-lines.ts';
import { sha256 } from '../../../files/signing.ts';
import { writeWhole } from '../../../files/whole-files.ts';
import { renderView } from '../../../presentation/views.ts';
import type { ListedPage, ListedPages } from '../../../search/listed-pages.ts';
import { fileOfPage } from '../../../study/exports/pages.ts';
import { sendWithFrame } from '../../middleware/guards.ts';
import { Parameters, whenLeft } from '../../request.ts';
import type { Services } from '../../services.ts';
import { type Marks, readMarks, refuseIfOvertaken, revisionOf, saveBody } from './saving.ts';

/** Below /researcher, where no study's name can start with a hyphen. */
const PATH = '/-/outlines';

/** The signed part is in the path, which is all that lasts through the researcher's sign-in. */
export function editorLinkFor(listed: ListedPages, page: ListedPage): string {
  return `/researcher${PATH}/${Buffer.from(listed.link('', page, '')).toString('base64url')}`;
}

/** The editor for any result. It goes behind the researcher's guard. */
export function resultEditor({ settings, listed, inspector }: Services): Router {
  const folder = new LabelFolder(settings.data);
  const router = Router();

  function pageOf({ params }: Request): ListedPage {
    const query = new URLSearchParams(Buffer.from(String(params.signed), 'base64url').toString());
    return listed.read(new Parameters({ query: Object.fromEntries(query), body: undefined }));
  }

  router.get(`${PATH}/:signed`, async (request, response) => {
    const page = pageOf(request);
    const signal = whenLeft(response);
    const saved = await folder.find(page.url);
    const source = saved?.source ?? (await inspector.sourceOf(page, signal));
    const { bytes, url, contentType } = source;
    const data = {
      labelledBy: saved?.labels.labelledBy,
      csrf: response.locals.csrf,
      // The page goes to the browser and back, so that nothing is stored until it is saved, and then just as it was.
      sent: { revision: revisionOf(saved?.labels), url, contentType, page: Buffer.from(bytes).toString('base64') },
      note: `${saved ? 'This is the copy that was marked before. ' : ''}Saving adds it to ${folder.path}, for skimtree train.`,
    };
    const task = { source, marked: saved?.labels.lines, model: settings.model, data };
    const [view, panel] = await Promise.all([
      inspector.viewOf(page, source, signal),
      inspector.run('editorPanel', task, { signal }),
    ]);
    const back = { href: listed.link('/inspect', page, ''), text: 'Inspector' };
    sendWithFrame(response, renderView('editor/page', { title: page.url, view, panel, back }));
  });

  router.post(`${PATH}/:signed`, saveBody, async (request, response) => {
    const page = pageOf(request);
    const sent = new Parameters({ query: {}, body: { ...request.body, lines: undefined } });
    const source = {
      bytes: Buffer.from(sent.text('page'), 'base64'),
      url: sent.text('url') || undefined,
      contentType: sent.text('contentType') || undefined,
    };
    const marks = await readMarks(request, source, inspector);
    await folder.save(page.url, source, marks, (earlier) => refuseIfOvertaken(request, earlier));
    response.json({ revision: revisionOf(marks) });
  });

  return router;
}

/** The results that were corrected in the editor, with their pages as they were: a set for `skimtree train`. */
class LabelFolder {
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
    const source = fileOfPage({ hash: sha256(bytes), contentType: contentType ?? null });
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
