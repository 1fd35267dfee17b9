import { hash } from 'node:crypto';
import { freeze } from '../../server/definitions/freeze';
import { Library } from '../../server/definitions/library';
import { recordOutcome, recordStarts } from '../../server/engine/commands/attempts';
import { approve, reject } from '../../server/engine/commands/steering';
import { decide } from '../../server/engine/decide';
import { applyChange } from '../../server/engine/state';
import { trailTo } from '../../server/engine/step-state';
import { resolveSettings } from '../../server/model/settings/settings';
import { storyProtocol } from '../../server/stories/protocol';
import { verbatim } from '../../server/text/message';

const commitOf = (...parts) => hash('sha1', parts.join());

export const passed = (outputs = {}) => ({ kind: 'passed', outputs });
export const failed = (detail = 'Not good enough.', outputs = {}) => ({
  kind: 'failed',
  outputs,
  detail,
  reason: verbatim(detail),
});

/**
 * A built-in workflow by name, or YAML text. `skills` adds agent skills, each with the fields of
 * its skill.yaml.
 */
export async function defineRun(workflow, { skills = {}, config = {} } = {}) {
  const files = Object.entries(skills).flatMap(([name, fields]) => [
    [`skills/${name}/skill.yaml`, { name, text: JSON.stringify({ name, ...fields }) }],
    [`skills/${name}/prompt.md`, { name, text: name }],
  ]);
  const library = await Library.of(new Map(files));
  const settings = resolveSettings(config);
  return {
    settings,
    definitions: freeze(
      library,
      workflow.includes('\n') ? { name: 'workflow.yaml', text: workflow } : library.task(workflow),
      settings,
    ),
  };
}

/** The commits that a runner would report. */
export function commitsOf(
  { skills },
  { id, skill, source: { runHead, code, dependencies, queue } },
) {
  const { effect } = skills[skill];
  if (effect === 'write' || effect === 'sync') {
    return {
      code: {
        base: dependencies.length > 0 ? commitOf(runHead, dependencies) : runHead,
        head: commitOf(id),
      },
    };
  }
  if (effect !== 'land') return { code: code ?? { base: runHead, head: runHead } };
  const chain = queue.reduce(
    (commits, { head }) => [...commits, commitOf(commits.at(-1), head)],
    [runHead],
  );
  const merges = queue.map(({ head }, at) => ({ onto: chain[at], head, candidate: chain[at + 1] }));
  return { onto: chain.at(-2), candidate: chain.at(-1), merges };
}

/**
 * The real engine with no database, runner or git: commits are made-up ids, and the clock is `now`.
 */
export class Simulation {
  now = 0;
  /** Every attempt so far, and those that have not ended, by path. */
  attempts = [];
  active = new Map();
  events = [];

  constructor({ definitions, settings }, input = {}) {
    this.snapshot = {
      definitions,
      protocol: storyProtocol,
      settings,
      context: { input, run: {} },
      state: { head: commitOf('start'), nodes: new Map() },
    };
    this.apply();
  }

  get state() {
    return this.snapshot.state;
  }

  /** One tick, after a change if there is one. */
  apply(change) {
    const state = change ? applyChange(this.state, change) : this.state;
    this.decision = decide({ ...this.snapshot, state }, this.now);
    this.snapshot = { ...this.snapshot, state: applyChange(state, this.decision.change) };
    this.events.push(...(change?.events ?? []), ...this.decision.change.events);
    for (const [path, { id }] of this.active) {
      if (!this.decision.running.has(id)) this.active.delete(path);
    }
  }

  at = (path) => trailTo(this.decision.steps, path).at(-1);
  ready = () => this.decision.ready.map(({ path }) => path);
  ran = (path) => this.attempts.filter((attempt) => attempt.path === path);
  approve = (path) => this.apply(approve(this.state, this.at(path), { by: 'test' }));
  reject = (path, text) => this.apply(reject(this.state, this.at(path), { by: 'test', text }));

  start(...paths) {
    const starts = paths.map((path) => {
      const ready = this.decision.ready.find((each) => each.path === path);
      if (!ready) throw new Error(`${path} is not ready: ${JSON.stringify(this.at(path)?.wait)}`);
      const attempt = {
        ...this.decision.taskOf(ready),
        id: `attempt-${this.attempts.length}`,
        pool: ready.pool,
      };
      this.attempts.push(attempt);
      this.active.set(path, attempt);
      return { ready, attemptId: attempt.id };
    });
    this.apply(recordStarts(this.state, starts));
  }

  /**
   * Ends a step's attempt, starting one if need be, and adds the commits that a runner would
   * report.
   */
  end(path, outcome = passed()) {
    if (!this.active.has(path)) this.start(path);
    const attempt = this.active.get(path);
    const reported =
      'outputs' in outcome
        ? { ...commitsOf(this.snapshot.definitions, attempt), ...outcome }
        : outcome;
    this.apply(
      recordOutcome(this.state, { path, attemptId: attempt.id, outcome: reported }, this.now, 0.5),
    );
  }

  /**
   * Runs whatever is ready until nothing is. `play` gives an attempt's outcome; by default it
   * passes.
   */
  drain(play = () => undefined) {
    while (this.decision.ready.length > 0 || this.active.size > 0) {
      if (this.decision.ready.length > 0) this.start(...this.ready());
      const [attempt] = this.active.values();
      this.now++;
      this.end(attempt.path, play(attempt));
    }
    return this.decision.status;
  }
}
