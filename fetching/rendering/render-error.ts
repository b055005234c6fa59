import { InputError } from '../../files/input-error.ts';

/** One page could not be rendered. Other pages still can. */
export class RenderError extends InputError {}
