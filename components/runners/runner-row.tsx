import { useMutation } from '@tanstack/react-query';
import { say } from '@/server/text/message';
import { usePathName } from '../lib/names';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { type Outputs, useTRPC } from '../lib/trpc';
import { pageOfStep } from '../run/event-list';
import { ConfirmButton } from '../team/confirm-button';
import { Row } from '../team/rows';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { Link } from '../ui/link';
import { Ago } from '../ui/time';

const text = defineText({
  online: say('Online', '在线'),
  draining: say('Draining', '排空中'),
  silent: say('Not answering', '无响应'),
  new: say('Not started yet', '尚未启动'),
  outdated: say('Another version', '版本不一致'),
  local: say("The server's own", '服务器自带'),
  facts: say(
    'Version {version} · {slots, plural, one {# slot} other {# slots}} · seen',
    '版本 {version} · {slots} 个槽位 · 最近联系',
  ),
  drain: say('Drain', '排空'),
  resume: say('Resume', '恢复'),
  revoke: say('Revoke', '吊销'),
  question: say('Revoke {name}?', '吊销 {name}？'),
  effect: say(
    'Its token stops working, and its attempts start again elsewhere. To let them finish, drain it first.',
    '其令牌将失效，进行中的尝试会在别处重新开始。若要等它们完成，请先排空。',
  ),
});

const TONES = {
  online: 'good',
  draining: 'accent',
  silent: 'bad',
  new: 'neutral',
  outdated: 'bad',
} as const;

type Runner = Outputs['fleet']['list']['runners'][number];

export function WorkLink({ work: { runId, path, run } }: { work: Runner['work'][number] }) {
  return (
    <Link
      href={routes.step(runId, pageOfStep(path))}
      className="flex items-center gap-2 pt-1.5 hover:underline"
    >
      <span className="font-medium text-ink">{usePathName(runId)(path)}</span>
      <span className="truncate text-muted">{run.title}</span>
    </Link>
  );
}

export function RunnerRow({
  runner: { name, isLocal, health, labels, slots, version, lastSeenAt, draining, work },
}: {
  runner: Runner;
}) {
  const t = useText(text);
  const trpc = useTRPC();
  const drain = useMutation(trpc.fleet.drain.mutationOptions());
  const revoke = useMutation(trpc.fleet.revoke.mutationOptions());
  return (
    <Row
      title={
        <>
          {isLocal ? t('local') : name}
          <Badge tone={TONES[health]}>{t(health)}</Badge>
          {labels.map((label) => (
            <Badge key={label}>{label}</Badge>
          ))}
        </>
      }
      detail={
        <>
          {version && lastSeenAt && (
            <p>
              {t('facts', { version, slots })} <Ago at={lastSeenAt} />
            </p>
          )}
          <div className="grid gap-x-6 sm:grid-cols-2">
            {work.map((each) => (
              <WorkLink key={each.id} work={each} />
            ))}
          </div>
        </>
      }
    >
      {!isLocal && (
        <Button
          size="small"
          busy={drain.isPending}
          onClick={() => drain.mutate({ name, draining: !draining })}
        >
          {t(draining ? 'resume' : 'drain')}
        </Button>
      )}
      {!isLocal && (
        <ConfirmButton
          label={t('revoke')}
          question={t('question', { name })}
          effect={t('effect')}
          onConfirm={() => revoke.mutate({ name })}
        />
      )}
    </Row>
  );
}
