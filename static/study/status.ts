import { required } from '../dom.ts';

const PHRASES = JSON.parse(required('#stage').dataset.phrases!) as Record<string, string>;

/** One of the phrases that the session's page hands on, with its gaps filled. */
export function say(name: string, gaps: Record<string, string | number> = {}): string {
  return PHRASES[name].replaceAll(/\{(\w+)\}/g, (gap, key: string) => String(gaps[key] ?? gap));
}

type Problem = 'unsaved' | 'unloaded';

const shown = new Map<Problem, string>();

function draw(): void {
  const alert = required('#problem');
  const [text = ''] = shown.values();
  if (alert.textContent !== text) alert.textContent = text;
}

export function showProblem(problem: Problem, text = say(problem)): void {
  shown.set(problem, text);
  draw();
}

export function hasProblem(problem: Problem): boolean {
  return shown.has(problem);
}

export function clearProblem(problem: Problem): void {
  shown.delete(problem);
  draw();
}

const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 5000;

/** Waits longer after each failure, by a random share so that many browsers do not return at once, or until online. */
export function backOff(failures: number): Promise<void> {
  const wait = Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener('online', wake);
      resolve();
    };
    const timer = setTimeout(wake, wait);
    addEventListener('online', wake);
  });
}
