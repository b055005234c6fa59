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
