import { useQuery } from '@tanstack/react-query';
import { type Message, say, verbatim } from '@/server/text/message';
import { DEFAULT_WORKFLOW } from '@/server/model/definitions/workflow';
import { useTRPC } from '../lib/trpc';
import { useOfferedWorkflows } from './offered';
import type { Startable } from './start-form';

export interface Choice extends Startable {
  id: string;
  title: Message;
  hint?: Message;
  isOwn?: boolean;
}

const LISTED_FOR_MS = 30_000;

const AUTOMATIC: Choice = {
  id: '',
  name: DEFAULT_WORKFLOW,
  title: say('Automatic', '自动选择'),
  hint: say(
    'A question about the code gets an answer. Anything else is planned as stories and built.',
    '关于代码的问题会得到回答；其他内容会被规划为故事并实现。',
  ),
  inputs: [],
  needsDocument: true,
  isAutomatic: true,
};

/** The kinds of work that a project can start: the built-in pipelines, then its own workflows. */
export function useChoices(projectId: string): [Choice, ...Choice[]] {
  const offered = useOfferedWorkflows();
  const options = useTRPC().workflows.list.queryOptions({ projectId });
  // It reads the repository, and a project's page is opened often.
  const listed = useQuery({ ...options, staleTime: LISTED_FOR_MS }).data?.workflows;
  const own = (listed ?? []).filter(({ source, fault }) => source !== 'builtIn' && !fault);
  const pipelines = offered.map((builtIn): Choice => {
    const { inputs } = own.find(({ name }) => name === builtIn.name) ?? builtIn;
    return { ...builtIn, id: builtIn.name, inputs };
  });
  const others = own
    .filter(({ name }) => !offered.some((builtIn) => builtIn.name === name))
    .map((workflow): Choice => ({
      ...workflow,
      id: workflow.name,
      title: workflow.title ?? verbatim(workflow.name),
      hint: workflow.description,
      isOwn: true,
    }));
  return [AUTOMATIC, ...pipelines, ...others];
}
