import { required } from '../dom.ts';
import { ShownPage } from '../inspector/shown-page.ts';
import { depthsOf, type Mark, MAX_LEVEL, type Role, shifted, withMark } from './marks.ts';

const PAGE_OF_LINES = 15;

const editor = required('#editor');
const list = required('[role=listbox]', editor);
const status = required('[role=status]', editor);
const items = [...list.children] as HTMLElement[];
const save = saverFor(editor);
const page = await ShownPage.of(items.map((item) => item.textContent));

let marks: Mark[] = items.map(({ dataset }) => ({ role: dataset.role as Role, level: Number(dataset.level) }));
let saved = marks;
let saving = false;
const history: { marks: Mark[]; cursor: number }[] = [];
/** The selection runs from the anchor to the cursor. */
let cursor = 0;
let anchor = 0;

function selection(): number[] {
  return Array.from({ length: Math.abs(cursor - anchor) + 1 }, (_, index) => Math.min(cursor, anchor) + index);
}

function say(message: string, failed = false): void {
  status.textContent = message;
  status.classList.toggle('failed', failed);
}

function paint(): void {
  const depths = depthsOf(marks);
  for (const [line, { role, level }] of marks.entries()) {
    const item = items[line];
    const badge = role === 'heading' ? `Heading ${level}` : role;
    // A long page stays quick if only what changed is touched.
    if (item.firstChild!.textContent !== badge) [item.firstChild!.textContent, item.dataset.role] = [badge, role];
    const depth = String(depths[line]);
    if (item.style.getPropertyValue('--depth') !== depth) item.style.setProperty('--depth', depth);
  }
  const where = (role: RegExp): ReturnType<ShownPage['placeOf']>[] =>
    marks.map((mark, line) => (role.test(mark.role) ? page.placeOf(line) : undefined));
  page.mark('clutter', where(/clutter/));
  page.mark('heading', where(/head/));
  page.mark('picked', []);
}

function moveTo(line: number, extend = false): void {
  if (items.length === 0) return;
  for (const old of selection()) items[old].ariaSelected = 'false';
  cursor = Math.min(items.length - 1, Math.max(0, line));
  if (!extend) anchor = cursor;
  for (const now of selection()) items[now].ariaSelected = 'true';
  list.setAttribute('aria-activedescendant', items[cursor].id);
  items[cursor].scrollIntoView({ block: 'nearest' });
  page.mark(
    'selected',
    selection().map((selected) => page.placeOf(selected)),
  );
  page.reveal(page.placeOf(cursor));
}

function show(changed: Mark[]): void {
  marks = changed;
  paint();
  say(marks === saved ? 'No changes.' : 'Not saved yet.');
}

function change(how: (mark: Mark) => Mark): void {
  history.push({ marks, cursor: Math.min(cursor, anchor) });
  show(withMark(marks, selection(), how));
}

/** Goes on to the next line, so that a page is marked with one key a line. */
function mark(role: Role, level = 0): void {
  change(() => ({ role, level }));
  moveTo(Math.max(cursor, anchor) + 1);
}

function undo(): void {
  const earlier = history.pop();
  if (!earlier) return;
  show(earlier.marks);
  moveTo(earlier.cursor);
}

async function saveMarks(next?: string): Promise<void> {
  if (saving) return;
  const sending = marks;
  const lines = sending.flatMap(({ role, level }, line) => {
    const { hash, occurrence } = items[line].dataset;
    return role === 'clutter'
      ? []
      : { hash, occurrence: Number(occurrence) || undefined, role, level: level || undefined };
  });
  saving = true;
  say('Saving…');
  try {
    await save(lines);
    saved = sending;
    say(marks === saved ? 'Saved.' : 'Not saved yet.');
    if (next && marks === saved) location.assign(next);
  } catch (error) {
    say(`Not saved. ${(error as Error).message}`, true);
  } finally {
    saving = false;
  }
}

function headingFrom(step: number): number {
  for (let line = cursor + step; marks[line]; line += step) if (marks[line].role.startsWith('head')) return line;
  return cursor;
}

const MOVES: Record<string, () => number> = {
  ArrowDown: () => cursor + 1,
  ArrowUp: () => cursor - 1,
  j: () => cursor + 1,
  k: () => cursor - 1,
  PageDown: () => cursor + PAGE_OF_LINES,
  PageUp: () => cursor - PAGE_OF_LINES,
  Home: () => 0,
  End: () => items.length,
  n: () => headingFrom(1),
  p: () => headingFrom(-1),
};

const ACTIONS: Record<string, () => unknown> = {
  c: () => mark('clutter'),
  t: () => mark('text'),
  h: () => mark('headline'),
  ArrowLeft: () => change((old) => shifted(old, -1)),
  ArrowRight: () => change((old) => shifted(old, 1)),
  u: undo,
  s: () => saveMarks(),
  Enter: () => saveMarks(editor.querySelector<HTMLElement>('[data-next]')?.dataset.next),
};
for (let level = 1; level <= MAX_LEVEL; level++) ACTIONS[level] = () => mark('heading', level);
const editable = !('fixed' in editor.dataset) && items.length > 0;

function pick(line: number, { shiftKey }: MouseEvent): void {
  if (!editor.offsetParent) return;
  moveTo(line, shiftKey);
  list.focus({ preventScroll: true });
}

function open(): void {
  if (!editor.offsetParent) return;
  paint();
  moveTo(cursor);
  list.focus({ preventScroll: true });
}

list.addEventListener('keydown', (event) => {
  const letter = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const key = event.ctrlKey || event.metaKey ? { s: 's', z: 'u' }[letter] : letter;
  if (!key || event.altKey) return;
  if (MOVES[key]) moveTo(MOVES[key](), event.shiftKey);
  else if (ACTIONS[key] && editable) ACTIONS[key]();
  else return;
  event.preventDefault();
});
editor.addEventListener('click', (event) => {
  const target = event.target as Element;
  const item = target.closest<HTMLElement>('[role=option]');
  const key = target.closest<HTMLElement>('[data-key]')?.dataset.key;
  if (item) pick(items.indexOf(item), event);
  if (!key || !editable) return;
  ACTIONS[key]();
  list.focus({ preventScroll: true });
});
page.onClick(pick);
addEventListener('beforeunload', (event) => marks !== saved && event.preventDefault());
// In a saved file the inspector shares the frame.
addEventListener('hashchange', open);
open();

/** Hands labels to the server or, in a file that has none, to the person. Throws with the reason if that fails. */
function saverFor(editor: HTMLElement): (lines: object[]) => Promise<void> {
  const sent = JSON.parse(editor.dataset.sent!) as { source?: string };
  return async (lines) => {
    const labelledBy = required<HTMLInputElement>('[name=labelledBy]', editor).value.trim() || undefined;
    const body = JSON.stringify({ ...sent, labelledBy, lines });
    if ('download' in editor.dataset) {
      const href = URL.createObjectURL(new Blob([body, '\n']));
      return Object.assign(document.createElement('a'), { href, download: `${sent.source}.labels.jsonl` }).click();
    }
    const headers = {
      Accept: 'application/json',
      'Content-Type': 'application/json',
      'X-CSRF-Token': editor.dataset.csrf!,
    };
    const reply = await fetch(location.href, { method: 'POST', headers, body }).catch(() => {
      throw new Error('The server did not answer.');
    });
    if (reply.status === 401) throw new Error('Sign in again in another tab, then save.');
    const answer = (await reply.json().catch(() => ({}))) as { error?: string };
    if (!reply.ok) throw new Error(answer.error ?? `The server answered ${reply.status}.`);
    Object.assign(sent, answer);
  };
}
