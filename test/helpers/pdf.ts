/**
 * A PDF from pages of lines: `{text, size?, bold?, gap?, x?, y?}`. Each line stands below the last unless it has a `y`.
 * `bookmarks` is a flat outline: `[title, page]`, with pages from 0.
 */
export function makePdf(pages, bookmarks = []) {
  const font = (name) => `<< /Type /Font /Subtype /Type1 /BaseFont /${name} /Encoding /WinAnsiEncoding >>`;
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, i) => `${5 + 2 * i} 0 R`).join(' ')}] >>`,
    font('Helvetica'),
    font('Helvetica-Bold'),
  ];
  for (const lines of pages) {
    let baseline = 760;
    const drawn = lines.map(({ text, size = 10, bold, gap = 0, x = 60, y }) => {
      baseline = y ?? baseline - size * 1.2 - gap;
      return `BT /${bold ? 'B' : 'R'} ${size} Tf ${x} ${baseline} Td (${text.replace(/[()\\]/g, '\\$&')}) Tj ET`;
    });
    const stream = drawn.join('\n');
    objects.push(
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Contents ${objects.length + 2} 0 R
          /Resources << /Font << /R 3 0 R /B 4 0 R >> >> >>`,
      `<< /Length ${stream.length} >>\nstream\n${stream}\nendstream`,
    );
  }
  if (bookmarks.length > 0) {
    const root = objects.length + 1;
    objects[0] = `<< /Type /Catalog /Pages 2 0 R /Outlines ${root} 0 R >>`;
    objects.push(`<< /Type /Outlines /First ${root + 1} 0 R >>`);
    bookmarks.forEach(([title, page], i) => {
      const next = i + 1 < bookmarks.length ? `/Next ${root + i + 2} 0 R` : '';
      objects.push(`<< /Title (${title}) /Parent ${root} 0 R /Dest [${5 + 2 * page} 0 R /Fit] ${next} >>`);
    });
  }
  let file = '%PDF-1.4\n';
  let table = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  objects.forEach((object, i) => {
    table += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${i + 1} 0 obj\n${object}\nendobj\n`;
  });
  const trailer = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R >>\nstartxref\n${file.length}\n%%EOF\n`;
  return Buffer.from(file + table + trailer, 'latin1');
}

export const MILL_PDF = makePdf([
  [
    { text: 'Tide mills of the estuary', size: 22, bold: true },
    { text: 'The pond', size: 14, bold: true, gap: 20 },
    { text: 'The rising tide fills a pond behind the mill through a gate that the ebb', gap: 8 },
    { text: 'pushes shut again, so that the water is held until the miller needs it.' },
    { text: 'The wheel', size: 14, bold: true, gap: 20 },
    { text: 'An undershot wheel turns for about five hours on every tide, and drives', gap: 8 },
    { text: 'two pairs of stones that grind barley for the brewery across the river.' },
  ],
]);
