// The peer of `summarize --batch`: a process that extracts each file that it is given.
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { Readability } from '@mozilla/readability';
import { parseHTML } from 'linkedom';

for (const file of process.argv.slice(2)) {
  const bytes = file.endsWith('.gz') ? gunzipSync(readFileSync(file)) : readFileSync(file);
  const article = new Readability(parseHTML(bytes.toString()).document).parse();
  console.log(JSON.stringify({ file, title: article?.title, text: article?.textContent }));
}
