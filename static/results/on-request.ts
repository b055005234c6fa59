/** Fetches a summary into the slot that holds this link. Returns false if the server did not give one. */
export async function ask(link: HTMLAnchorElement): Promise<boolean> {
  const slot = link.closest<HTMLElement>('.answer')!;
  link.ariaBusy = 'true';
  try {
    const { rank = '' } = slot.dataset;
    const snippet = document.querySelector(`.result[data-rank="${rank}"] .snippet`)?.textContent ?? '';
    const response = await fetch(`${link.href}&${new URLSearchParams({ slot: rank, snippet })}`);
    if (!response.ok) return false;
    const reply = document.createElement('template');
    reply.innerHTML = await response.text();
    const [answer, ...facts] = reply.content.children;
    slot.replaceChildren(...answer.childNodes);
    slot.after(...facts);
    slot.dataset.asked = '';
    return true;
  } catch {
    return false;
  } finally {
    link.ariaBusy = null;
  }
}

export function listenForAsking(): void {
  document.addEventListener('click', async (event) => {
    const link = (event.target as Element).closest<HTMLAnchorElement>('.ask');
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (link.ariaBusy) return;
    const slot = link.closest<HTMLElement>('.answer')!;
    // The link's own page says what went wrong.
    if (!(await ask(link))) return location.assign(link.href);
    const unfold = slot.querySelector<HTMLInputElement>('.unfold input');
    if (unfold) unfold.checked = true;
    // The link that had the focus is gone.
    if (document.activeElement === document.body) {
      slot.tabIndex = -1;
      slot.focus({ preventScroll: true });
    }
    slot.dispatchEvent(new Event('change', { bubbles: true }));
  });
}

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
