import { ask } from './on-request.ts';

/** By result's address: whether its summary was asked for, and the state of each of its sections and switches. */
type OpenParts = Record<string, { asked: boolean; open: boolean[] } | undefined>;
type Part = HTMLDetailsElement | HTMLInputElement;

const partsOf = (slot: Element): Part[] => [...slot.querySelectorAll<Part>('details, input')];
const isOpen = (part: Part): boolean => ('open' in part ? part.open : part.checked);

/**
 * Keeps what is open in the history entry, for when Back loads the page anew. Browsers do that if the page was still
 * streaming when it was left, or when they are short of memory.
 */
export function keepOpenParts(): void {
  const kept: OpenParts = { ...history.state?.openParts };
  const restored = new WeakSet<Element>();

  const restore = async (slot: HTMLElement): Promise<void> => {
    const state = kept[slot.dataset.url!];
    const link = slot.querySelector<HTMLAnchorElement>('.ask');
    if (state?.asked && link) await ask(link);
    const parts = partsOf(slot);
    if (state?.open.length !== parts.length) return;
    parts.forEach((part, index) => Object.assign(part, { ['open' in part ? 'open' : 'checked']: state.open[index] }));
  };

  // A slot is whole once its last line, or the reason why it has no summary, is there.
  const restoreNewSlots = (): void => {
    for (const slot of document.querySelectorAll<HTMLElement>('.answer:has(.more input, .ask)')) {
      if (restored.has(slot)) continue;
      restored.add(slot);
      void restore(slot);
    }
  };
  if (Object.keys(kept).length > 0) {
    restoreNewSlots();
    new MutationObserver(restoreNewSlots).observe(document, { childList: true, subtree: true });
  }

  const keep = ({ target }: Event): void => {
    const slot = (target as Element).closest<HTMLElement>('.answer');
    if (!slot) return;
    restored.add(slot);
    // A section opens only after its click has been handled.
    setTimeout(() => {
      kept[slot.dataset.url!] = { asked: 'asked' in slot.dataset, open: partsOf(slot).map(isOpen) };
      history.replaceState({ ...history.state, openParts: kept }, '');
    });
  };
  document.addEventListener('change', keep);
  document.addEventListener('click', (event) => {
    if ((event.target as Element).closest('summary')) keep(event);
  });
}
