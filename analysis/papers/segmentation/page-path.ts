/** A path with a page's id in place of `{id}`. An id may be a path or a URL, and must not lead to another folder. */
export function pathForPage(pattern: string, id: string): string {
  return pattern.replaceAll('{id}', id.replace(/^\.+|[^\p{L}\p{N}._-]/gu, '_'));
}
