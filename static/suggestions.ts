// Makes the search box a combobox with suggestions. On a streamed page it may run before the box has arrived.

/** OpenSearch's format: what was typed, then the suggestions' texts, descriptions and addresses. */
type Reply = [string, string[], string[], string[]];

const PAUSE_MS = 80;

function element(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function withTypedMarked(text: string, typed: string): (Node | string)[] {
  const words = typed.replace(/^!\S+ /, '').trim();
  const start = text.toLowerCase().indexOf(words.toLowerCase());
  const end = start + words.length;
  return start < 0 ? [text] : [text.slice(0, start), element('mark', {}, text.slice(start, end)), text.slice(end)];
}

class Suggestions {
  readonly #box: HTMLInputElement;
  readonly #list = element('ul', { id: 'suggested', role: 'listbox', 'aria-label': 'Suggestions', hidden: '' });
  readonly #status = element('span', { role: 'status', class: 'visually-hidden' });
  #asking?: AbortController;
  #active = -1;

  constructor(box: HTMLInputElement) {
    this.#box = box;
    Object.assign(box, { type: 'text', role: 'combobox', ariaAutoComplete: 'list', ariaExpanded: 'false' });
    box.setAttribute('aria-controls', this.#list.id);
    box.parentElement!.append(this.#list, this.#status);
    box.addEventListener('input', () => void this.#ask());
    box.addEventListener('keydown', (event) => this.#onKey(event));
    box.addEventListener('blur', () => this.#close());
    box.form!.addEventListener('submit', () => this.#close());
    // The box keeps the focus, or the list would close before the click.
    this.#list.addEventListener('mousedown', (event) => event.preventDefault());
    this.#list.addEventListener('click', ({ target }) => this.#choose((target as Element).closest('li')));
  }

  async #ask(): Promise<void> {
    this.#asking?.abort();
    this.#select(-1);
    if (!this.#box.value.trim()) return this.#close();
    const { signal } = (this.#asking = new AbortController());
    const form = new URLSearchParams([...new FormData(this.#box.form!)] as string[][]);
    await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
    try {
      const response = await fetch(`/suggest?${form}`, { signal, headers: { accept: 'application/json' } });
      this.#show(response.ok ? ((await response.json()) as Reply) : ['', [], [], []]);
    } catch {
      if (!signal.aborted) this.#close();
    }
  }

  #show([typed, texts, descriptions, urls]: Reply): void {
    const options = texts.map((text, at) =>
      element(
        'li',
        { id: `suggested-${at}`, role: 'option', 'data-text': text, 'data-url': urls[at] },
        element('bdi', {}, ...withTypedMarked(text, typed)),
        ' ',
        element('small', { dir: 'auto' }, descriptions[at]),
      ),
    );
    this.#list.replaceChildren(...options);
    this.#list.hidden = options.length === 0;
    this.#box.ariaExpanded = String(options.length > 0);
    this.#status.textContent = options.length > 0 ? `${options.length} suggestion${options.length > 1 ? 's' : ''}` : '';
    this.#select(-1);
  }

  #close(): void {
    this.#asking?.abort();
    this.#show(['', [], [], []]);
  }

  #select(index: number): void {
    this.#active = index;
    [...this.#list.children].forEach((option, at) => (option.ariaSelected = String(at === index)));
    if (index < 0) this.#box.removeAttribute('aria-activedescendant');
    else this.#box.setAttribute('aria-activedescendant', this.#list.children[index].id);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing) return;
    const { length } = this.#list.children;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && length === 0) void this.#ask();
    // What was typed has a place in the round too.
    else if (step) this.#select(((this.#active + 1 + step + length + 1) % (length + 1)) - 1);
    else if (event.key === 'Enter' && this.#active >= 0) this.#choose(this.#list.children[this.#active] as HTMLElement);
    else if (event.key === 'Escape' && length > 0) this.#close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  #choose(option: HTMLElement | null): void {
    if (!option) return;
    const { text = '', url } = option.dataset;
    this.#close();
    if (url) return location.assign(url);
    this.#box.value = text;
    // A bang ends with a space, as the query is still to come.
    if (!text.endsWith(' ')) this.#box.form!.requestSubmit();
  }
}

function start(): void {
  const box = document.querySelector<HTMLInputElement>('[data-suggests]:not([role])');
  if (box) void new Suggestions(box);
}

start();
document.addEventListener('focusin', start);
