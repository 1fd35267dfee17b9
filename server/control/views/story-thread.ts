import { descendants } from '../../engine/step-state';
import type { RunEvent } from '../../model/run/event';
import { FORK_ARTIFACT, type Turn } from '../../model/run/turn';
import { describeHold } from '../../model/run/hold';
import { describeWait } from '../../model/run/wait';
import { asText, pluck } from '../../text/expressions/references';
import type { Message } from '../../text/message';
import type { Control } from '../core/control';
import { loadRun } from '../core/live-run';
import type { Target } from '../runs/steering';
import { stepDetail } from './step';
import { usageOf } from './usage';

interface Answer {
  runId: string;
  /** The path of the step whose agent was asked. */
  step?: string;
  /** Absent while it is being written, and if that failed. */
  text?: string;
  /** Why there is none, where only a person could change that. */
  failure?: Message;
  source: 'conversation' | 'documents';
  usage: Awaited<ReturnType<typeof usageOf>>;
}

export type ThreadEntry = { at: number; path: string; text: string } & (
  | { kind: 'messaged' | 'answered' | 'rejected' | 'retried'; by: string }
  | { kind: 'agentAsked' | 'agentReplied' }
  | { kind: 'storyAsked'; by: string; answer: Answer }
);

type Detail = Awaited<ReturnType<typeof stepDetail>>;
type Happened = Detail['history'][number];

async function answerIn(control: Control, runId: string): Promise<Answer> {
  const [{ decision, origin, status }, usage, forks] = await Promise.all([
    loadRun(control, runId),
    usageOf(control, runId),
    control.db.artifact.count({ where: { runId, name: FORK_ARTIFACT, usable: true } }),
  ]);
  const [{ outputs, wait } = {}] = descendants(decision.steps);
  const [hold] = decision.holds;
  const obstacle = hold ? describeHold(hold) : wait && describeWait(wait);
  return {
    runId,
    step: origin.about?.path,
    text: status === 'done' ? asText(pluck(outputs, ['answer'])) : undefined,
    failure: status === 'running' && !hold ? undefined : obstacle,
    source: forks > 0 ? 'conversation' : 'documents',
    usage,
  };
}

/** An agent that was started again for a message, or said nothing to it, replies in its notes. */
function repliesInNotes({ history, attempts }: Detail): ThreadEntry[] {
  const isAt = (path: string, type: RunEvent['type']) => (event: Happened) =>
    event.path === path && event.type === type;
  const finished = attempts.filter(({ outcome }) => outcome && 'outputs' in outcome);
  return finished.flatMap(({ id, path, outcome, endedAt = 0 }, index) => {
    const endOf = (attemptId?: string): number =>
      history.findIndex((event) => event.type === 'attemptEnded' && event.attemptId === attemptId);
    const before = finished.slice(0, index).findLast((attempt) => attempt.path === path);
    const meanwhile = history.slice(endOf(before?.id) + 1, endOf(id));
    const isUnanswered =
      meanwhile.findLastIndex(isAt(path, 'messaged')) >
      meanwhile.findLastIndex(isAt(path, 'replied'));
    const text = asText(pluck(outcome, ['outputs', 'notes']));
    return isUnanswered && text ? [{ kind: 'agentReplied', at: endedAt, path, text }] : [];
  });
}

const agentsQuestions = ({ attempts }: Detail): ThreadEntry[] =>
  attempts.flatMap(({ path, outcome, endedAt = 0 }) =>
    outcome?.kind === 'asked'
      ? [{ kind: 'agentAsked', at: endedAt, path, text: outcome.question }]
      : [],
  );

async function entriesOf(control: Control, event: Happened): Promise<ThreadEntry[]> {
  if (!('text' in event) || !event.text) return [];
  const { at, path, by, text } = event;
  switch (event.type) {
    case 'messaged':
    case 'answered':
    case 'rejected':
    case 'retried':
      return [{ kind: event.type, at, path, by, text }];
    case 'replied':
      return [{ kind: 'agentReplied', at, path, text }];
    case 'storyAsked': {
      const answer = await answerIn(control, event.answeredIn);
      return [{ kind: 'storyAsked', at, path, by, text, answer }];
    }
    default:
      return [];
  }
}

/** All that people and a story's agents have said to each other, oldest first. */
export async function storyThread(control: Control, { runId, path }: Target) {
  const detail = await stepDetail(control, runId, path, []);
  const said = await Array.fromAsync(detail.history, (event) => entriesOf(control, event));
  return [...agentsQuestions(detail), ...said.flat(), ...repliesInNotes(detail)].toSorted(
    (a, b) => a.at - b.at,
  );
}

/** The questions of a thread that have been answered, for whoever answers the next. */
export async function turnsOfThread(control: Control, target: Target): Promise<Turn[]> {
  return (await storyThread(control, target)).flatMap((entry) =>
    entry.kind === 'storyAsked' && entry.answer.text
      ? [{ runId: entry.answer.runId, request: entry.text, answer: entry.answer.text }]
      : [],
  );
}
