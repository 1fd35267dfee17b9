import type { IncomingMessage, ServerResponse } from 'node:http';
import type { Control } from '../control/core/control';
import { requireOwner, requireRole, requireRunRole } from '../control/people/access';
import { say } from '../text/message';
import { Refusal } from '../text/refusal';
import type { Caller } from './caller';
import { FILE_ROUTE, sendRunFile } from './files';
import { GIT_ROUTES } from './git-routes';
import { OPERATOR_ROUTES } from './operator-routes';
import type { Rule } from './rules';
import { WEBHOOK_ROUTE, answerWebhook } from './webhooks';

export interface RouteCall {
  control: Control;
  caller: Caller;
  request: IncomingMessage;
  response: ServerResponse;
  /**
   * The pattern's groups, decoded. The first is the project or the run, for a rule that asks for a
   * role.
   */
  parts: string[];
}

export interface Route {
  pattern: RegExp;
  /** A path that matches, with PROJECT and RUN for ids, for the test that tries every rule. */
  example: string;
  rule: Exclude<Rule, { who: 'person' }>;
  handle: (call: RouteCall) => Promise<void>;
}

/** Whatever is served beside tRPC, sign-in and the pages. */
export const ROUTES: Route[] = [
  {
    pattern: WEBHOOK_ROUTE,
    example: '/api/hooks/PROJECT',
    rule: { who: 'anyone' },
    handle: answerWebhook,
  },
  ...GIT_ROUTES,
  ...OPERATOR_ROUTES,
  {
    pattern: FILE_ROUTE,
    example: '/api/runs/RUN/files/PRD.md',
    rule: { who: 'run', role: 'viewer' },
    handle: ({ control, response, parts: [runId = '', key = ''] }) =>
      sendRunFile(control, runId, key, response),
  },
];

/** False when the caller has not said who they are. Too small a role is a refusal. */
export async function admits(
  { rule }: Route,
  { control, caller, parts: [id = ''] }: RouteCall,
): Promise<boolean> {
  if (rule.who === 'anyone') return true;
  if (rule.who === 'runner') return caller.kind === 'runner';
  if (caller.kind !== 'user') return false;
  if (rule.who === 'owner') requireOwner(caller.actor);
  if (rule.who === 'project') requireRole(caller.actor, id, rule.role);
  if (rule.who === 'run') await requireRunRole(control, caller.actor, id, rule.role);
  return true;
}

export function partsOf({ pattern }: Route, pathname: string): string[] {
  try {
    return (pattern.exec(pathname) ?? []).slice(1).map((part = '') => decodeURIComponent(part));
  } catch {
    throw new Refusal(say('There is nothing at that address.', '该地址不存在。'), 'notFound');
  }
}
