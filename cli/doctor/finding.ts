import { explainsItself } from '../messages.ts';

/** One line of the doctor's report. A `note` is worth knowing, but nothing is broken. */
export interface Finding {
  subject: string;
  status: 'ok' | 'note' | 'problem';
  /** How it is and, unless all is well, what to do. */
  message: string;
}

export type Verdict = Omit<Finding, 'subject'>;

export const ok = (message: string): Verdict => ({ status: 'ok', message });
export const note = (message: string): Verdict => ({ status: 'note', message });
export const problem = (message: string): Verdict => ({ status: 'problem', message });

/** Runs one check. The fault that would stop another command becomes its finding. */
export async function examine(subject: string, check: () => Verdict | Promise<Verdict>): Promise<Finding> {
  try {
    return { subject, ...(await check()) };
  } catch (error) {
    if (!explainsItself(error)) throw error;
    return { subject, ...problem(error.message) };
  }
}
