import { isDeepStrictEqual } from 'node:util';
import { decide } from '../../../server/engine/decide';
import { descendants, isSettled } from '../../../server/engine/step-state';

export function must(holds, otherwise) {
  if (!holds) throw new Error(otherwise);
}

const storyWith = ({ stories }, id) => stories.find(({ item }) => item.id === id);

/** The dependencies that a story cannot do without: not those that a person skipped. */
const neededBy = (history, { dependsOn }) =>
  dependsOn.filter((id) => storyWith(history, id).status !== 'skipped');

export function checkLanding(history, { path, commit }, onto) {
  const { commits, state, pipeline } = history;
  must(state.nodes.get('')?.halt?.kind !== 'cancelled', `${path} landed in a cancelled run`);
  const before = commits.edits.get(onto);
  must(
    [...before].every((edit) => commits.edits.get(commit).has(edit)),
    `${path} dropped landed work`,
  );
  const [group, item] = path.split('/');
  const id = group === pipeline.items ? item : undefined;
  const brought = commits.editsOf(commit).filter((edit) => !before.has(edit));
  for (const { story } of brought) {
    must(story === id, `${path} brought in unlanded work of ${story}`);
  }
  if (id !== undefined) checkStoryLanding(history, id, brought);
}

function checkStoryLanding(history, id, brought) {
  const { commits, landed, proof, pipeline } = history;
  must(!landed.has(id), `${id} landed twice`);
  for (const dependency of neededBy(history, storyWith(history, id).item.value)) {
    must(landed.has(dependency), `${id} landed before ${dependency}`);
  }
  must(brought.length > 0, `${id} landed with no change`);
  for (const skill of pipeline.judges) {
    const seen = commits.edits.get(proof.judged.get(`${id} ${skill}`));
    must(
      brought.every((edit) => seen?.has(edit)),
      `${id} landed an edit that ${skill} never saw`,
    );
  }
  landed.add(id);
}

export function checkStart(history, attempt) {
  const { path, task, inputs, agent } = attempt;
  const { halt, providers, spent } = history.state.nodes.get('') ?? {};
  must(!halt || path === '(delivery)', `${path} started in a run that is ${halt?.kind}`);
  must(
    !history.proof.steps.has(`${path} ${inputs}`) || history.revised,
    `${path} had passed, and ran again`,
  );
  must(!history.landed.has(task.item?.id), `${path} started after its story had landed`);
  must(!history.held.some((other) => other.path === path), `${path} ran twice at once`);
  const pause = providers?.[agent]?.pause;
  must(!pause || pause.until <= history.now, `${path} started on a paused provider`);
  must(
    !agent || (spent?.usd ?? 0) < history.snapshot.settings.budget.run_usd,
    `${path} started over budget`,
  );
  if (history.effectOf(attempt) !== 'write' || !task.item) return;
  const present = new Set(
    [task.source.runHead, ...task.source.dependencies]
      .flatMap(history.commits.editsOf)
      .map(({ story }) => story),
  );
  for (const dependency of neededBy(history, task.item.value)) {
    must(present.has(dependency), `${path} started without the code of ${dependency}`);
  }
}

export function checkSlots(
  { held, snapshot, checkSlots },
  { pool, agent, lands },
  providerLimit = Infinity,
) {
  must(
    held.filter((each) => each.pool === pool && each.lands === lands).length <=
      (pool === 'check' ? checkSlots : snapshot.settings.slots),
    `too many in the ${pool} pool`,
  );
  must(
    held.filter((each) => each.agent === agent).length <= providerLimit,
    `too many for ${agent}`,
  );
}

export function checkDecision({ decision, stories, held, now }) {
  const { status, ready, running, wakeAt, asks, holds, steps } = decision;
  for (const story of stories) {
    must(
      isSettled(story) || story.status === 'running' || story.wait,
      `${story.path} waits for no reason`,
    );
  }
  for (const id of running) {
    must(
      held.some((attempt) => attempt.id === id),
      `${id} is waited for, but has ended`,
    );
  }
  if (status === 'running') {
    return must(
      ready.length > 0 || running.size > 0 || wakeAt > now,
      'the run is running, and nothing will move it',
    );
  }
  must(ready.length === 0 && running.size === 0, `a run that is ${status} has work under way`);
  if (status === 'waiting') must(asks.length + holds.length > 0, 'the run waits, and asks nobody');
  if (status === 'blocked') {
    must(
      [...descendants(steps)].some(({ wait }) => wait?.kind === 'blocked'),
      'the run is blocked, and no step is',
    );
  }
}

/** What the engine keeps from tick to tick must make no difference. Copies have nothing kept. */
export function checkAfterRestart({ snapshot, decision, now }) {
  const { state, context, settings } = snapshot;
  const afresh = decide({ ...snapshot, ...structuredClone({ state, context, settings }) }, now);
  must(
    isDeepStrictEqual([afresh.steps, afresh.ready], [decision.steps, decision.ready]),
    'a restarted server would decide otherwise',
  );
}
