/** Git without git: a commit is the set of edits that it holds, and an edit belongs to a story. */
export class Commits {
  edits = new Map([['start', new Set()]]);
  merges = new Map();

  add(edits) {
    const id = `c${this.edits.size}`;
    this.edits.set(id, new Set(edits));
    return id;
  }

  editsOf = (commit) => [...this.edits.get(commit)];

  edit = (parent, edit) => this.add([...this.edits.get(parent), edit]);

  /** The same parents always give the same commit, as they do in the merge queue. */
  merge = (ours, theirs) => {
    const key = `${ours} ${theirs}`;
    if (!this.merges.has(key)) {
      this.merges.set(
        key,
        ours === theirs ? ours : this.add([...this.edits.get(ours), ...this.edits.get(theirs)]),
      );
    }
    return this.merges.get(key);
  };

  /** What a runner would report beside its verdict. */
  after(effect, { item, source: { runHead, code, dependencies, queue, byHand } }) {
    if (effect === 'land') {
      let candidate = runHead;
      const merges = queue.map(({ head }) => {
        const onto = candidate;
        candidate = this.merge(onto, head);
        return { onto, head, candidate };
      });
      return { onto: merges.at(-1).onto, candidate, merges };
    }
    if (effect === 'integrate' || effect === 'deliver') {
      return { onto: runHead, candidate: runHead };
    }
    if (!effect || effect === 'test') return { code: code ?? { base: runHead, head: runHead } };
    const base = dependencies.reduce(this.merge, runHead);
    const head = this.merge(byHand?.commit ?? code?.head ?? base, base);
    return {
      code: { base, head: effect === 'write' ? this.edit(head, { story: item?.id }) : head },
    };
  }
}
