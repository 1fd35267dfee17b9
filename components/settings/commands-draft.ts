import type { Commands } from '@/server/model/settings/settings';

/** Commands as they are being typed: in order, and possibly blank. */
export interface CommandsDraft {
  setup: string;
  preview: string;
  checks: { name: string; command: string }[];
}

export const toDraft = ({ setup = '', preview = '', checks = {} }: Commands): CommandsDraft => ({
  setup,
  preview,
  checks: Object.entries(checks).map(([name, command]) => ({ name, command })),
});

/** A check with no name, or with one that is taken, gets a number rather than being lost. */
export function fromDraft(draft: CommandsDraft): Commands {
  const checks = new Map<string, string>();
  for (const { name, command } of draft.checks.filter((check) => check.command.trim())) {
    const wanted = name.trim() || 'check';
    let unique = wanted;
    for (let number = 2; checks.has(unique); number++) unique = `${wanted}-${number}`;
    checks.set(unique, command.trim());
  }
  return {
    setup: draft.setup.trim(),
    preview: draft.preview.trim(),
    checks: Object.fromEntries(checks),
  };
}
