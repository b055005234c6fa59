import { z } from 'zod';
import { serverSettings } from './server.ts';

/** Every area's settings, in one flat object. Each is described in docs/settings.md. */
export const settingsSchema = z.object({
  ...serverSettings,
});

export type Settings = z.output<typeof settingsSchema>;
export type SettingName = keyof Settings;
