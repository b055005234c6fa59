// A search task. The real results page runs in a frame and is watched from here, so it has no code for studies.
import { required } from '../dom.ts';
import { askAnswer, begin, type Scene } from './controls.ts';
import { loadFrame } from './frames.ts';
import { type Hit, Marks } from './marks.ts';
import { newId } from './outbox.ts';
import type { TaskQuery } from './protocol.d.ts';
import { watchSections } from './sections.ts';
import { Viewer } from './viewer.ts';

/** As much as the search reads. A whole pasted document would be too large to save. */
const LOGGED_QUERY_CHARACTERS = 2000;

interface Task {
  scene: Scene;
  marks: Marks;
  viewer: Viewer;
  search(query: string, pageNumber: number): void;
}

function loadResults(
  { stage }: Scene,
  { query, pageNumber }: TaskQuery,
  signal: AbortSignal,
): Promise<HTMLIFrameElement> {
  const holder = required('#results', stage);
  const url = `${holder.dataset.path}/search?${new URLSearchParams({ q: query, pageno: String(pageNumber) })}`;
  return loadFrame(holder, { url, title: 'Search', frozen: false, signal });
}

function hitOf(element: Element, { queryId }: TaskQuery): Hit {
  const rank = Number(element.closest<HTMLElement>('[data-rank]')!.dataset.rank);
  const title = required<HTMLAnchorElement>(`.result[data-rank="${rank}"] h2 a`, element.ownerDocument);
  return { queryId, rank, page: new URL(title.href).searchParams.get('id')! };
}

/** The text that is on show, without what is folded or waits behind "More". */
function shownText(element: HTMLElement | null): string | null {
  if (!element) return null;
  return element.offsetParent ? element.innerText.replaceAll(/\n+/g, '\n').trim() : '';
}

function logResults({ scene }: Task, page: Document, asked: TaskQuery): void {
  const hits = [...page.querySelectorAll('.result')].map((result) => {
    const { page: id, rank } = hitOf(result, asked);
    const [title, snippet] = ['h2', '.snippet'].map((part) => result.querySelector(part)?.textContent ?? '');
    return {
      page: id,
      rank,
      title,
      snippet,
      summary: shownText(page.querySelector(`.answer[data-rank="${rank}"] .tree`)),
    };
  });
  scene.log('results', { queryId: asked.queryId, query: asked.query, hits });
}

function addMarkButtons({ marks }: Task, page: Document, asked: TaskQuery, signal: AbortSignal): void {
  page.head.append(required('link[href$="/mark.css"]').cloneNode());
  for (const result of page.querySelectorAll('.result')) {
    const button = Object.assign(page.createElement('button'), { className: 'button mark', textContent: 'Relevant' });
    button.ariaLabel = `Relevant: ${required('h2', result).textContent}`;
    marks.attach(button, hitOf(result, asked), signal);
    required('.about', result).append(button);
  }
}

/** No link is followed: a new query gets a new frame and a page gets the viewer, so Back cannot undo the log's order. */
function watchPage({ scene, viewer, search }: Task, page: Document, asked: TaskQuery): void {
  page.addEventListener('submit', (event) => {
    event.preventDefault();
    search(required<HTMLInputElement>('[name=q]', page).value, 1);
  });
  function follow(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href]');
    if (!link || event.button > 1) return;
    event.preventDefault();
    const { searchParams } = new URL(link.href);
    if (!searchParams.has('id')) return search(searchParams.get('q') ?? '', Number(searchParams.get('pageno') ?? 1));
    const hit = hitOf(link, asked);
    scene.log('click', { ...hit, target: link.closest('.summary') ? 'summary' : 'title' });
    void viewer.open(hit, link);
  }
  page.addEventListener('click', follow);
  page.addEventListener('auxclick', follow);
  watchSections(page, (type, section, control) => scene.log(type, { ...hitOf(control, asked), section }));
}

export async function task(scene: Scene): Promise<void> {
  const first = scene.step.resume ?? { queryId: '', query: '', pageNumber: 1 };
  const firstFrame = await loadResults(scene, first, scene.signal);
  const marks = new Marks(scene);
  const stopwatch = await begin(scene);
  const running: Task = { scene, marks, viewer: new Viewer(scene, stopwatch, marks), search };
  let shown: AbortController | undefined;
  let loading: AbortController | undefined;

  function show(frame: HTMLIFrameElement, asked: TaskQuery): void {
    shown?.abort();
    shown = new AbortController();
    shown.signal.addEventListener('abort', () => frame.remove());
    const page = frame.contentDocument!;
    addMarkButtons(running, page, asked, shown.signal);
    watchPage(running, page, asked);
    if (asked.query) logResults(running, page, asked);
    frame.focus();
    if (!asked.query) required('[name=q]', page).focus();
  }

  function search(typed: string, pageNumber: number): void {
    const asked = { queryId: newId(), query: typed.trim().slice(0, LOGGED_QUERY_CHARACTERS), pageNumber };
    if (!asked.query) return;
    scene.log('query', asked);
    loading?.abort();
    loading = new AbortController();
    void loadResults(scene, asked, loading.signal).then((frame) => show(frame, asked));
  }

  scene.signal.addEventListener('abort', () => loading?.abort());
  show(firstFrame, first);
  await askAnswer(scene, stopwatch, () => {
    loading?.abort();
    running.viewer.close();
    required('.task', scene.stage).classList.add('answered');
  });
}
