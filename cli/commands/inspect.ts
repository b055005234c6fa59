import { existsSync, realpathSync } from 'node:fs';
import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import { LABEL_VERSION } from '../../analysis/labels/labels.ts';
import { methodsInUse } from '../../analysis/papers/segmentation/segment.ts';
import { collectAssets, type LoadAsset, webAssets } from '../../fetching/assets.ts';
import { savedPage } from '../../fetching/rendering/page-sources.ts';
import { isRenderable } from '../../fetching/rendering/renderer.ts';
import { InputError } from '../../files/input-error.ts';
import { sha256 } from '../../files/signing.ts';
import { writeWhole } from '../../files/whole-files.ts';
import { standalone } from '../../presentation/views.ts';
import type { InspectionOptions } from '../../server/inspector/inspection.ts';
import { COMPARED_METHODS, segmentsOrReason } from '../../server/inspector/segments.ts';
import * as tasks from '../../server/inspector/tasks.ts';
import { MAX_ASSETS_MS } from '../../server/limits.ts';
import { fileOfPage } from '../../study/exports/pages.ts';
import { wholeNumber } from '../option-values.ts';
import { type OpenedPage, PageAccess } from '../pages/page-access.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

function twoMethods(text: string): string[] {
  const methods = text.split(',').map((name) => name.trim());
  if (methods.length !== 2) throw new InvalidArgumentError('Give two methods, as in learned,vips.');
  return methods;
}

export function define(command: Command): void {
  command
    .argument('<source>', 'a file or a URL')
    .option('-q, --query <words>', 'what the summary should answer', '')
    .option('--words <number>', 'the most words of the summary', wholeNumber())
    .option('--method <name>', 'the summary method')
    .option('--structure <name>', 'the structure method')
    .option('--model <file>', 'find structure with a model from "skimtree train"')
    .option('--render', 'read the page as Chromium builds it, running its scripts')
    .option('--segments <a,b>', 'the two segmentation methods to compare (default: learned,vips)', twoMethods)
    .option('--no-segments', 'leave the segments out, and start no browser')
    .option('-o, --out <file>', 'the file to write (default: standard output, or on a terminal inspection.html)');
  addSettingOptions(command, ['allowHosts', 'chromium']).action((source: string) => inspect(command, source));
}

interface Options extends InspectionOptions {
  render?: true;
  segments?: string[] | false;
  out?: string;
}

/** A file gets the style sheets and images beside it and no network, as when it is rendered. */
async function assetsFor({ source, fetcher, file }: OpenedPage): Promise<{ base?: string; load: LoadAsset }> {
  const signal = AbortSignal.timeout(MAX_ASSETS_MS);
  if (fetcher) return { base: source.url, load: webAssets(fetcher, signal) };
  const saved = await savedPage(file!, '');
  const load: LoadAsset = async (url) => {
    // What is loaded goes into a file that may be passed on, so a page must not pull in its neighbours of other kinds.
    if (!/\.(css|png|jpe?g|gif|webp|avif|svg|ico)$/i.test(new URL(url).pathname)) return undefined;
    return saved.load({ url, type: 'Image', method: 'GET', headers: {}, signal }).catch(() => undefined);
  };
  return { base: saved.address, load };
}

async function viewOf(loaded: OpenedPage): Promise<string> {
  const { base, load } = await assetsFor(loaded);
  const source = { ...loaded.source, url: base };
  return tasks.viewOf({ source, assets: await collectAssets(tasks.assetsOf(source), load) });
}

/** With no server to save to, the editor hands over a label file, and a copy of a page that is not a file already. */
function editorOf({ source, file }: OpenedPage, model?: string): Promise<string> {
  const { bytes, url, contentType } = source;
  const name = basename(file ?? fileOfPage({ hash: sha256(bytes), contentType: contentType ?? null }));
  const data = {
    download: true,
    sent: { version: LABEL_VERSION, id: url ?? name, source: name, url, contentType },
    copy: file ? undefined : { name, base64: Buffer.from(bytes).toString('base64') },
    note: `Keep the label file beside ${name}, and give it to skimtree train.`,
  };
  return tasks.editorPanel({ source, model, data });
}

export async function inspect(command: Command, address: string): Promise<void> {
  const options = command.opts<Options>();
  const { segments: methods = COMPARED_METHODS, out = process.stdout.isTTY ? 'inspection.html' : undefined } = options;
  for (const method of methods || []) methodsInUse({ method });
  if (out && [out, address].every(existsSync) && realpathSync(out) === realpathSync(address)) {
    throw new InputError(`${out} is the page itself. Write to another file with --out.`);
  }
  const { chromium } = await settingsOf(command);
  const access = new PageAccess(command);
  try {
    const loaded = await access.load({ id: address, source: address });
    const { source } = loaded;
    const snapshot = options.render && (await access.render(loaded, { screenshot: true }));
    const draw = async (): Promise<string> => {
      const pictured = snapshot ?? (await access.render(loaded, { screenshot: true }));
      return tasks.segmentsPanel({ snapshot: pictured!, methods: methods || [] });
    };
    const [editor, view, segments] = await Promise.all([
      editorOf(loaded, options.model),
      viewOf(loaded),
      methods && segmentsOrReason(chromium, isRenderable(source), draw),
    ]);
    const data = { view, editor, segments, address: source.url ?? basename(address), editorLink: '#editor' };
    const html = standalone(await tasks.inspectorPage({ source, snapshot, options, data }));
    if (!out) return void process.stdout.write(html);
    await writeWhole([[out, [html]]]);
    console.error(`Wrote ${out}. Open it in a browser.`);
  } finally {
    await access.close();
  }
}
