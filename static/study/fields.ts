import { withStorage } from '../dom.ts';
import { say } from './status.ts';

type Field = HTMLInputElement | HTMLTextAreaElement;
type Values = Record<string, string[]>;

const isTicked = (field: Field): field is HTMLInputElement => field.type === 'radio' || field.type === 'checkbox';

/** The questions of a step. What is filled in outlives a reload of the tab, until it is handed in. */
export class Fields {
  readonly #fields: Field[];
  readonly #key: string;

  constructor(form: HTMLFormElement, key: string) {
    this.#key = key;
    this.#fields = [...form.querySelectorAll<Field>('[name]')];
    this.#restore(JSON.parse(withStorage('sessionStorage', (storage) => storage.getItem(key)) ?? '{}') as Values);
    this.#check();
    form.addEventListener('submit', (event) => event.preventDefault());
    // A slider's starting place is no answer. A click there makes it one, though nothing moves.
    for (const type of ['input', 'click']) {
      form.addEventListener(type, ({ target }) => {
        (target as Element).classList.remove('unset');
        this.#check();
        withStorage('sessionStorage', (storage) => storage.setItem(key, JSON.stringify(this.#values())));
      });
    }
  }

  handIn(): Values {
    withStorage('sessionStorage', (storage) => storage.removeItem(this.#key));
    return this.#values();
  }

  #values(): Values {
    const given = this.#fields.filter((field) => (isTicked(field) ? field.checked : !field.matches('.unset')));
    return Object.fromEntries(
      given.map(({ name }) => [name, given.filter((field) => field.name === name).map(({ value }) => value)]),
    );
  }

  #restore(values: Values): void {
    for (const field of this.#fields.filter(({ name }) => Object.hasOwn(values, name))) {
      if (isTicked(field)) field.checked = values[field.name].includes(field.value);
      else field.value = values[field.name][0];
      field.classList.remove('unset');
    }
  }

  /** What the attribute `required` cannot say. */
  #check(): void {
    for (const field of this.#fields) {
      const group = field.closest('[data-needs-one]');
      if (group) field.setCustomValidity(group.querySelector(':checked') ? '' : say('chooseOne'));
      else if (field.matches('[data-needs-value]'))
        field.setCustomValidity(field.matches('.unset') ? say('moveSlider') : '');
      else if (field.matches('textarea[required]')) field.setCustomValidity(field.value.trim() ? '' : say('fillIn'));
    }
  }
}
