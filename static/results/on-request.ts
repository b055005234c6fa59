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
