import { useMutation } from '@tanstack/react-query';
import {
  Ellipsis,
  Hand,
  History,
  MessageSquare,
  RotateCcw,
  SkipForward,
  Square,
  Undo2,
} from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { useStepName } from '../lib/names';
import { defineText, useText } from '../lib/text';
import { type Run, type StepDetail, useTRPC, useTRPCClient } from '../lib/trpc';
import { chooseAttempt } from '../step/step-rail';
import { hasAgentAtWork } from '../talk/thread-box';
import { useMayInRun } from '../team/rights';
import { Button, IconButton } from '../ui/button';
import { Field, Select, Textarea } from '../ui/field';
import { Menu, MenuItem } from '../ui/menu';
import { ActDialog } from './act-dialog';
import { useDeliveredPart } from './delivered';
import { isOver } from './run-controls';
import { TakeOutStory } from './take-out-story';

const text = defineText({
  more: say('More actions', '更多操作'),
  stop: say('Stop', '停止'),
  handBack: say('Hand back', '交还'),
  tell: say('Message the agent', '给智能体发消息'),
  redo: say('Retry from a step', '从某个步骤重做'),
  redoHint: say(
    'That step and all that follow it are done again. The commits so far are kept.',
    '该步骤及其后的步骤将重做，已有的提交会保留。',
  ),
  from: say('Step', '步骤'),
  note: say('A note for the agent (optional)', '给智能体的说明（可选）'),
  take: say('Take it over by hand', '手动接手'),
  takeHint: say(
    'It stops, and its work is put on a branch in your repository. Commit there, then hand it back to the checks.',
    '故事将停止，其成果会放到你仓库中的一个分支上。在该分支提交后，再交还给检查。',
  ),
  restart: say('Start afresh', '重新开始'),
  restartHint: say(
    'Its design and commits are set aside, and so is the work of unlanded stories that build on it.',
    '它的设计和提交将被搁置，基于它且尚未合入的故事也一样。',
  ),
  skip: say('Skip this story', '跳过此故事'),
  skipHint: say(
    'It will not land. Stories that need it are done again without it. "Start afresh" brings it back.',
    '它不会合入。依赖它的故事将在没有它的情况下重做。可用“重新开始”恢复。',
  ),
});

type Act = 'redo' | 'take' | 'restart' | 'skip';
type Props = { run: Run; step: StepDetail };

const ICONS = { redo: History, take: Hand, restart: RotateCcw, skip: SkipForward };

function StoryDialog({ run, step, act, onClose }: Props & { act: Act; onClose(): void }) {
  const t = useText(text);
  const client = useTRPCClient();
  const stepName = useStepName();
  const target = { runId: run.id, path: step.path };
  const reached = step.steps.filter(({ status }) => status !== 'pending');
  function send(form: FormData): Promise<unknown> {
    const words = String(form.get('words') ?? '').trim();
    return act === 'redo'
      ? client.runs.retry.mutate({
          ...target,
          from: String(form.get('from')),
          note: words || undefined,
        })
      : client.steering[act].mutate(target);
  }
  return (
    <ActDialog
      title={t(act)}
      description={t(`${act}Hint`)}
      confirm={t(act)}
      danger={act === 'restart' || act === 'skip'}
      act={send}
      onClose={onClose}
    >
      {act === 'redo' && (
        <Field label={t('from')}>
          <Select name="from" defaultValue={reached.at(-1)?.id}>
            {reached.map(({ id }) => (
              <option key={id} value={id}>
                {stepName(id)}
              </option>
            ))}
          </Select>
        </Field>
      )}
      {act === 'redo' && (
        <Field label={t('note')}>
          <Textarea name="words" />
        </Field>
      )}
    </ActDialog>
  );
}

export function StoryControls({ run, step }: Props) {
  const t = useText(text);
  const trpc = useTRPC();
  const [asking, setAsking] = useState<Act>();
  const stop = useMutation(trpc.steering.stop.mutationOptions());
  const handBack = useMutation(trpc.steering.handBack.mutationOptions());
  const { story, path } = step;
  const target = { runId: run.id, path };
  const { part } = useDeliveredPart(run);
  const isDelivered = part ? part.delivered.includes(story?.id ?? '') : run.delivered;
  if (!useMayInRun(run.id)) return null;
  if (isDelivered && story?.commit) return <TakeOutStory act="revert" target={target} />;
  if (isOver(run)) return null;

  const isOpen = story && story.status !== 'done' && !story.commit;
  const isTaken = Boolean(story?.stopped?.branch);
  const offered =
    story?.status === 'skipped'
      ? (['restart'] as const)
      : (['redo', 'take', 'restart', 'skip'] as const).filter((act) => act !== 'take' || !isTaken);
  return (
    <>
      {hasAgentAtWork(step) && (
        <Button onClick={() => chooseAttempt(undefined, 'thread')}>
          <MessageSquare />
          {t('tell')}
        </Button>
      )}
      {isOpen && story.status === 'running' && (
        <Button busy={stop.isPending} onClick={() => stop.mutate({ runId: run.id, path })}>
          <Square />
          {t('stop')}
        </Button>
      )}
      {isTaken && (
        <Button
          variant="primary"
          busy={handBack.isPending}
          onClick={() => handBack.mutate({ runId: run.id, path })}
        >
          <Undo2 />
          {t('handBack')}
        </Button>
      )}
      {story?.commit && <TakeOutStory act="drop" target={target} />}
      {isOpen && (
        <Menu
          trigger={
            <IconButton label={t('more')} className="self-center">
              <Ellipsis />
            </IconButton>
          }
        >
          {offered.map((act) => {
            const Icon = ICONS[act];
            return (
              <MenuItem key={act} onSelect={() => setAsking(act)}>
                <Icon />
                {t(act)}
              </MenuItem>
            );
          })}
        </Menu>
      )}
      {asking && (
        <StoryDialog run={run} step={step} act={asking} onClose={() => setAsking(undefined)} />
      )}
    </>
  );
}
