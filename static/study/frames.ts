import { backOff, clearProblem, showProblem } from './status.ts';

export interface FrameRequest {
  url: string;
  title: string;
  /** A frozen page runs no scripts. It keeps our origin, so that keys pressed in it can be heard. */
  frozen: boolean;
  signal: AbortSignal;
  /** Work on the page before it shows. */
  prepare?(page: Document): Promise<void>;
}

/**
 * Adds a frame to `holder` and gives it once it has loaded, trying until it does. Each try is a new frame, because
 * that adds nothing to the history. Never settles if the signal aborts.
 */
export async function loadFrame(holder: Element, request: FrameRequest): Promise<HTMLIFrameElement> {
  const { url, title, frozen, signal } = request;
  for (let failures = 0; !signal.aborted; failures++) {
    const frame = Object.assign(document.createElement('iframe'), { src: url, title, className: 'loading' });
    if (frozen) frame.sandbox.add('allow-same-origin');
    await new Promise((resolve) => {
      frame.addEventListener('load', resolve);
      holder.append(frame);
    });
    // The browser's own error page is closed to us, and ours and a proxy's have no such mark.
    const loaded = frame.contentDocument?.querySelector(frozen ? 'html[data-frozen]' : 'form[role=search]');
    if (loaded) await request.prepare?.(frame.contentDocument!);
    if (loaded && !signal.aborted) {
      clearProblem('unloaded');
      frame.className = '';
      if (frozen) keepOnPage(frame.contentDocument!);
      return frame;
    }
    frame.remove();
    if (!signal.aborted) showProblem('unloaded');
    await backOff(failures);
  }
  clearProblem('unloaded');
  return new Promise(() => {});
}

export function scrollToAnchor(page: Document, anchor: string): void {
  if (anchor) (page.getElementById(anchor) ?? page.getElementsByName(anchor)[0])?.scrollIntoView();
}

/** A frozen page's links all point into itself. They are followed here, so that none makes an entry in the history. */
function keepOnPage(page: Document): void {
  page.addEventListener('auxclick', (event) => event.preventDefault());
  page.addEventListener('click', (event) => {
    const link = (event.target as Element).closest('a[href]');
    if (!link) return;
    event.preventDefault();
    scrollToAnchor(page, link.getAttribute('href')!.slice(1));
  });
}
