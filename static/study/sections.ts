export type Toggle = 'expand' | 'collapse';

/** Reports each section of a summary, and each "More", that the person opens or closes below `root`. */
export function watchSections(root: Node, report: (type: Toggle, section: string, control: Element) => void): void {
  // A `toggle` event would also come for a section that is open from the start. A key on a heading makes a click.
  root.addEventListener('click', (event) => {
    const heading = (event.target as Element).closest('.summary summary');
    if (heading)
      report(heading.parentElement!.hasAttribute('open') ? 'collapse' : 'expand', heading.textContent.trim(), heading);
  });
  root.addEventListener('change', (event) => {
    const box = event.target as HTMLInputElement;
    const label = box.closest('.summary :is(.more, .unfold)');
    if (label) report(box.checked ? 'expand' : 'collapse', label.matches('.more') ? 'More' : 'Summary', box);
  });
}
