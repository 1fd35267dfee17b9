import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { type Person, type Role, holdsRole } from '@/server/model/people/access';
import { say } from '@/server/text/message';
import { defineText } from '../lib/text';
import { useTRPC } from '../lib/trpc';

export const roleNames = defineText({
  viewer: say('Viewer', '查看者'),
  member: say('Member', '成员'),
  admin: say('Admin', '管理员'),
  owner: say('Owner', '所有者'),
});

export const useMe = (): Person | undefined =>
  useQuery(useTRPC().system.me.queryOptions(undefined, { refetchOnMount: false })).data;

/** Only decides what is offered: the server checks every call itself. */
export function useMay(): (needs: Role | 'owner' | undefined, projectId?: string) => boolean {
  const me = useMe();
  return (needs, projectId = '') =>
    !needs ||
    (me !== undefined && (needs === 'owner' ? me.isOwner : holdsRole(me, projectId, needs)));
}

/**
 * Whether the reader has a role in a run's project. A member steers and decides; a viewer reads and
 * comments.
 */
export function useMayInRun(runId: string, role: Role = 'member'): boolean {
  const may = useMay();
  const trpc = useTRPC();
  const projectId = useQuery(
    trpc.runs.get.queryOptions(
      { runId },
      {
        select: ({ project }) => project.id,
        refetchOnMount: false,
        enabled: useMe()?.isOwner === false,
      },
    ),
  ).data;
  return may(role, projectId);
}

export const ForMembers = ({
  runId,
  children,
}: {
  runId: string;
  children: ReactNode;
}): ReactNode => useMayInRun(runId) && children;

/** Undefined while it loads. */
export const useTeam = () =>
  useQuery(useTRPC().system.team.queryOptions(undefined, { refetchOnMount: false })).data;
