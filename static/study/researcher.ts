import { required } from '../dom.ts';

const REFRESH_MS = 2000;

const progress = required('#progress');
let shown = '';

async function refresh(): Promise<void> {
  const response = await fetch(progress.dataset.source!);
  if (!response.ok) throw new Error(response.statusText);
  const html = await response.text();
  // Drawing again would take the focus and the selection away.
  if (html === shown || progress.contains(document.activeElement) || !getSelection()?.isCollapsed) return;
  progress.innerHTML = shown = html;
}

async function keepFresh(): Promise<void> {
  if (!document.hidden) {
    required('#stale').hidden = await refresh().then(
      () => true,
      () => false,
    );
  }
  setTimeout(keepFresh, REFRESH_MS);
}

setTimeout(keepFresh, REFRESH_MS);
