import type { Command } from 'commander';
import type { Snapshot } from '../../analysis/read/snapshot/types.ts';
import type { Fetcher } from '../../fetching/fetcher.ts';
import type { Renderer, RenderOptions } from '../../fetching/rendering/renderer.ts';
import type { PageSource } from '../../files/file-type.ts';
import { InputError } from '../../files/input-error.ts';
import type { Settings } from '../../settings/schema.ts';
import { settingsOf } from '../setting-options.ts';
import { isWebAddress, type Job, sourceOf } from './jobs.ts';

/** A page with what a browser may load its parts from: the web if it was fetched, else the folder of its file. */
export interface OpenedPage {
  source: PageSource;
  fetcher?: Fetcher;
  file?: string;
}

/** A command's way to the web and to a browser. Settings, got and Playwright are loaded only if a page needs them. */
export class PageAccess {
  readonly #command: Command;
  #settings?: Promise<Settings>;
  #fetcher?: Promise<Fetcher>;
  #renderer?: Promise<Renderer>;

  /** The command must have had `addSettingOptions`. */
  constructor(command: Command) {
    this.#command = command;
  }

  /** The user chose this address, so its own host may be private. */
  async fetcherFor(address: string): Promise<Fetcher> {
    if (!URL.canParse(address)) throw new InputError(`${address} is not a valid URL.`);
    const fetcher = await (this.#fetcher ??= this.#createFetcher());
    fetcher.guard.trust(new URL(address));
    return fetcher;
  }

  /** A job's page as it is: no wall is looked for and no meta refresh is followed. */
  async load(job: Job): Promise<OpenedPage> {
    if (!isWebAddress(job.source)) return { source: await sourceOf(job), file: job.page ? undefined : job.source };
    const fetcher = await this.fetcherFor(job.source);
    const { bytes, url, contentType, truncated } = await fetcher.fetchPage(job.source, { patient: true });
    return { source: { bytes, url, contentType: job.contentType ?? contentType, truncated }, fetcher };
  }

  /** Throws, with advice, if there is no Chromium. */
  renderer(): Promise<Renderer> {
    return (this.#renderer ??= this.#createRenderer());
  }

  /** Undefined for text and PDF, to which a browser adds nothing. */
  async render({ source, ...from }: OpenedPage, options: RenderOptions = {}): Promise<Snapshot | undefined> {
    const { isRenderable } = await import('../../fetching/rendering/renderer.ts');
    return isRenderable(source) ? (await this.renderer()).render(source, { ...options, ...from }) : undefined;
  }

  async close(): Promise<void> {
    await Promise.allSettled([this.#fetcher, this.#renderer].map(async (part) => (await part)?.close()));
  }

  async #createFetcher(): Promise<Fetcher> {
    return (await import('../../fetching/fetcher.ts')).patientFetcher(await this.#loadSettings());
  }

  async #createRenderer(): Promise<Renderer> {
    const settings = await this.#loadSettings();
    (await import('../../fetching/rendering/find-chromium.ts')).requireChromium(settings.chromium);
    const renderTabs = settings.renderTabs ?? this.#command.opts<{ workers?: number }>().workers;
    return new (await import('../../fetching/rendering/renderer.ts')).Renderer({ ...settings, renderTabs });
  }

  #loadSettings(): Promise<Settings> {
    return (this.#settings ??= settingsOf(this.#command));
  }
}
