import type { Skill } from '../../model/definitions/skill';
import type { ActiveAttempt, LeafNode } from '../../model/run/node-state';
import type { ErrorKind, Outcome, Usage } from '../../model/run/outcome';
import { ROOT } from '../../model/run/step-path';
import { type Spend, uncharged } from '../../model/settings/limits';
import { say } from '../../text/message';
import type { Ready } from '../evaluate/evaluation';
import { type Spender, charge } from '../policy/budgets';
import { askIfCutOff } from '../policy/cut-off';
import { nextProviderState } from '../policy/providers';
import { planRetry } from '../policy/retry';
import { type Change, Draft, type RunState, type Snapshot, nodesOf, stepNodes } from '../state';
import { redoForUnheard } from './messages';

/**
 * Older checkpoints are contained in newer ones; a few are kept for attempts that died before their
 * first.
 */
const CHECKPOINTS_KEPT = 20;

/** A yes goes to one agent only: nobody can tell whether one that crashed had run the command. */
function withGrantsUsed({ notes }: LeafNode): LeafNode {
  return notes
    ? {
        notes: notes.map((note) =>
          note.command?.granted ? { ...note, command: { ...note.command, used: true } } : note,
        ),
      }
    : {};
}

export function recordStarts(
  state: RunState,
  starts: { ready: Ready; attemptId: string }[],
): Change {
  const draft = new Draft(state);
  for (const { ready, attemptId } of starts) {
    draft.update(ready.path, {
      attempt: { ...ready.attempt, id: attemptId },
      ...(ready.attempt.provider && withGrantsUsed(draft.leaf(ready.path))),
    });
    draft.events.push({ type: 'attemptQueued', path: ready.path, attemptId });
  }
  return draft;
}

export function withInterruption(
  { interrupted }: LeafNode,
  { id, codeGeneration, effect }: ActiveAttempt,
  keepsConversation = true,
): LeafNode {
  if (effect !== 'moves') return {};
  const earlier = interrupted?.codeGeneration === codeGeneration ? interrupted : undefined;
  const extend = (ids: string[] = []): string[] => [...ids, id].slice(-CHECKPOINTS_KEPT);
  return {
    interrupted: {
      codeGeneration,
      attempts: extend(earlier?.attempts),
      conversations: keepsConversation ? extend(earlier?.conversations) : [],
    },
  };
}

export interface Ending {
  path: string;
  attemptId: string;
  outcome: Outcome;
  skill?: Skill;
}

const OUTDATED: Outcome = {
  kind: 'error',
  error: 'outdated',
  reason: say("The run's branch moved meanwhile.", '运行分支已在此期间更新。'),
};

/**
 * A conversation that led to a bad result, a hang or a second crash would most likely lead there
 * again.
 */
function wentWrong(errors: ErrorKind[]): boolean {
  const last = errors.at(-1);
  return (
    last === 'unusable' || last === 'timeout' || (last === 'crash' && errors.at(-2) === 'crash')
  );
}

/**
 * Records how an attempt ended. One that is no longer the step's current attempt changes nothing.
 */
export function recordOutcome(
  state: RunState,
  { path, attemptId, outcome: reported, skill }: Ending,
  now: number,
  jitter: number,
): Change {
  const draft = new Draft(state);
  const node = draft.leaf(path);
  const { attempt } = node;
  if (attempt?.id !== attemptId) return draft;
  const { inputs, codeGeneration, effect } = attempt;
  const missedHead =
    effect !== 'lands' &&
    'onto' in reported &&
    reported.onto !== undefined &&
    reported.onto !== draft.head;
  const ifOnHead = attempt.onlyOnce ? askIfCutOff(reported, skill) : reported;
  const outcome = missedHead ? OUTDATED : ifOnHead;

  if (outcome.kind === 'error' || outcome.kind === 'failed') {
    const plan = planRetry({ state, node, inputs, skill, outcome }, now, jitter);
    draft.update(path, plan);
    if (outcome.kind === 'error' || plan.retryState) {
      const keepsConversation = !wentWrong(plan.retryState?.errors ?? []);
      draft.update(path, {
        attempt: undefined,
        ...withInterruption(node, attempt, keepsConversation),
      });
      return draft;
    }
  }

  const result = { version: attemptId, inputs, verdict: outcome };
  draft.update(path, { attempt: undefined, retryState: undefined });
  if (effect === 'lands') {
    draft.update(path, { queued: { inputs, at: node.queued?.at ?? now, result } });
    return draft;
  }
  draft.update(path, {
    result,
    ...(outcome.kind === 'stuck'
      ? withInterruption(node, attempt)
      : { interrupted: undefined, byHand: undefined }),
  });
  if (outcome.kind === 'passed') {
    draft.update(path, { passedIn: codeGeneration });
    if (outcome.onto && outcome.candidate) draft.head = outcome.candidate;
  }
  if (effect === 'moves' && outcome.kind !== 'stuck' && outcome.code) {
    draft.update(attempt.owner, { code: { ...outcome.code, codeGeneration } });
  }
  return draft;
}

function updateProvider(
  draft: Draft,
  { state, settings }: Snapshot,
  { path, attemptId, outcome }: Ending,
  now: number,
): void {
  const attempt = nodesOf(state).leaf(path).attempt;
  if (attempt?.id !== attemptId || !attempt.provider) return;
  const { agent, epoch } = attempt.provider;
  const { providers } = draft.run;
  const running =
    outcome.kind === 'error'
      ? [...stepNodes(state).values()].filter((node) => node.attempt?.provider?.agent === agent)
          .length
      : 1;
  const before = providers?.[agent] ?? {};
  const after = nextProviderState(before, { outcome, epoch, running }, settings, now);
  if (after !== before) draft.update(ROOT, { providers: { ...providers, [agent]: after } });
}

/**
 * All that an attempt's end means: for its step, its provider and its budgets. Even one that was no
 * longer wanted is paid for.
 */
export function recordAttemptEnd(
  snapshot: Snapshot,
  ending: Ending & Spender & { usage?: Usage; charged?: Spend | null; heard?: number },
  now: number,
  jitter: number,
): Change {
  const draft = Draft.after(snapshot.state, recordOutcome(snapshot.state, ending, now, jitter));
  const isCurrent = nodesOf(snapshot.state).leaf(ending.path).attempt?.id === ending.attemptId;
  if (isCurrent) redoForUnheard(draft, ending);
  updateProvider(draft, snapshot, ending, now);
  if (ending.usage) charge(draft, ending, uncharged(ending.usage, ending.charged));
  return draft;
}
