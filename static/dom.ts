/** The element that a page's own template must contain; its absence is a bug, not a state to handle. */
export function required<T extends Element = HTMLElement>(selector: string, root: ParentNode = document): T {
  const element = root.querySelector<T>(selector);
  if (!element) throw new Error(`The page has no ${selector}`);
  return element;
}

/** Storage may be blocked or full. Then nothing is kept beyond the page, which works all the same. */
export function withStorage<T>(name: 'localStorage' | 'sessionStorage', use: (storage: Storage) => T): T | undefined {
  try {
    return use(window[name]);
  } catch {
    return undefined;
  }
}
