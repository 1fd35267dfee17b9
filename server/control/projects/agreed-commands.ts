import type { Origin } from '../../model/protocol/job';
import { hasChecks } from '../../model/run/baseline';
import { type Commands, type Settings, resolveSettings } from '../../model/settings/settings';
import type { Project } from '../../store/database';
import { type Message, say } from '../../text/message';
import type { Control } from '../core/control';

const RUNS_SEARCHED = 50;

/**
 * For a project whose files and settings name no checks: the commands that people agreed for its
 * last finished run.
 */
export async function agreedCommands(
  { db }: Control,
  { id: projectId }: Project,
  baseBranch: string,
): Promise<{ commands: Commands; notice: Message } | undefined> {
  const rows = await db.run.findMany({
    where: { projectId, status: 'done', trial: false },
    orderBy: { endedAt: 'desc' },
    take: RUNS_SEARCHED,
    select: { title: true, origin: true, settings: true },
  });
  const runs = rows as unknown as { title: string; origin: Origin; settings: Settings }[];
  // Checks that the project once named, and no longer does, were taken out on purpose.
  const last = runs.find(
    ({ origin, settings }) =>
      origin.commands &&
      !hasChecks(origin.commands) &&
      origin.baseBranch === baseBranch &&
      hasChecks(settings),
  );
  if (!last) return undefined;
  const { setup, checks, preview } = last.settings;
  return {
    commands: { setup, checks, preview },
    notice: say(
      `The commands are those of the run "${last.title}". To change them, name "checks" in .harness/config.yaml or in the project's settings.`,
      `命令沿用自运行“${last.title}”。如需更改，请在 .harness/config.yaml 或项目设置中指定“checks”。`,
    ),
  };
}

/** What the project does name comes first. */
export const withAgreed = (named: Settings, { setup, checks, preview }: Commands): Settings =>
  resolveSettings(named, {
    checks,
    setup: named.setup ?? setup,
    preview: named.preview ?? preview,
  });
