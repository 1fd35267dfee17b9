import { z } from 'zod';
import { answer, approve, reject } from '../../engine/commands/steering';
import { nodesOf } from '../../engine/state';
import type { StepState } from '../../engine/step-state';
import { skillOf } from '../../model/definitions/definitions';
import { proposesCommands } from '../../model/definitions/skill';
import { hasChecks } from '../../model/run/baseline';
import { type Commands, commandsSchema, resolveSettings } from '../../model/settings/settings';
import type { Request } from '../../store/database';
import { pluck } from '../../text/expressions/references';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';
import { worded } from '../../text/schema-issues';
import type { Actor, Control } from '../core/control';
import type { LiveRun } from '../core/live-run';
import { recordDecision } from '../runs/change-plan';
import { type RunUpdate, changeRun } from '../runs/change-run';
import { findPlan } from '../runs/plan';
import { NO_CHECKS } from '../runs/start-run';
import { readAnswer } from './answers';
import { attachComments } from './comments';
import { editSchema, keepEdit, sendBackEdit, withScope } from './edits';
import { castVote } from './votes';

const words = z
  .string()
  .refine(
    (text) => text.trim() !== '',
    worded('Write a few words for the agent.', '请给智能体写几句话。'),
  );

export const decisionSchema = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('approved'),
    commands: commandsSchema.optional(),
    withoutChecks: z.boolean().optional(),
    override: z.boolean().optional(),
    edit: editSchema.optional(),
  }),
  z.object({ kind: z.literal('rejected'), text: words, edit: editSchema.optional() }),
  z.object({ kind: z.literal('answered'), text: words }),
]);
export type PersonsDecision = z.infer<typeof decisionSchema>;

/**
 * The commands that approving this gate puts in force. Absent for a gate that is not about them.
 */
export function commandsAt(
  { snapshot: { settings, definitions } }: LiveRun,
  gate: StepState,
): Commands | undefined {
  const skill = skillOf(definitions, gate.step);
  if (!skill || !proposesCommands(skill)) return undefined;
  const field = skill.outputs.find(({ type }) => type === 'commands')?.name ?? '';
  const offered = commandsSchema.safeParse(pluck(gate.outputs, [field])).data;
  const proposed: Commands | undefined = hasChecks(settings)
    ? { preview: offered?.preview }
    : offered;
  return {
    setup: settings.setup ?? proposed?.setup,
    checks: proposed?.checks ?? settings.checks,
    preview: settings.preview ?? proposed?.preview,
  };
}

function alreadyDecided({ status, decidedBy }: Request): Refusal {
  const text = decidedBy
    ? say(
        `${decidedBy} has already ${status} this version.`,
        `${decidedBy} 已经对这个版本做出了决定。`,
      )
    : say(
        'This version has been replaced by a newer one. Review that one instead.',
        '这个版本已被更新的版本取代，请审阅新版本。',
      );
  return new Refusal(text, 'conflict');
}

function applyDecision(
  run: LiveRun,
  ask: StepState,
  decision: PersonsDecision,
  by: string,
): RunUpdate {
  const { state, settings } = run.snapshot;
  if (decision.kind === 'answered') {
    return {
      change: answer(
        state,
        ask,
        { by, text: decision.text },
        readAnswer(nodesOf(state).leaf(ask.path), decision.text),
      ),
    };
  }
  if (decision.kind === 'rejected') {
    return { change: reject(state, ask, { by, text: decision.text }) };
  }

  const change = approve(state, ask, { by });
  const offered = commandsAt(run, ask);
  if (!offered) return { change };
  const commands = decision.commands ?? offered;
  const withoutChecks = run.withoutChecks || decision.withoutChecks === true;
  if (!hasChecks(commands) && !withoutChecks) throw new Refusal(NO_CHECKS, 'badInput', 'noChecks');
  return {
    change,
    withoutChecks,
    settings: resolveSettings(
      { ...settings, setup: undefined, preview: undefined, checks: {} },
      commands,
    ),
  };
}

/** A request names one version of a step's output, so a decision on an older one is refused. */
export async function decideRequest(
  control: Control,
  actor: Actor,
  { runId, requestId }: { runId: string; requestId: string },
  decision: PersonsDecision,
): Promise<void> {
  await changeRun(control, runId, async (run, tx) => {
    const request = await tx.request.findFirst({ where: { id: requestId, runId } });
    if (!request) {
      throw new Refusal(
        say(`Run ${runId} has no request ${requestId}.`, `运行 ${runId} 中没有请求 ${requestId}。`),
        'notFound',
      );
    }
    const ask = run.decision.asks.find(
      ({ path, version }) => path === request.path && version === request.version,
    );
    if (request.status !== 'open' || !ask) throw alreadyDecided(request);
    if ((request.kind === 'question') !== (decision.kind === 'answered')) {
      throw new Refusal(
        say(
          'A gate is approved or rejected; a question is answered.',
          '审批点只能批准或驳回；问题只能回答。',
        ),
      );
    }
    if (decision.kind === 'rejected') {
      const edited =
        decision.edit && (await sendBackEdit(control, tx, request, decision.edit, actor.name));
      const text = [decision.text, edited].filter(Boolean).join('\n\n');
      decision = { kind: 'rejected', text: await attachComments(tx, request, text) };
    }
    if (decision.kind === 'approved' && decision.edit) {
      await keepEdit(control, tx, request, decision.edit, actor.name);
      // Whoever approved before approved other words.
      request.approvals = [];
    }
    const { by, settled } = await castVote(
      tx,
      { run, ask, request, commands: commandsAt(run, ask) },
      actor,
      decision,
    );
    const decided = applyDecision(run, ask, decision, by);
    const update = settled ? decided : {};
    // An edit holds from now on, though the gate may wait for more approvals.
    if (decision.kind === 'approved' && decision.edit?.files) {
      update.change = withScope(run.snapshot.state, update.change, ask, decision.edit.files);
    }
    if (!settled) return update;
    const text = 'text' in decision ? decision.text : undefined;
    await tx.request.update({
      where: { id: requestId },
      data: { status: decision.kind, text, decidedBy: by, decidedAt: new Date() },
    });
    const plan = findPlan(run);
    return decision.kind !== 'answered' && plan?.stepState === ask
      ? recordDecision(run, plan, update, decision.kind === 'approved')
      : update;
  });
}
