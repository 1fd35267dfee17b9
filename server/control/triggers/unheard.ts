import type { Library } from '../../definitions/library';
import { reasonsAgainst } from '../../definitions/triggers';
import type { TriggerEvent } from '../../model/definitions/trigger';
import type { WrittenWorkflow } from '../../model/definitions/workflow';
import { type Message, say } from '../../text/message';

const NOBODY = say(
  'No workflow on the base branch listens for it.',
  '基础分支上没有工作流监听此事件。',
);

function aboutAddressee(library: Library, name: string): Message {
  if (!library.names('tasks').includes(name)) {
    return say(`The base branch has no workflow "${name}".`, `基础分支上没有工作流“${name}”。`);
  }
  return library.own.has(`tasks/${name}.yaml`)
    ? say(`${name} has no trigger for this event.`, `${name} 没有监听此事件的触发器。`)
    : say(
        `${name} is built in, and listens only as your own copy. Run "harness eject ${name}", give the copy a trigger and commit it.`,
        `${name} 是内置工作流，只有你自己的副本才会监听。请运行“harness eject ${name}”，为副本添加触发器并提交。`,
      );
}

/** Why an event started nothing. `only` is the workflow that it was sent to, if any. */
export function whyUnheard(
  library: Library,
  listening: [string, WrittenWorkflow][],
  { only, event }: { only: string; event: TriggerEvent },
): Message[] {
  const filtered = listening.flatMap(([name, workflow]) =>
    reasonsAgainst(workflow, event).map(({ en, zh }) =>
      say(`${name} was not started: ${en}`, `未启动 ${name}：${zh}`),
    ),
  );
  if (filtered.length > 0) return filtered;
  return [only ? aboutAddressee(library, only) : NOBODY];
}
