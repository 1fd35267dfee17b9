import type { PlanConflict } from '../model/run/node-state';
import { type Message, say } from '../text/message';

export function describeConflict({ kind, id, other = '' }: PlanConflict): Message {
  switch (kind) {
    case 'overruled':
      return say(
        `${id} was edited by hand, and the new version changes the same thing. The new version stands.`,
        `${id} 曾被手动修改，而新版本改动了同一处。现以新版本为准。`,
      );
    case 'reshaped':
      return say(
        `${id} was split or merged by hand, and has since changed or gone. The change is made in ${other}.`,
        `${id} 曾被手动拆分或合并，之后又被修改或删除。该改动已应用到 ${other}。`,
      );
    case 'dropped':
      return say(
        `${id} was written or edited by hand, and the new version no longer asks for it. It is left out.`,
        `${id} 曾被手动添加或修改，而新版本已不再需要它。现已将其移除。`,
      );
    case 'removed':
      return say(
        `${id} was removed by hand, and the new version changes it. It stays out.`,
        `${id} 曾被手动删除，而新版本修改了它。现仍保持删除。`,
      );
    case 'returned':
      return say(
        `${id} was removed by hand, and the new version brings it back.`,
        `${id} 曾被手动删除，而新版本将它加了回来。`,
      );
    case 'renamed':
      return say(
        `The list's ${other} is ${id} in this plan, since a story keeps the id that it first had.`,
        `列表中的 ${other} 在此计划中是 ${id}，因为故事始终沿用最初的编号。`,
      );
    case 'cycle':
      return say(
        `${id} no longer depends on ${other}: with the new version, that made a cycle.`,
        `${id} 不再依赖 ${other}：这与新版本一起会形成环。`,
      );
    case 'landed':
      return say(
        `${id} has landed, so it stays, though this change leaves it out.`,
        `${id} 已合入，因此即使此变更删除了它，它仍会保留。`,
      );
  }
}
