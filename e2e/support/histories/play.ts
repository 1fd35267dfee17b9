import {
  answer,
  approve,
  carryOn,
  halt,
  hasLanded,
  redo,
  reject,
  requestStep,
  resetItem,
  resume,
  retry,
  stop,
  tell,
} from '../../../server/engine/commands/steering';
import { currentStep, descendants, isSettled, trailTo } from '../../../server/engine/step-state';
import { errorKindSchema } from '../../../server/model/run/outcome';
import { resolveSettings } from '../../../server/model/settings/settings';
import { verbatim } from '../../../server/text/message';
import { History } from './history';
import { must } from './promises';

const reason = verbatim('Scripted.');
const act = { by: 'test', text: 'Scripted.' };

function randomStory(random, id, earlier) {
  const dependsOn = earlier.filter(() => random.chance(0.45)).map((story) => story.id);
  return {
    id,
    title: id,
    priority: random.pick(['P0', 'P1', 'P2']),
    dependsOn,
    files: random.chance(0.3) ? ['db/migrations/1.sql'] : [],
  };
}

/**
 * A revised plan keeps what has landed. Of the rest it rewords, rewires or drops some, and may add
 * one.
 */
function revise(history, random) {
  const plan = [];
  for (const story of history.plan) {
    const dependsOn = story.dependsOn.filter((id) => plan.some((kept) => kept.id === id));
    if (history.landed.has(story.id) || random.chance(0.6)) plan.push({ ...story, dependsOn });
    else if (random.chance(0.7)) {
      plan.push(
        random.chance(0.5)
          ? { ...story, dependsOn, title: `${story.title}!` }
          : randomStory(random, story.id, plan),
      );
    }
  }
  if (plan.length === 0 || random.chance(0.4)) {
    plan.push(randomStory(random, `N${history.ended.length}`, plan));
  }
  history.revised = true;
  return (history.plan = plan);
}

function pass(history, random, { path }) {
  const { planner, list } = history.pipeline;
  if (path !== planner) return { kind: 'passed', outputs: {} };
  const hadPlan = history.planned || history.stories.length > 0;
  const plan = hadPlan ? revise(history, random) : history.plan;
  history.planned = true;
  return { kind: 'passed', outputs: { [list]: plan } };
}

function mishap(history, random, attempt) {
  const error = random.pick(errorKindSchema.options);
  if (random.chance(0.45)) {
    return {
      kind: 'failed',
      reason,
      detail: 'Red.',
      outputs: { criteria: [{ index: random.below(2), met: false }] },
    };
  }
  if (random.chance(0.15)) {
    return attempt.agent
      ? { kind: 'asked', outputs: {}, question: 'Which?' }
      : { kind: 'stuck', reason };
  }
  // Only unlanded dependencies can conflict with each other.
  const possible =
    error === 'premature'
      ? attempt.task.source.dependencies.length > 0
      : attempt.agent || !['credentials', 'quota'].includes(error);
  return {
    kind: 'error',
    error: possible ? error : 'lost',
    reason,
    retryAt: random.chance(0.5) ? history.now + 60_000 : undefined,
  };
}

/** Anything that a person may do, whether or not it is wise. */
function meddle(history, random) {
  const { state, decision } = history;
  const story = random.pick(history.stories.filter(({ path }) => !hasLanded(state, path)));
  const step = story?.children && random.pick(story.children);
  const trail = ({ path }) => trailTo(decision.steps, path);
  const writer = story?.children?.find((child) => child.step.id === history.pipeline.writer);
  const withAgent = story?.children?.find(({ path }) => state.nodes.get(path)?.attempt?.provider);
  const [name, make] = random.pick(
    Object.entries({
      pause: () => halt(state, { kind: random.chance(0.3) ? 'cancelled' : 'paused', by: 'test' }),
      resume: () => resume(state, decision.steps, act),
      skip: () => story && resetItem(state, story, 'skipped', act),
      restart: () => story && resetItem(state, story, 'restarted', act),
      stop: () => step && stop(state, story, act),
      redo: () => step && redo(state, trail(step), act),
      tell: () => withAgent && tell(state, [withAgent], act),
      replan: () => redo(state, trail({ path: history.pipeline.planner }), act),
      deliver() {
        const [early] = history.snapshot.definitions.onRequest;
        return early && requestStep(state, early);
      },
      handBack() {
        const { code } = state.nodes.get(story?.path) ?? {};
        if (!writer || code?.codeGeneration !== story.item.codeGeneration) return undefined;
        return redo(state, trail(writer), act, {
          by: 'test',
          codeGeneration: code.codeGeneration,
          commit: history.commits.edit(code.head, { story: story.item.id }),
        });
      },
    }),
  );
  history.diary.push([name, step?.path ?? story?.path]);
  history.tick(make());
}

