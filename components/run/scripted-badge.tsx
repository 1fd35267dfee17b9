import { ScrollText } from 'lucide-react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Badge } from '../ui/badge';

const text = defineText({
  label: say('Scripted agent', '脚本智能体'),
  why: say(
    'No model is at work here. The agent follows a script; git, the checks and the browser are real.',
    '这里没有模型参与：智能体按脚本行事，而 git、检查和浏览器都是真实的。',
  ),
});

export function ScriptedBadge() {
  const t = useText(text);
  return (
    <Badge title={t('why')}>
      <ScrollText />
      {t('label')}
    </Badge>
  );
}
