// The results page works without this script. It runs while the page is still arriving, so it listens on the document.
import { listenForKeys } from './results/keys.ts';
import { keepOpenParts, listenForAsking } from './results/on-request.ts';

listenForKeys();
listenForAsking();
keepOpenParts();

document.addEventListener('change', ({ target }) => {
  if (target instanceof HTMLSelectElement) target.form?.requestSubmit();
  if (!(target instanceof HTMLInputElement && target.closest('.more'))) return;
  for (const section of target.closest('.summary')!.querySelectorAll<HTMLDetailsElement>('.closed')) {
    section.open = target.checked;
  }
});

// After Back, the search box and the filters must say what these results are for.
addEventListener('pageshow', ({ persisted }) => persisted && document.forms.namedItem('search')?.reset());

document.addEventListener('click', ({ target }) => {
  const menu = document.querySelector<HTMLDetailsElement>('.menu[open]');
  if (menu && !menu.contains(target as Node)) menu.open = false;
});
