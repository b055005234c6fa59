/** Where a form asks to go back to, if that is on this server; else the home page. */
export function localPath(address: string): string {
  const base = 'http://skimtree.invalid';
  const url = URL.parse(address, base);
  return url?.origin === base && !url.pathname.startsWith('//') ? url.pathname + url.search : '/';
}
