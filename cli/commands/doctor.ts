import type { Command } from 'commander';
import type { Finding } from '../doctor/finding.ts';
import { printable } from '../messages.ts';
import { addSettingOptions, settingsOf } from '../setting-options.ts';

export function define(command: Command): void {
  command.option('--json', 'print the findings as JSON');
  addSettingOptions(command, ['data', 'providers', 'allowHosts', 'opensearch', 'chromium']);
  command.action(async ({ json }: { json?: boolean }) => {
    const { examineAll } = await import('../doctor/examinations.ts');
    const findings: Finding[] = [];
    for await (const finding of examineAll(() => settingsOf(command))) {
      findings.push(finding);
      if (!json) console.log(printable(`${finding.status.padEnd(8)} ${finding.subject}: ${finding.message}`));
    }
    if (json) console.log(JSON.stringify(findings));
    if (findings.some(({ status }) => status === 'problem')) process.exitCode = 1;
  });
}
