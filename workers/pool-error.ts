export type PoolFault = 'busy' | 'time' | 'memory' | 'crash' | 'closed';

/** The pool, and not the task's own code, ended a task. */
export class PoolError extends Error {
  override readonly name: string = 'PoolError';
  readonly fault: PoolFault;

  constructor(fault: PoolFault, message: string, options?: ErrorOptions) {
    super(message, options);
    this.fault = fault;
  }
}
