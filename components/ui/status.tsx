import {
  Circle,
  CircleCheck,
  CircleDashed,
  CircleHelp,
  CircleMinus,
  CirclePause,
  CircleSlash,
  CircleX,
  Clock,
  Eye,
  LoaderCircle,
  type LucideIcon,
  OctagonAlert,
  RotateCcw,
} from 'lucide-react';
import { type Message, say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { useMessage } from '../lib/text';
import { Badge, type Tone } from './badge';

/** Every state of a run, story, step or attempt, by icon and word as well as colour. */
export const STATUSES = {
  done: { tone: 'good', icon: CircleCheck, word: say('Done', '已完成') },
  passed: { tone: 'good', icon: CircleCheck, word: say('Passed', '已通过') },
  running: { tone: 'accent', icon: LoaderCircle, word: say('Running', '运行中') },
  ready: { tone: 'neutral', icon: Clock, word: say('Queued', '排队中') },
  waiting: { tone: 'neutral', icon: Circle, word: say('Waiting', '等待中') },
  pending: { tone: 'neutral', icon: CircleDashed, word: say('Not started', '未开始') },
  needsYou: { tone: 'warn', icon: Eye, word: say('Needs you', '待你处理') },
  gate: { tone: 'warn', icon: Eye, word: say('In review', '待审批') },
  question: { tone: 'warn', icon: CircleHelp, word: say('Has a question', '待回答') },
  paused: { tone: 'warn', icon: CirclePause, word: say('Paused', '已暂停') },
  blocked: { tone: 'bad', icon: OctagonAlert, word: say('Blocked', '受阻') },
  failed: { tone: 'bad', icon: CircleX, word: say('Failed', '未通过') },
  interrupted: { tone: 'neutral', icon: RotateCcw, word: say('Interrupted', '已中断') },
  skipped: { tone: 'neutral', icon: CircleMinus, word: say('Skipped', '已跳过') },
  cancelled: { tone: 'neutral', icon: CircleSlash, word: say('Cancelled', '已取消') },
} satisfies Record<string, { tone: Tone; icon: LucideIcon; word: Message }>;
export type Status = keyof typeof STATUSES;

export const TONE_TEXT: Record<Tone, string> = {
  neutral: 'text-muted',
  accent: 'text-accent',
  good: 'text-good',
  warn: 'text-warn',
  bad: 'text-bad',
};

/** A run that waits, waits for a person. */
export const runStatus = (status: Status): Status => (status === 'waiting' ? 'needsYou' : status);

export function StatusIcon({ status, className }: { status: Status; className?: string }) {
  const { icon: Icon, tone, word } = STATUSES[status];
  return (
    <Icon
      role="img"
      aria-label={useMessage()(word)}
      className={cn(
        TONE_TEXT[tone],
        status === 'running' && 'animate-spin [animation-duration:2s]',
        className,
      )}
    />
  );
}

export function StatusBadge({ status }: { status: Status }) {
  const { icon: Icon, tone, word } = STATUSES[status];
  return (
    <Badge tone={tone}>
      <Icon className={cn(status === 'running' && 'animate-spin [animation-duration:2s]')} />
      {useMessage()(word)}
    </Badge>
  );
}

export function criterionStatus(verdict: { met: boolean } | undefined) {
  if (!verdict) return 'pending';
  return verdict.met ? 'passed' : 'failed';
}
