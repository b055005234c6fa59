import { z } from 'zod';
import { pageSettings, renderingSettings } from './fetching.ts';
import { type ProviderKeys, searchSettings } from './search.ts';
import { serverSettings, storageSettings } from './server.ts';

/** Every area's settings, in one flat object. Each is described in docs/settings.md. */
export const settingsSchema = z.object({
  ...serverSettings,
  ...storageSettings,
  ...searchSettings,
  ...pageSettings,
  ...renderingSettings,
});

export type Settings = z.output<typeof settingsSchema> & ProviderKeys;
/** As a program gives them, leaving out those that have a default. */
export type SettingValues = z.input<typeof settingsSchema> & ProviderKeys;
