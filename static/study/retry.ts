const FIRST_WAIT_MS = 250;
const MAX_WAIT_MS = 5000;

/** Waits longer after each failure, by a random share so that many browsers do not return at once, or until online. */
export function backOff(failures: number): Promise<void> {
  const wait = Math.min(MAX_WAIT_MS, FIRST_WAIT_MS * 2 ** failures) * (0.5 + Math.random() / 2);
  return new Promise((resolve) => {
    const wake = (): void => {
      clearTimeout(timer);
      removeEventListener('online', wake);
      resolve();
    };
    const timer = setTimeout(wake, wait);
    addEventListener('online', wake);
  });
}
