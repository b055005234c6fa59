import type { Command } from 'commander';
import { define as close } from '../study/close.ts';
import { define as create } from '../study/create.ts';
import { define as exportData } from '../study/export.ts';
import { define as importBundle } from '../study/import.ts';
import { define as launch } from '../study/launch.ts';
import { define as list } from '../study/list.ts';
import { define as pilot } from '../study/pilot.ts';
import { define as report } from '../study/report.ts';
import { define as schema } from '../study/schema.ts';

export function define(study: Command): void {
  for (const add of [create, list, pilot, launch, close, exportData, report, importBundle, schema]) add(study);
}
