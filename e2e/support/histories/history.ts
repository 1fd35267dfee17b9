import { recordAttemptEnd, recordStarts } from '../../../server/engine/commands/attempts';
import { admit } from '../../../server/engine/policy/admission';
import { trailTo } from '../../../server/engine/step-state';
import { Commits } from './commits';
import { PIPELINES } from './pipelines';
import {
  checkAfterRestart,
  checkDecision,
  checkLanding,
  checkSlots,
  checkStart,
  must,
} from './promises';
import { storyProtocol } from '../../../server/stories/protocol';
import { decide } from '../../../server/engine/decide';

/**
 * The engine and admission, driven as the server drives them, with every promise checked at every
 * tick.
 */
export class History {
  now = 0;
  commits = new Commits();
  /**
   * Attempts that hold a slot, wanted or not; and those that have ended, whose reports may come
   * again.
   */
  held = [];
  ended = [];
  landed = new Set();
  seen = new Set();
  /**
   * What has passed: candidates for the head, each story's judged commits by skill, and steps by
   * their inputs.
   */
  proof = { candidates: new Set(), judged: new Map(), steps: new Set() };
  diary = [];

  constructor({ definitions, settings }, stories, checkSlots) {
    this.pipeline = PIPELINES[definitions.workflow.name];
    this.state = { head: 'start', nodes: new Map() };
    this.snapshot = {
      definitions,
      protocol: storyProtocol,
      settings,
      context: { input: this.pipeline.inputOf(stories), run: {} },
      state: this.state,
    };
    this.checkSlots = checkSlots;
    this.tick();
  }

  get stories() {
    return this.decision.steps.find(({ step }) => step.id === this.pipeline.items)?.children ?? [];
  }

  store({ head, nodes }) {
    this.state.head = head;
    for (const [path, node] of nodes) this.state.nodes.set(path, node);
  }

  tick(change) {
    if (change) this.store(change);
    const before = this.state.head;
    let head = before;
    this.decision = decide(this.snapshot, this.now);
    if (this.diary.length % 25 === 24) checkAfterRestart(this);
    this.store(this.decision.change);
    for (const event of [...(change?.events ?? []), ...this.decision.change.events]) {
      this.seen.add(event.type);
      if (event.type !== 'landed') continue;
      checkLanding(this, event, head);
      head = event.commit;
    }
    must(
      head === before || this.proof.candidates.has(head),
      'the head moved to a commit that no check has passed',
    );
    checkDecision(this);
  }

  fillSlots() {
    if (this.decision.ready.length === 0) return;
    const limits = {
      slots: new Map([['run', this.snapshot.settings.slots]]),
      checks: this.checkSlots,
    };
    const admitted = admit(
      this.decision.ready.map((ready) => ({ runId: 'run', ready })),
      this.held,
      limits,
    );
    const starts = admitted.map(({ ready }) => {
      const { path, pool, attempt, providerLimit } = ready;
      const started = {
        runId: 'run',
        id: `a${this.held.length + this.ended.length}`,
        path,
        pool,
        agent: attempt.provider?.agent,
        lands: attempt.effect === 'lands',
        inputs: attempt.inputs,
        task: this.decision.taskOf(ready),
      };
      checkStart(this, started);
      this.held.push(started);
      checkSlots(this, started, providerLimit);
      return { ready, attemptId: started.id };
    });
    if (starts.length > 0) this.tick(recordStarts(this.state, starts));
  }

  effectOf = ({ task }) => this.snapshot.definitions.skills[task.skill].effect;

  hasFailedSibling(path) {
    const parent = trailTo(this.decision.steps, path).at(-2);
    if (!parent?.step.for_each || parent.step.steps) return false;
    return parent.children.some(({ failure }) => failure !== undefined);
  }

  end(attempt, verdict, usage) {
    const { id, path, task } = attempt;
    const effect = this.effectOf(attempt);
    const outcome =
      'outputs' in verdict ? { ...this.commits.after(effect, task), ...verdict } : verdict;
    this.diary.push([path, id, outcome.error ?? outcome.kind]);
    const wanted = this.decision.running.has(id);
    if (outcome.kind === 'passed' && effect === 'land') {
      this.proof.candidates.add(outcome.candidate);
    } else if (outcome.kind === 'passed' && wanted) {
      this.proof.judged.set(`${task.item?.id} ${task.skill}`, outcome.code?.head);
      if (outcome.onto === undefined) this.proof.steps.add(`${path} ${attempt.inputs}`);
    }
    if (this.held.includes(attempt)) {
      this.ended.push(...this.held.splice(this.held.indexOf(attempt), 1));
    }

    const round = this.state.nodes.get(task.group)?.round;
    const hadFailedSibling = this.hasFailedSibling(path);
    const change = recordAttemptEnd(
      this.snapshot,
      { path, story: task.story, attemptId: id, outcome, usage },
      this.now,
      0.5,
    );
    must(wanted || usage || change.nodes.size === 0, `a late report on ${path} changed the run`);
    this.tick(change);
    // A landing that leaves the queue lets the verdicts behind it take effect, and the last of a
    // step's items lets those beside it.
    must(
      outcome.kind !== 'error' ||
        effect === 'land' ||
        hadFailedSibling ||
        this.state.nodes.get(task.group)?.round === round,
      `${outcome.error} cost ${path} a round`,
    );
  }
}
