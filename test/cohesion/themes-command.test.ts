import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { skimtree } from '../helpers/cli.ts';

const village = fileURLToPath(new URL('village.html', import.meta.url));

describe('skimtree themes', () => {
  it('lists each theme with its words and sections', async () => {
    const { stdout } = await skimtree(['themes', village]);
    expect(stdout).toMatch(
      /^Village news\n\n1\. boat, .*%\)\n +At the quay\n +After the storm\n\n2\. choir, .*\n +Saturday evening\n$/,
    );
  });

  it('gives anchors in JSON', async () => {
    const { themes } = JSON.parse((await skimtree(['themes', village, '--json'])).stdout);
    expect(themes[1].sections).toEqual([{ text: 'Saturday evening', anchor: 'evening', line: 2 }]);
  });

  it('says when there is none', async () => {
    expect((await skimtree(['themes', '-'], { input: '<p>Hello there.' })).stdout).toContain('No theme');
  });
});
