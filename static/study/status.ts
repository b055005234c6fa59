import { required } from '../dom.ts';

const PROBLEMS = {
  unsaved:
    'Your latest answers are not saved yet: the connection or the study’s server is down. Please keep this page open: it will go on by itself.',
  unloaded: 'The page cannot be loaded just now. Please keep this window open: it will go on by itself.',
};

const shown = new Map<keyof typeof PROBLEMS, string>();

function draw(): void {
  const alert = required('#problem');
  const [text = ''] = shown.values();
  if (alert.textContent !== text) alert.textContent = text;
}

export function showProblem(problem: keyof typeof PROBLEMS, text = PROBLEMS[problem]): void {
  shown.set(problem, text);
  draw();
}

export function hasProblem(problem: keyof typeof PROBLEMS): boolean {
  return shown.has(problem);
}

export function clearProblem(problem: keyof typeof PROBLEMS): void {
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
