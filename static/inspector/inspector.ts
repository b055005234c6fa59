import { required } from '../dom.ts';
import { type Place, ShownPage } from './shown-page.ts';

const panel = required('#inspection');
const lines = [...panel.querySelectorAll<HTMLElement>('.line')];

/** `data-rows` lists lines, as in `3 5`, or spans them, as in `3-5`. */
function rowsOf(element: HTMLElement): number[] {
  return (element.dataset.rows?.match(/[\d-]+/g) ?? []).flatMap((span) => {
    const [first, last = first] = span.split('-').map(Number);
    return Array.from({ length: last - first + 1 }, (_, index) => first + index);
  });
}

/** Segments take a browser some seconds, so they are asked for when they come into view. */
function offerSegments(form: HTMLFormElement): void {
  const drawn = required('#drawn');
  let asking = new AbortController();
  async function load(): Promise<void> {
    asking.abort();
    const { signal } = (asking = new AbortController());
    drawn.textContent = 'Rendering the page…';
    try {
      const query = new URLSearchParams([...new FormData(form)] as string[][]);
      const reply = await fetch(`${form.action}?${query}`, { signal, headers: { Accept: 'text/html' } });
      const page = new DOMParser().parseFromString(await reply.text(), 'text/html');
      drawn.replaceChildren(...required(reply.ok ? '#drawn' : 'main p', page).childNodes);
    } catch {
      if (!signal.aborted) drawn.textContent = 'The server did not answer. Press Compare to try again.';
    }
  }
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void load();
  });
  const observer = new IntersectionObserver((entries) => {
    if (!entries.some(({ isIntersecting }) => isIntersecting)) return;
    observer.disconnect();
    void load();
  });
  observer.observe(form);
}

/** A jump to a part of the panel scrolls the window too, which would push the panel's own links out of sight. */
function keepPanelInView(): void {
  requestAnimationFrame(() => panel.querySelector(':target') && scrollTo(0, 0));
}
required('nav', panel).addEventListener('click', keepPanelInView);

const segmentsForm = document.querySelector<HTMLFormElement>('#segments form');
if (segmentsForm) offerSegments(segmentsForm);

const page = await ShownPage.of(lines.map((line) => line.textContent));

function placesOf(element: HTMLElement): (Place | undefined)[] {
  return rowsOf(element).map((row) => page.placeOf(row, element.querySelector('.picked')?.textContent));
}

function paint(): void {
  if (!panel.offsetParent) return;
  const withRole = (role: RegExp): (Place | undefined)[] =>
    lines.map((line, index) => (role.test(line.dataset.role!) ? page.placeOf(index) : undefined));
  page.mark('clutter', withRole(/clutter/));
  page.mark('heading', withRole(/head/));
  page.mark('picked', [...panel.querySelectorAll<HTMLElement>('.pick:not(.heading)')].flatMap(placesOf));
  page.mark('selected', []);
}

function select(element: HTMLElement): void {
  panel.querySelector('[aria-current]')?.removeAttribute('aria-current');
  element.setAttribute('aria-current', 'true');
  const places = placesOf(element);
  page.mark('selected', places);
  page.reveal(places.find(Boolean));
}

panel.addEventListener('click', ({ target }) => {
  const element = (target as Element).closest<HTMLElement>('[data-rows]');
  if (element) select(element);
});
page.onClick((line) => {
  if (!panel.offsetParent) return;
  lines[line].closest('details')?.setAttribute('open', '');
  select(lines[line].parentElement!);
  lines[line].parentElement!.focus();
});
// In a saved file the editor shares the frame.
addEventListener('hashchange', paint);
paint();
keepPanelInView();
