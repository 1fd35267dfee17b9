import type { z } from 'zod';
import { refuseForForge } from '../../forges';
import { issueKey } from '../../model/run/issue-key';
import type { Project } from '../../store/database';
import { storyStates } from '../../stories/progress';
import { newId } from '../../system/tokens';
import { issueAddressIn } from '../../text/issue-address';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { getProject } from '../projects/projects';
import { survey } from '../projects/survey';
import { type newRunSchema, startRun } from '../runs/start-run';
import { connectForge, forgeOf, reachableForge } from './connect';
import { issueDocuments } from './issue-document';

const SHORT_DOCUMENT = 4000;

const isAmong = (page: string, pages: string[] = []): boolean =>
  pages.some((each) => each.toLowerCase() === page.toLowerCase());

/** The projects, of those `among`, that have the issues at `page` and a token to read them. */
export async function projectsWithIssues(control: Control, page: string, among?: string[]) {
  const projects = await control.db.project.findMany({
    where: { id: { in: among }, archived: false },
  });
  const found = [];
  for (const project of projects) {
    const { id, name, kind } = project;
    const hosted = await reachableForge(control, project);
    if (isAmong(page, hosted?.issuePages)) found.push({ id, name, kind });
  }
  return found;
}

/** The project's token goes to its own repository only, whatever an address names. */
async function requireOwnIssue(project: Project, page: string): Promise<void> {
  const { issuePages = [] } = (await forgeOf(project)) ?? {};
  if (isAmong(page, issuePages)) return;
  const [own] = issuePages;
  throw new Refusal(
    say(
      `That issue is not one of ${project.name}. Its issues are at ${own}`,
      `该议题不属于 ${project.name}。它的议题位于 ${own}`,
    ),
  );
}

type Request = z.infer<typeof newRunSchema>;

/** `labelling` is the id of the event that asked for it, if a label did. */
export async function startForIssue(
  control: Control,
  actor: Actor,
  request: Request,
  { number, labelling }: { number: number; labelling?: number },
) {
  const project = await getProject(control, request.projectId);
  const { issues } = (await connectForge(control, project)).client;
  const issue = await issues.read(number);
  const { title, documents, notices } = await issueDocuments(issues, issue);
  const found = await survey(control, project, {
    baseBranch: request.baseBranch,
    upstream: true,
    // Nobody is at the folder, where someone's pull request may be checked out.
    committed: labelling !== undefined,
  });
  const { delivery = 'pull_request' } = found.settings;
  const started = await startRun(
    control,
    actor,
    {
      ...request,
      title: request.title ?? title,
      documents: [...documents, ...(request.documents ?? [])],
      // A list in an issue is no plan, least of all an outsider's.
      split: true,
    },
    {
      surveyed: {
        ...found,
        settings: { ...found.settings, delivery },
        origin: {
          ...found.origin,
          issue: { number, url: issue.url },
          notices: [...(found.origin.notices ?? []), ...notices],
        },
      },
      row: { triggerKey: issueKey(number) + (labelling ?? newId()) },
    },
  );
  control.signals.send('progress');
  return { ...started, notices: [...started.notices, ...notices] };
}

/** Starts a run. A document that is only the address of an issue stands for that issue. */
export async function startAsAsked(control: Control, actor: Actor, request: Request) {
  const given = [request.document ?? [], request.documents ?? []].flat();
  const addresses = given.map(({ base64 }) =>
    base64.length < SHORT_DOCUMENT
      ? issueAddressIn(Buffer.from(base64, 'base64').toString())
      : undefined,
  );
  const [address, another] = addresses.filter((each) => each !== undefined);
  if (!address) return startRun(control, actor, request);
  if (another) throw new Refusal(say('A run takes one issue.', '一次运行只能处理一个议题。'));

  const project = await getProject(control, request.projectId);
  // It says what is missing, where the project has no forge or no token.
  await connectForge(control, project);
  await requireOwnIssue(project, address.page);
  const documents = given.filter((_, index) => !addresses[index]);
  const rest = { ...request, document: undefined, documents };
  return startForIssue(control, actor, rest, address).catch((error: unknown) => {
    if (error instanceof Refusal) throw error;
    return refuseForForge(error);
  });
}

/** The line of a pull request that names the run's issue. It closes that only if no story is left. */
export function issueLine({ origin: { issue }, decision }: LiveRun): string | undefined {
  const isWhole = storyStates(decision.steps).every(({ status }) => status === 'passed');
  return issue && `${isWhole ? 'Closes' : 'Part of'} #${issue.number}`;
}
