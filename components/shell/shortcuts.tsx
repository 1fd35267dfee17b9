import { type Message, say } from '@/server/text/message';
import { useMessage } from '../lib/text';
import { Kbd } from '../ui/badge';

const SHORTCUTS: [keys: string[], does: Message][] = [
  [['Ctrl/⌘', 'K'], say('Open the command palette', '打开命令面板')],
  [['Shift', 'A'], say('Approve the gate on this page', '批准本页的审批点')],
  [['Shift', 'R'], say('Send it back', '驳回')],
  [['C'], say('Comment on the selected text', '评论选中的文字')],
  [['Ctrl/⌘', 'Enter'], say('Send what you wrote', '发送所写内容')],
  [['N'], say('Go to the next thing that needs you', '前往下一个待处理事项')],
  [['J', 'K'], say('Next and previous step of a story', '故事的下一步、上一步')],
  [[']', '['], say('Next and previous story', '下一个、上一个故事')],
  [['?'], say('Show these keys', '显示快捷键')],
];

export function Shortcuts() {
  const show = useMessage();
  return (
    <dl className="divide-y">
      {SHORTCUTS.map(([keys, does]) => (
        <div key={does.en} className="flex items-center justify-between gap-4 py-2">
          <dt>{show(does)}</dt>
          <dd className="flex gap-1">
            {keys.map((key) => (
              <Kbd key={key}>{key}</Kbd>
            ))}
          </dd>
        </div>
      ))}
    </dl>
  );
}
