import { z } from 'zod';
import { type NodeState, nodeStateSchema } from '../../model/run/node-state';
import { say } from '../../text/message';
import { Refusal } from '../../text/refusal';

/** The version of a run's definitions and of its nodes' state that this build writes. */
export const RUN_FORMAT = 2;

interface StoredRun {
  id: string;
  format: number;
  nodes: { path: string; state: unknown }[];
}

function damaged(id: string, path: string, error: z.ZodError): Refusal {
  const cause = z.prettifyError(error);
  return new Refusal(
    say(
      `The stored state of "${path}" in run ${id} is damaged. Restore a backup.\n${cause}`,
      `运行 ${id} 中“${path}”的已存状态已损坏，请恢复备份。\n${cause}`,
    ),
    'conflict',
  );
}

/**
 * Nodes are checked and kept as they are: a parsed copy would reorder their keys, and so change
 * their digests.
 */
export function readNodes({ id, format, nodes }: StoredRun): Map<string, NodeState> {
  if (format > RUN_FORMAT) {
    throw new Refusal(
      say(
        `Run ${id} was written by a newer Story Harness. Upgrade this one.`,
        `运行 ${id} 由更新版本的 Story Harness 写入，请先升级。`,
      ),
      'conflict',
    );
  }
  for (const { path, state } of nodes) {
    const { error } = nodeStateSchema.safeParse(state);
    if (error) throw damaged(id, path, error);
  }
  return new Map(nodes.map(({ path, state }) => [path, state as NodeState]));
}
