import type { PageMeta } from '../../read/types.ts';

/** Whether a page's title says that it is of a forum, where comments are the content. */
export function namesForum({ title }: PageMeta): boolean {
  return /\b(?:forums?|community|discussions?|q&a)\b/i.test(title);
}
