import type { Definitions } from '../../model/definitions/definitions';
import { ROOT, childPath } from '../../model/run/step-path';
import { type DigestPart, digest } from '../digest';
import type { Draft, NodeState, RunState } from '../state';
import type { StepState } from '../step-state';
import type { Recollection } from './recall';

type Purpose = 'inputs' | 'parameters' | 'generation' | 'lineage' | 'surroundings';

/**
 * A path in a run, kept from tick to tick. A tick changes little, and spelling and hashing every path anew was
 * most of its cost. A site only remembers answers together with their questions, so it changes no decision.
 */
export class Site {
  private children?: Map<string, Site>;
  private readonly digests: Partial<Record<Purpose, { parts: DigestPart[]; value: string }>> = {};
  private pending?: StepState & { wait: { step: string } };

  /** Of an item: its last walk, until a node at or below it changes. */
  recollection?: Recollection;

  constructor(readonly path: string) {}

  protected forget([segment, ...deeper]: string[]): void {
    this.recollection = undefined;
    if (segment !== undefined) this.children?.get(segment)?.forget(deeper);
  }

  child(segment: string): Site {
    const known = (this.children ??= new Map()).get(segment);
    if (known) return known;
    const site = new Site(childPath(this.path, segment));
    this.children.set(segment, site);
    return site;
  }

  digest(purpose: Purpose, parts: DigestPart[]): string {
    const last = this.digests[purpose];
    if (
      last?.parts.length === parts.length &&
      last.parts.every((part, index) => part === parts[index])
    ) {
      return last.value;
    }
    return (this.digests[purpose] = { parts, value: digest(...parts) }).value;
  }

  /** How `step` stands here while the step `unmet` has not passed. */
  pendingOn(step: StepState['step'], unmet: string): StepState {
    if (this.pending?.step !== step || this.pending.wait.step !== unmet) {
      this.pending = Object.freeze({
        path: this.path,
        step,
        status: 'pending',
        wait: { kind: 'step' as const, step: unmet },
      });
    }
    return this.pending;
  }
}

class RootSite extends Site {
  private readonly seen = new Map<string, NodeState>();
  private lastDraft?: Draft;

  /** Call before each walk. The state need not follow from the last one: that tick may have been rolled back. */
  catchUp({ nodes }: RunState, draft: Draft): void {
    const changed = [...(this.lastDraft?.nodes.keys() ?? [])];
    nodes.forEach((node, path) => {
      if (this.seen.get(path) === node) return;
      this.seen.set(path, node);
      changed.push(path);
    });
    if (this.seen.size > nodes.size) {
      for (const path of this.seen.keys()) {
        if (!nodes.has(path) && this.seen.delete(path)) changed.push(path);
      }
    }
    for (const path of changed) this.forget(path.split('/'));
    this.lastDraft = draft;
  }
}

const roots = new WeakMap<Definitions, RootSite>();

export function rootSite(definitions: Definitions): RootSite {
  const root = roots.get(definitions) ?? new RootSite(ROOT);
  roots.set(definitions, root);
  return root;
}
