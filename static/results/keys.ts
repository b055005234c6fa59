import { required } from '../dom.ts';

function currentRank(): number {
  return Number(document.activeElement?.closest<HTMLElement>('[data-rank]')?.dataset.rank ?? 0);
}

/** After Back or scrolling, no result has the focus, and moving starts with the first that is in view. */
function move(step: number): void {
  const results = [...document.querySelectorAll('.result')];
  const result = currentRank()
    ? results[Math.max(0, currentRank() - 1 + step)]
    : results.find((each) => each.getBoundingClientRect().top >= 0);
  result?.querySelector('a')?.focus({ preventScroll: true });
  result?.scrollIntoView({ block: 'nearest' });
}

/** Clicks the first of the current result's controls that is on show. */
function press(...selectors: string[]): void {
  const controls = selectors.map((selector) =>
    document.querySelector<HTMLElement>(`[data-rank="${currentRank()}"] ${selector}`),
  );
  controls.find((control) => control?.offsetParent)?.click();
}

const ACTIONS: Record<string, (() => void) | undefined> = {
  '/': () => {
    const box = required<HTMLInputElement>('[name=q]');
    box.focus();
    box.select();
  },
  j: () => move(1),
  k: () => move(-1),
  m: () => press('.ask', '.more input', '.unfold input'),
  r: () => press('.to-reader'),
  n: () => document.querySelector<HTMLElement>('[rel=next]')?.click(),
  p: () => document.querySelector<HTMLElement>('[rel=prev]')?.click(),
};

export function listenForKeys(): void {
  document.addEventListener('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (event.key === 'Escape') {
      document.querySelector('.menu[open]')?.removeAttribute('open');
      if (!target.matches('[name=q]')) return;
      // Escape would otherwise empty the box.
      event.preventDefault();
      target.blur();
    }
    const action = ACTIONS[event.key];
    const typing = target.matches('input:not([type=checkbox]), select, textarea');
    if (!action || typing || event.ctrlKey || event.metaKey || event.altKey || !document.querySelector('[data-keys]'))
      return;
    event.preventDefault();
    action();
  });
}