/** Takes the way out that the run offers. */
function help(history, random, isHarsh) {
  const { state, decision, snapshot } = history;
  const ask = random.pick(decision.asks);
  history.diary.push(['help', ask?.path]);
  if (ask) {
    if (ask.status === 'question') return history.tick(answer(state, ask, act));
    const decideGate = isHarsh && random.chance(0.3) ? reject : approve;
    return history.tick(decideGate(state, ask, act));
  }
  if (decision.holds.some(({ kind }) => kind === 'budget')) {
    history.seen.add('budget');
    snapshot.settings = resolveSettings(snapshot.settings, {
      budget: { run_usd: 1e6, story_usd: 1e6 },
    });
    return history.tick();
  }
  const stopped = history.stories.find(({ path }) => state.nodes.get(path)?.stopped);
  if (stopped) return history.tick(carryOn(state, [stopped], act));
  const resumed = resume(state, decision.steps, act);
  if (resumed.nodes.size > 0) return history.tick(resumed);
  const blocked = [...descendants(decision.steps)].find(({ status }) => status === 'blocked');
  must(blocked, 'the run offers no way out');
  history.tick(retry(state, currentStep(blocked), act));
}

function move(history, random, trouble) {
  history.fillSlots();
  const { held, ended, decision } = history;
  history.now += random.below(3);
  if (random.chance(trouble / 4)) return meddle(history, random);
  if (ended.length > 0 && random.chance(trouble / 6)) {
    return history.end(random.pick(ended), { kind: 'passed', outputs: {} });
  }
  if (decision.asks.length > 0 && random.chance(0.3)) return help(history, random, trouble > 0);
  if (held.length > 0) {
    const quick = held.filter(({ task }) => task.skill !== history.slowSkill);
    const attempt = random.pick(quick.length > 0 && random.chance(0.9) ? quick : held);
    const usage =
      attempt.agent && random.chance(0.3)
        ? { inputTokens: 1, outputTokens: 1, cachedTokens: 0, costUsd: 1 }
        : undefined;
    return history.end(
      attempt,
      random.chance(trouble) ? mishap(history, random, attempt) : pass(history, random, attempt),
      usage,
    );
  }
  if (decision.status !== 'running') return help(history, random, trouble > 0);
  history.now = Math.max(history.now, decision.wakeAt);
  history.tick();
}

/** A spell of trouble, and then a calm in which the run must come to its end. */
export function playHistory(definitions, random) {
  const plan = [];
  for (let count = 1 + random.below(random.chance(0.1) ? 7 : 3); plan.length < count;) {
    plan.push(randomStory(random, `S${plan.length}`, plan));
  }
  const settings = resolveSettings({
    slots: 1 + random.below(4),
    lookahead: random.below(4),
    max_rounds: 1 + random.below(5),
    gates: { plan: random.chance(0.3), design: random.chance(0.2), delivery: random.chance(0.3) },
    budget: random.chance(0.2) ? { run_usd: 3, story_usd: 2 } : {},
    breaker: { threshold: 1 + random.below(4) },
    wait_for_quota: random.chance(0.7),
  });
  const history = Object.assign(new History({ definitions, settings }, plan, 1 + random.below(3)), {
    plan,
    slowSkill: random.pick(Object.keys(definitions.skills)),
  });
  const trouble = random.pick([0.1, 0.25, 0.4]);
  const stepsOutsideItems = definitions.workflow.steps.length;
  const spell = random.below(14 * plan.length + stepsOutsideItems);
  // Without a calm start, few histories would get as far as overlapping stories and a full merge
  // queue.
  const calm = random.below(6 * plan.length + stepsOutsideItems);
  try {
    for (let moves = 0; !['done', 'cancelled'].includes(history.decision.status); moves++) {
      must(moves < calm + spell + 500, 'the run never ends');
      move(
        history,
        random,
        moves >= calm &&
          moves < calm + spell &&
          history.state.nodes.get('')?.halt?.kind !== 'cancelled'
          ? trouble
          : 0,
      );
    }
    if (history.decision.status === 'done') {
      must(
        history.stories.every(
          (story) =>
            isSettled(story) && (story.status === 'skipped' || history.landed.has(story.item.id)),
        ),
        'done with a story unlanded',
      );
    }
  } catch (error) {
    throw new Error(
      `${error.message}\n${JSON.stringify(plan)}\n${history.diary
        .slice(-60)
        .map((line) => line.join(' '))
        .join('\n')}`,
      { cause: error },
    );
  }
  return history;
}
