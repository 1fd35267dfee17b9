'use client';

import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Page, PageHeading } from '../shell/page';
import { ConfirmDialog } from '../team/confirm-button';
import { RowForm } from '../team/form';
import { Row } from '../team/rows';
import { ShownOnce } from '../team/shown-once';
import { Badge } from '../ui/badge';
import { Button } from '../ui/button';
import { List, Section } from '../ui/card';
import { Field, Input } from '../ui/field';
import { Loaded } from '../ui/states';
import { RunnerRow, WorkLink } from './runner-row';

const text = defineText({
  title: say('Runners', '执行器'),
  what: say('The machines that do the work.', '执行工作的机器。'),
  queued: say('Waiting for a runner', '等待执行器'),
  stranded: say('No runner can take it', '没有执行器可以接手'),
  needs: say('Needs the labels: {labels}', '需要标签：{labels}'),
  add: say('Add a runner', '添加执行器'),
  trust: say(
    'It gets the code and the secrets of each attempt that it takes, from any project.',
    '它会获得所接手的每次尝试的代码和密钥，不限项目。',
  ),
  replace: say('Replace', '替换'),
  replaceQuestion: say('Replace the runner {name}?', '替换执行器 {name}？'),
  replaceEffect: say(
    'Its token stops working at once, and its attempts go to other runners.',
    '它的令牌将立即失效，正在进行的尝试会交给其他执行器。',
  ),
  name: say('Runner name', '执行器名称'),
  create: say('Make a token', '创建令牌'),
  command: say('Run this on the machine', '请在该机器上运行'),
});

/** A runner that falls silent sends no signal. */
const LOOK_AGAIN_MS = 10_000;

export function RunnersPage() {
  const t = useText(text);
  const trpc = useTRPC();
  const add = useMutation(trpc.fleet.add.mutationOptions());
  const [replacing, setReplacing] = useState<string>();
  return (
    <Page title={t('title')} needs="owner">
      <PageHeading title={t('title')}>{t('what')}</PageHeading>
      <Loaded
        query={useQuery(
          trpc.fleet.list.queryOptions(undefined, {
            meta: { live: true },
            refetchInterval: LOOK_AGAIN_MS,
          }),
        )}
      >
        {({ url, runners, queued }) => (
          <>
            <List className="empty:hidden">
              {runners.map((runner) => (
                <RunnerRow key={runner.id} runner={runner} />
              ))}
            </List>
            {queued.length > 0 && (
              <Section title={t('queued')}>
                <List>
                  {queued.map((work) => (
                    <Row
                      key={work.id}
                      title={<WorkLink work={work} />}
                      detail={
                        work.labels.length > 0 && t('needs', { labels: work.labels.join(', ') })
                      }
                    >
                      {work.stranded && <Badge tone="warn">{t('stranded')}</Badge>}
                    </Row>
                  ))}
                </List>
              </Section>
            )}
            <Section title={t('add')} description={t('trust')}>
              <RowForm
                onSend={(field, form) =>
                  runners.some(({ name }) => name === field('name').trim())
                    ? setReplacing(field('name').trim())
                    : add.mutate({ name: field('name') }, { onSuccess: () => form.reset() })
                }
              >
                <Field label={t('name')}>
                  <Input required name="name" maxLength={80} />
                </Field>
                <Button type="submit" busy={add.isPending}>
                  {t('create')}
                </Button>
              </RowForm>
              {replacing && (
                <ConfirmDialog
                  open
                  label={t('replace')}
                  question={t('replaceQuestion', { name: replacing })}
                  effect={t('replaceEffect')}
                  onClose={() => setReplacing(undefined)}
                  onConfirm={() => add.mutate({ name: replacing, replace: true })}
                />
              )}
              <ShownOnce
                label={t('command')}
                value={add.data && `HARNESS_TOKEN=${add.data.token} harness runner --server ${url}`}
              />
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}
