import { required } from '../dom.ts';
import { askAnswer, askRating, begin, choose, reveal, type Scene } from './controls.ts';
import { loadFrame } from './frames.ts';
import { labelPosts, watchSections } from './results-page.ts';
import { say } from './status.ts';

/** Long enough to see that the study is saved and to choose to stay, and too short to cost paid time. */
const REDIRECT_SECONDS = 15;

async function loadPage({ stage, signal }: Scene): Promise<void> {
  const holder = stage.querySelector<HTMLElement>('[data-page]');
  if (holder) await loadFrame(holder, { url: holder.dataset.page!, title: say('fullPage'), frozen: true, signal });
}

export function briefing(scene: Scene): void {
  reveal(scene);
  const form = required<HTMLFormElement>('form', scene.stage);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    scene.finish('briefed', { choices: [...new FormData(form).values()].map(Number) });
  });
}

export async function judge(scene: Scene): Promise<void> {
  labelPosts(scene.stage);
  await loadPage(scene);
  const stopwatch = await begin(scene);
  watchSections(required('.stimulus', scene.stage), (type, section) => scene.log(type, { section }));
  await askAnswer(scene, stopwatch);
}

export async function form(scene: Scene): Promise<void> {
  await askAnswer(scene, await begin(scene));
}

export async function rate(scene: Scene): Promise<void> {
  labelPosts(scene.stage);
  reveal(scene);
  await askRating(scene);
}

export async function feedback(scene: Scene): Promise<void> {
  await loadPage(scene);
  reveal(scene);
  await choose(scene, 'continue');
  scene.finish('continue');
}

export function end(scene: Scene): void {
  reveal(scene);
  const { redirect } = scene.step;
  // Someone who comes back to this page wants to read it.
  if (!redirect || history.state === 'redirected') return;
  const notice = required('.countdown', scene.stage);
  let seconds = REDIRECT_SECONDS;
  const stop = (): void => {
    clearInterval(timer);
    notice.hidden = true;
    history.replaceState('redirected', '');
  };
  const draw = (): void => void (required('span', notice).textContent = say('countdown', { seconds }));
  const timer = setInterval(() => {
    if (--seconds > 0) return draw();
    stop();
    location.assign(redirect);
  }, 1000);
  draw();
  notice.hidden = false;
  required('button', notice).addEventListener('click', stop);
  scene.signal.addEventListener('abort', stop);
}
