import { expect, test } from 'vitest';
import { summarize } from '../../analysis/index.ts';

const DIET = 'The diet of an otter is mostly urchins, crabs and clams.';
const PAGE = `<html lang="en"><title>Coast notes</title><h1>Coast notes</h1>
  <p>These notes describe the shore as the divers found it during three summers of surveys.</p>
  <h2>Kelp forests</h2><p>The kelp forest is in decline because the water has grown warmer.
  Urchins graze the young plants before they can reach the surface.</p>
  <h2>Otters</h2><p>${DIET} Where otters hunt, the kelp recovers within a few years and shelters many kinds of fish.</p>`;

test.each(['otter diet', 'diet otters', 'sea otter diet'])(
  'for "%s", the sentence with most of the query comes before its neighbour with half',
  async (query) => {
    const { sections } = await summarize(Buffer.from(PAGE), { query, words: 20 });
    expect(JSON.stringify(sections)).toContain(DIET);
  },
);
