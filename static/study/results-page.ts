// All that a study knows of the product's results page, which runs in a frame and has no code for studies.
import { required } from '../dom.ts';
import type { TaskQuery } from './protocol.d.ts';
import { say } from './status.ts';

/** A result, on the results page where the person met it. */
export interface Hit {
  queryId: string;
  page: string;
  rank: number;
}

export interface ShownResult {
  hit: Hit;
  /** Its title, address and snippet. */
  result: HTMLElement;
  /** Its summary's place, in a condition that has one. */
  answer: HTMLElement | null;
}

export function resultsOf(page: Document, { queryId, earlier = [] }: TaskQuery): ShownResult[] {
  const before = earlier.reduce((sum, count) => sum + count, 0);
  return [...page.querySelectorAll<HTMLElement>('.result')].map((result, index) => {
    const id = new URL(required<HTMLAnchorElement>('h2 a', result).href).searchParams.get('id')!;
    const answer = page.querySelector<HTMLElement>(`.answer[data-rank="${result.dataset.rank}"]`);
    return { hit: { queryId, page: id, rank: before + index + 1 }, result, answer };
  });
}

/** The headings and passages of a summary, also those that are out of sight. */
export function linesOf({ answer }: ShownResult): HTMLElement[] {
  return [...(answer?.querySelectorAll<HTMLElement>('.tree :is(summary, p)') ?? [])];
}

/** The text that is on show, without what waits behind "More". A phone shows it once the summary is unfolded. */
export function textOf({ hit, result, answer }: ShownResult): object {
  const [title, snippet] = ['h2', '.snippet'].map((part) => result.querySelector(part)?.textContent ?? '');
  const tree = answer?.querySelector<HTMLElement>('.tree');
  const fold = tree && !tree.offsetParent && answer!.querySelector<HTMLInputElement>('.unfold input');
  if (fold) fold.checked = true;
  const summary = tree?.innerText.replaceAll(/\n+/g, '\n').trim() ?? null;
  if (fold) fold.checked = false;
  return { page: hit.page, rank: hit.rank, title, snippet, summary, folded: fold ? true : undefined };
}

/** Where the page has words of its own, and the study's phrase for each. */
const PHRASES = {
  '.unfold > span': 'summary',
  '.more > span:first-of-type': 'more',
  '.more > span:last-of-type': 'less',
  '.others > span': 'also',
  '.no-summary': 'noSummary',
  '.nothing': 'nothingFound',
  '.paging [rel=prev]': 'previousPage',
  '.paging [rel=next]': 'nextPage',
};

const POST_PHRASES: Record<string, string> = { 'First post': 'firstPost', Reply: 'reply', Comment: 'comment' };

/** Puts the labels of posts in a thread's summary into the study's words. */
export function labelPosts(root: ParentNode): void {
  for (const label of root.querySelectorAll('.byline')) {
    label.textContent = say(POST_PHRASES[label.textContent] ?? 'reply');
    label.removeAttribute('lang');
  }
}

/** Gives the page the study's words and its marks. The style sheet takes away what only a summary would tell. */
export async function adapt(page: Document, { query, pageNumber }: TaskQuery): Promise<void> {
  const each = (selector: string, change: (element: HTMLElement) => unknown): void =>
    page.querySelectorAll<HTMLElement>(selector).forEach(change);
  for (const [selector, phrase] of Object.entries(PHRASES))
    each(selector, (element) => (element.textContent = say(phrase)));
  each('[role=search] [aria-label]', (control) => (control.ariaLabel = say('search')));
  each('h1', (heading) => (heading.textContent = query || say('search')));
  each('.correction', (line) => (line.textContent = say('corrected', { query: required('b', line).textContent })));
  each('.paging', (paging) => (paging.ariaLabel = say('pageNumber', { number: pageNumber })));
  each('.paging > span', (place) => (place.textContent = say('pageNumber', { number: pageNumber })));
  each('.jump', (link) => (link.ariaLabel = say('goTo', { heading: link.previousElementSibling!.textContent })));
  each('.others > span', (label) => label.removeAttribute('lang'));
  // The name of a frozen collection would tell the conditions apart.
  each('.address bdi', (address) => {
    const [, path] = /^pages(?:-\d+)? › (.*)/.exec(address.textContent) ?? [];
    if (path) address.textContent = path;
  });
  labelPosts(page);
  page.documentElement.lang = document.documentElement.lang;
  page.body.classList.add('task-results', ...[...document.body.classList].filter((name) => name.startsWith('marks-')));
  const style = required('link[href$="/mark.css"]').cloneNode();
  await new Promise((resolve) => {
    for (const type of ['load', 'error']) style.addEventListener(type, resolve);
    page.head.append(style);
  });
}

export type Toggle = 'expand' | 'collapse';

/** Reports each section of a summary, and each "More", that the person opens or closes below `root`. */
export function watchSections(root: Node, report: (type: Toggle, section: string, control: Element) => void): void {
  // A `toggle` event would also come for a section that is open from the start. A key on a heading makes a click.
  root.addEventListener('click', (event) => {
    const heading = (event.target as Element).closest('.summary summary');
    if (heading)
      report(heading.parentElement!.hasAttribute('open') ? 'collapse' : 'expand', heading.textContent.trim(), heading);
  });
  root.addEventListener('change', (event) => {
    const box = event.target as HTMLInputElement;
    const label = box.closest('.summary :is(.more, .unfold)');
    if (label) report(box.checked ? 'expand' : 'collapse', label.matches('.more') ? 'More' : 'Summary', box);
  });
}
