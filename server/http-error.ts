import { InputError } from '../analysis/input-error.ts';

/** A refusal with its own status. Any other `InputError` is answered with 400. */
export class HttpError extends InputError {
  override readonly name: string = 'HttpError';
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}
