import { required } from '../dom.ts';
import { Fields } from './fields.ts';
import type { Step } from './protocol.d.ts';
import { Stopwatch, timeOf } from './stopwatch.ts';

/** What the code of one step is given. Its signal aborts when another step takes its place. */
export interface Scene {
  step: Step;
  stage: HTMLElement;
  signal: AbortSignal;
  /** From here on, events carry this clock's time. */
  time(stopwatch: Stopwatch): void;
  log(type: string, data?: object): void;
  /** Logs the step's last event, and waits for the server to say what comes next. */
  finish(type: string, data?: object): void;
}

export interface Choice {
  value: string;
  at: number;
  input: 'keyboard' | 'mouse' | 'touch';
}

/** Nobody reads a step and answers it this soon after the last. */
const DOUBLE_PRESS_MS = 500;
const DOUBLE_TAP_PIXELS = 30;

let lastPress: { at: number; key?: string; x: number; y: number } | undefined;

/** Whether this is the last input over again: the same key, or a click or tap in the same place, a moment later. */
function isDoubled(event: UIEvent, at: number): boolean {
  const { code: key, screenX: x = 0, screenY: y = 0 } = event as KeyboardEvent & MouseEvent;
  const last = lastPress;
  const same = last && last.key === key && Math.hypot(last.x - x, last.y - y) < DOUBLE_TAP_PIXELS;
  if (same && at - last.at < DOUBLE_PRESS_MS) return true;
  lastPress = { at, key, x, y };
  return false;
}

function inputOf({ pointerType, detail }: PointerEvent): Choice['input'] {
  if (pointerType === 'touch' || pointerType === 'pen') return 'touch';
  return detail === 0 ? 'keyboard' : 'mouse';
}

/**
 * Shows one group of buttons and gives the first that is pressed, or whose key is, wherever the focus may be.
 * A held or doubled key, a shortcut and an input from before `notBefore` do not count, nor does any while a field
 * still wants an answer.
 */
export function choose({ stage, signal }: Scene, name: string, notBefore = performance.now()): Promise<Choice> {
  const group = required(`[data-controls=${name}]`, stage);
  const hadFocus = document.activeElement?.closest('[data-controls]');
  for (const other of stage.querySelectorAll<HTMLElement>('[data-controls]')) other.hidden = other !== group;
  if (hadFocus) group.focus({ preventScroll: true });
  const buttons = [...group.querySelectorAll('button')];
  const chosen = new AbortController();
  const options = { signal: chosen.signal };
  signal.addEventListener('abort', () => chosen.abort());

  return new Promise((resolve) => {
    function take(button: HTMLButtonElement | undefined, event: UIEvent, input: Choice['input']): void {
      const at = timeOf(event);
      if (!button || at < notBefore || signal.aborted) return;
      event.preventDefault();
      if (button.form?.reportValidity() === false || isDoubled(event, at)) return;
      chosen.abort();
      button.classList.add('chosen');
      resolve({ value: button.value, at, input });
    }
    function onKey(event: KeyboardEvent): void {
      if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      // On a keyboard with other letters or shifted digits, the key's place stands in.
      const key = /^[a-z\d]$/i.test(event.key) ? event.key : event.code.replace(/^(Key|Digit)/, '');
      const button = buttons.find((candidate) => candidate.getAttribute('aria-keyshortcuts') === key.toUpperCase());
      take(button, event, 'keyboard');
    }
    for (const button of buttons) {
      // The system's own double click may be slower than ours.
      button.addEventListener('click', (event) => event.detail < 2 && take(button, event, inputOf(event)), options);
    }
    const frames = [...stage.querySelectorAll('iframe')].map((frame) => frame.contentDocument);
    for (const page of [document, ...frames]) page?.addEventListener('keydown', onKey, options);
  });
}

export async function askRating(scene: Scene, notBefore?: number): Promise<void> {
  const { value } = await choose(scene, 'rating', notBefore);
  scene.finish('rating', { rating: Number(value) });
}

/** Waits for the answer and logs it with its time. */
export async function askAnswer(scene: Scene, stopwatch: Stopwatch, beforeLogging?: () => void): Promise<void> {
  const form = scene.stage.querySelector<HTMLFormElement>('form[data-fields]');
  const fields = form && new Fields(form, `${location.pathname} ${scene.step.key}`);
  const { value, at, input } = await choose(scene, 'answer', stopwatch.onset);
  const { elapsedMs, hiddenMs } = stopwatch.read(at);
  beforeLogging?.();
  const answer = {
    answer: value,
    responses: fields?.handIn(),
    rtMs: elapsedMs,
    hiddenMs,
    clockGap: Number(stopwatch.clocksDisagree),
    input,
    viewportWidth: innerWidth,
    viewportHeight: innerHeight,
  };
  if (!scene.stage.querySelector('[data-controls=rating]')) return scene.finish('answer', answer);
  scene.log('answer', answer);
  // Somebody whose time ran out may still be typing.
  await askRating(scene, value === 'time-up' ? at + 2 * DOUBLE_PRESS_MS : undefined);
}

/** Shows the stage and starts the trial's clock at the paint. */
export async function begin(scene: Scene): Promise<Stopwatch> {
  const stopwatch = await Stopwatch.startAtPaint(() => scene.signal.aborted || reveal(scene), scene.step.resume);
  scene.time(stopwatch);
  scene.log('shown');
  return stopwatch;
}

export function reveal({ stage }: Scene): void {
  stage.classList.remove('waiting');
  // With the focus in a full page, the arrow keys and the space bar scroll it.
  (stage.querySelector<HTMLElement>('[data-page] iframe') ?? required('h1', stage)).focus({ preventScroll: true });
}
