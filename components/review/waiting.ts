import { useQuery } from '@tanstack/react-query';
import { pathAndAncestors } from '@/server/model/run/step-path';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { defineText, useMessage, useText } from '../lib/text';
import { type Run, type RunRequest, type RunStory, useTRPC } from '../lib/trpc';
import type { Block } from './blocked';

const text = defineText({ blocked: say('{step} is blocked', '{step} 受阻') });

/** A step of a run that only a person can move. */
export type Waiting = { path: string; title: string; story?: RunStory } & (
  { kind: 'gate' | 'question'; request: RunRequest } | { kind: 'blocked'; block: Block }
);

export function useWaiting(run: Run): { waiting: Waiting[]; isPending: boolean } {
  const t = useText(text);
  const show = useMessage();
  const pathName = usePathName(run.id);
  const needs = useQuery(useTRPC().overview.needsInRun.queryOptions({ runId: run.id }));
  const stories = new Map(run.stories.map((story) => [story.path, story]));
  const place = (path: string) => ({
    path,
    story: pathAndAncestors(path)
      .map((each) => stories.get(each))
      .find(Boolean),
  });
  const requests = run.requests.map((request): Waiting => ({
    ...place(request.path),
    kind: request.kind === 'gate' ? 'gate' : 'question',
    title: show(request.title),
    request,
  }));
  const blocked = (needs.data ?? [])
    .filter((need) => need.kind === 'blocked')
    .map((block): Waiting => ({
      ...place(block.path),
      kind: 'blocked',
      title: t('blocked', { step: pathName(block.path) }),
      block,
    }));
  return { waiting: [...requests, ...blocked], isPending: needs.isPending };
}
