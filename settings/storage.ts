import { homedir } from 'node:os';
import { join } from 'node:path';
import { z } from 'zod';

export const storageSettings = {
  data: z
    .string()
    .min(1)
    .default(() => join(process.env.XDG_DATA_HOME || join(homedir(), '.local', 'share'), 'skimtree'))
    .describe('The folder that holds collections and studies.'),
};
