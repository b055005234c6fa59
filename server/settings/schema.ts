import { z } from 'zod';
import { renderingSettings } from '../pages/rendering/settings.ts';
import { pageSettings } from '../pages/settings.ts';
import { searchSettings } from '../search/settings.ts';
import { storageSettings } from '../storage/settings.ts';
import { serverSettings } from './server.ts';

/** Every area's settings, in one flat object. Each is described in docs/settings.md. */
export const settingsSchema = z.object({
  ...serverSettings,
  ...storageSettings,
  ...searchSettings,
  ...pageSettings,
  ...renderingSettings,
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingName = keyof Settings;
