import assert from 'node:assert';
import { decide } from '../../server/engine/decide';

const plain = ({ change: { head, nodes, events }, ready, taskOf, ...rest }) => ({
  ...rest,
  change: { head, nodes, events },
  ready: ready.map((each) => ({ ...each, task: taskOf(each) })),
});

/** `decide`, which must give what it gives with nothing remembered. What it remembers hangs on the definitions, so a copy of them has none. */
export function decideTwice(snapshot, now) {
  const decision = decide(snapshot, now);
  assert.deepStrictEqual(
    plain(decision),
    plain(decide({ ...snapshot, definitions: { ...snapshot.definitions } }, now)),
  );
  return decision;
}
