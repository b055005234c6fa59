// A search task. The real results page runs in a frame and is watched from here.
import { required } from '../dom.ts';
import { askAnswer, begin, type Scene } from './controls.ts';
import { Exposure } from './exposure.ts';
import { loadFrame } from './frames.ts';
import { newId } from './outbox.ts';
import type { TaskQuery } from './protocol.d.ts';
import { adapt, type Hit, resultsOf, type ShownResult, textOf, watchSections } from './results-page.ts';
import { say } from './status.ts';
import type { Stopwatch } from './stopwatch.ts';
import { Marks, Viewer } from './viewer.ts';

/** As much as the search reads. A whole pasted document would be too large to save. */
const LOGGED_QUERY_CHARACTERS = 2000;
const COUNTDOWN_MS = 200;
/** The same query within this time of the last is a doubled Enter. */
const DOUBLE_ENTER_MS = 500;

interface Task {
  scene: Scene;
  marks: Marks;
  viewer: Viewer;
  /** `earlier` has the sizes of the results pages before the one that is wanted. */
  search(query: string, earlier: number[]): void;
}

function loadResults({ stage }: Scene, asked: TaskQuery, signal: AbortSignal): Promise<HTMLIFrameElement> {
  const holder = required('#results', stage);
  const url = `${holder.dataset.path}/search?${new URLSearchParams({ q: asked.query, pageno: String(asked.pageNumber) })}`;
  return loadFrame(holder, { url, title: say('search'), frozen: false, signal, prepare: (page) => adapt(page, asked) });
}

function addMarkButtons({ marks }: Task, results: ShownResult[], signal: AbortSignal): void {
  for (const { hit, result } of results) {
    const button = result.ownerDocument.createElement('button');
    Object.assign(button, { className: 'button mark', textContent: say('relevant') });
    button.ariaLabel = `${say('relevant')}: ${required('h2', result).textContent}`;
    marks.attach(button, hit, signal);
    required('.about', result).append(button);
  }
}

/** No link is followed: a new query gets a new frame and a page gets the viewer, so Back cannot undo the log's order. */
function watchPage({ scene, viewer, search }: Task, page: Document, asked: TaskQuery, results: ShownResult[]): void {
  const hitAt = (element: Element): Hit | undefined =>
    results.find(({ result, answer }) => result.contains(element) || answer?.contains(element))?.hit;
  page.addEventListener('submit', (event) => {
    event.preventDefault();
    search(required<HTMLInputElement>('[name=q]', page).value, []);
  });
  function follow(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[href]');
    if (!link || event.button > 1) return;
    event.preventDefault();
    const { query, earlier = [] } = asked;
    const hit = hitAt(link);
    if (hit) void viewer.open(hit, link);
    else if (link.rel === 'next') search(query, [...earlier, results.length]);
    else if (link.rel === 'prev') search(query, earlier.slice(0, -1));
  }
  page.addEventListener('click', follow);
  page.addEventListener('auxclick', follow);
  watchSections(page, (type, section, control) => scene.log(type, { ...hitAt(control), section }));
}

/** Shows the time that is left, if there is a limit, and ends the task there. */
function countDown({ stage, signal }: Scene, stopwatch: Stopwatch): void {
  const clock = stage.querySelector<HTMLElement>('#time-left');
  if (!clock) return;
  function tick(): void {
    const left = Math.max(0, Math.ceil(Number(clock!.dataset.seconds) - stopwatch.read().elapsedMs / 1000));
    clock!.textContent = say('timeLeft', { time: `${Math.floor(left / 60)}:${String(left % 60).padStart(2, '0')}` });
    if (left === 0) required('[value=time-up]', stage).click();
  }
  const timer = setInterval(tick, COUNTDOWN_MS);
  signal.addEventListener('abort', () => clearInterval(timer));
  tick();
}

export async function task(scene: Scene): Promise<void> {
  const first = scene.step.resume ?? { queryId: '', query: '', pageNumber: 1 };
  const firstFrame = await loadResults(scene, first, scene.signal);
  const marks = new Marks(scene);
  const stopwatch = await begin(scene);
  const viewer = new Viewer(scene, stopwatch, marks);
  const exposure = new Exposure(scene, stopwatch, () => viewer.isOpen);
  const running: Task = { scene, marks, viewer, search };
  const sign = required('#searching', scene.stage);
  let shown: AbortController | undefined;
  let loading: AbortController | undefined;
  let last: { asked: TaskQuery; at: number } | undefined;

  function show(frame: HTMLIFrameElement, asked: TaskQuery): void {
    const page = frame.contentDocument!;
    const results = resultsOf(page, asked);
    exposure.watch({ frame, queryId: asked.queryId, results });
    sign.textContent = '';
    shown?.abort();
    shown = new AbortController();
    shown.signal.addEventListener('abort', () => frame.remove());
    addMarkButtons(running, results, shown.signal);
    watchPage(running, page, asked, results);
    if (asked.query) scene.log('results', { queryId: asked.queryId, query: asked.query, hits: results.map(textOf) });
    // Somebody may be typing their answer meanwhile.
    if (document.activeElement?.closest('[data-fields]')) return;
    frame.focus();
    if (!asked.query) required('[name=q]', page).focus();
  }

  function search(typed: string, earlier: number[]): void {
    const query = typed.trim().slice(0, LOGGED_QUERY_CHARACTERS);
    const asked = { queryId: newId(), query, pageNumber: earlier.length + 1, earlier };
    const same = last?.asked.query === query && last.asked.pageNumber === asked.pageNumber;
    if (!query || (same && (sign.textContent || performance.now() - last!.at < DOUBLE_ENTER_MS))) return;
    last = { asked, at: performance.now() };
    scene.log('query', asked);
    sign.textContent = say('searching');
    loading?.abort();
    loading = new AbortController();
    void loadResults(scene, asked, loading.signal).then((frame) => show(frame, asked));
  }

  scene.signal.addEventListener('abort', () => loading?.abort());
  show(firstFrame, first);
  countDown(scene, stopwatch);
  await askAnswer(scene, stopwatch, () => {
    loading?.abort();
    exposure.watch();
    viewer.close();
    required('.task', scene.stage).classList.add('answered');
  });
}
