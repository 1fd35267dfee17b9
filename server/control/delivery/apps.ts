import { nodesOf } from '../../engine/state';
import { holdsRole } from '../../model/people/access';
import { oneAtATime } from '../../system/one-at-a-time';
import { hashToken, newToken } from '../../system/tokens';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import { type LiveRun, loadRun } from '../core/live-run';
import { type OpenApp, type Visitor, closeApp } from '../core/open-app';
import { loadPerson } from '../people/access';
import { conflict, stepStateAt } from '../runs/steering';
import { startTrialAt } from '../runs/trials';

const MOST_OPEN = 8;
const TICKET_MS = 60_000;
const WORKFLOW = { name: 'open-the-app', steps: [{ id: 'app', skill: 'serve-app' }] };

/** The path on an app's origin where a ticket is exchanged for a cookie. */
export const APP_ENTRANCE = '/.story-harness/enter';

const NO_ADDRESS = say(
  'Apps need an address of their own on a shared server. Its owner can set HARNESS_APPS_URL.',
  '在共享服务器上，应用需要独立的地址。所有者可以设置 HARNESS_APPS_URL。',
);
const NO_PREVIEW = say(
  'This run has no preview command. Name one under "preview" in the settings.',
  '此运行没有预览命令。请在设置的“preview”中添加。',
);
const NO_CODE = say('This story has no code yet.', '该故事还没有代码。');

/** The run's head or, with `path`, that story as it landed or as it now is. */
function commitOf(run: LiveRun, path?: string): string {
  const { state } = run.snapshot;
  if (path === undefined) return state.head;
  stepStateAt(run, path);
  const { landed, code } = nodesOf(state).item(path);
  const commit = landed?.commit ?? code?.head;
  if (!commit) throw conflict(NO_CODE);
  return commit;
}

async function forgetEnded(control: Control): Promise<void> {
  const { openApps, db } = control;
  const where = { id: { in: [...openApps.keys()] }, status: 'running' as const };
  const running = new Set(
    (await db.run.findMany({ where, select: { id: true } })).map(({ id }) => id),
  );
  for (const app of openApps.values()) if (!running.has(app.id)) closeApp(control, app);
}

export const hasApp = async (control: Control, runId: string): Promise<boolean> =>
  Boolean((await loadRun(control, runId)).snapshot.settings.preview);

/** Starts the preview of a commit, unless it is open already. */
export async function openApp(
  control: Control,
  actor: Actor,
  { runId, path }: { runId: string; path?: string },
) {
  const { appsUrl, openApps } = control;
  const run = await loadRun(control, runId);
  if (!run.snapshot.settings.preview) throw new Refusal(NO_PREVIEW);
  if (!appsUrl) throw new Refusal(NO_ADDRESS);
  const commit = commitOf(run, path);
  const login = run.snapshot.settings.preview_login;
  return oneAtATime('open apps', async () => {
    await forgetEnded(control);
    const known = openApps.values().find((app) => app.runId === runId && app.commit === commit);
    if (known) return { id: known.id, commit, login };
    const [leastUsed] = [...openApps.values()].sort((a, b) => a.usedAt - b.usedAt);
    if (leastUsed && openApps.size >= MOST_OPEN) closeApp(control, leastUsed);

    const trial = { workflow: WORKFLOW, base: commit, head: commit };
    const { id } = await startTrialAt(control, actor, run, trial);
    openApps.set(id, {
      id,
      runId,
      projectId: run.projectId,
      commit,
      origin: appsUrl.replace('//', `//app-${id}.`),
      usedAt: Date.now(),
      tickets: new Map(),
      visitors: new Map(),
    });
    return { id, commit, login };
  });
}

/** A link that lets this person into the app, once. Nothing until the app listens. */
export function linkToApp(control: Control, visitor: Visitor, appId: string): string | null {
  const app = control.openApps.get(appId);
  if (!app?.served) return null;
  const ticket = newToken();
  app.tickets.set(hashToken(ticket), { ...visitor, expiresAt: Date.now() + TICKET_MS });
  return `${app.origin}${APP_ENTRANCE}?${new URLSearchParams({ ticket })}`;
}

/** Gives the value of the visitor's cookie. */
export function redeemTicket({ tickets, visitors }: OpenApp, ticket: string): string | undefined {
  const visitor = tickets.get(hashToken(ticket));
  tickets.delete(hashToken(ticket));
  if (!visitor || visitor.expiresAt < Date.now()) return undefined;
  const cookie = newToken();
  visitors.set(hashToken(cookie), visitor);
  return cookie;
}

/** Asked for each request, so that whoever signs out or leaves the project is out at once. */
export async function mayVisit({ db }: Control, app: OpenApp, cookie: string): Promise<boolean> {
  const visitor = app.visitors.get(hashToken(cookie));
  const person = visitor && (await loadPerson(db, visitor.userId));
  if (!person || !holdsRole(person, app.projectId, 'viewer')) return false;
  return !visitor.sessionId || (await db.session.count({ where: { id: visitor.sessionId } })) > 0;
}
