import { useState } from 'react';
import type { TestResult } from '@/server/model/run/artifacts';
import type { TestSummary } from '@/server/model/run/baseline';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Badge, Code, type Tone } from '../ui/badge';
import { Button } from '../ui/button';
import { List } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { Input } from '../ui/field';

const text = defineText({
  failed: say('Failed', '失败'),
  flaky: say('Flaky', '不稳定'),
  known: say('Already failing', '原本就失败'),
  skipped: say('Skipped', '已跳过'),
  passed: say('Passed', '通过'),
  find: say('Find a test', '查找测试'),
  more: say('Show more ({count} left)', '显示更多（还有 {count} 个）'),
});

/** In the order in which they are listed. */
const TONES: Record<TestResult['status'], Tone> = {
  failed: 'bad',
  flaky: 'warn',
  known: 'warn',
  skipped: 'neutral',
  passed: 'good',
};
const ORDER = Object.keys(TONES) as TestResult['status'][];
const PAGE = 200;

export function TestCounts({ tests: { failed, flaky, known, ...others } }: { tests: TestSummary }) {
  const t = useText(text);
  const counts = { ...others, failed: failed.length, flaky: flaky.length, known: known.length };
  return ORDER.map(
    (status) =>
      counts[status] > 0 && (
        <Badge key={status} tone={TONES[status]}>
          {t(status)} {counts[status]}
        </Badge>
      ),
  );
}

function Row({ test: { check, name, status, milliseconds, message } }: { test: TestResult }) {
  const t = useText(text);
  const line = (
    <>
      <span className="min-w-0 flex-1 wrap-anywhere">{name}</span>
      <Code className="max-sm:hidden">
        {check} · {milliseconds} ms
      </Code>
      <Badge tone={TONES[status]}>{t(status)}</Badge>
    </>
  );
  if (!message) return <li className="flex items-center gap-2 py-2 pr-3 pl-8.5">{line}</li>;
  return (
    <li>
      <Disclosure summary={line} defaultOpen={status === 'failed'} summaryClassName="px-3 py-2">
        <pre className="border-t bg-subtle p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
          {message.trim()}
        </pre>
      </Disclosure>
    </li>
  );
}

export function TestResults({ tests }: { tests: TestResult[] }) {
  const t = useText(text);
  const [wanted, setWanted] = useState('');
  const [shown, setShown] = useState(PAGE);
  const found = ORDER.flatMap((status) =>
    [...tests.entries()].filter(
      ([, test]) =>
        test.status === status && test.name.toLowerCase().includes(wanted.toLowerCase()),
    ),
  );
  return (
    <div className="flex flex-col gap-3">
      <Input
        type="search"
        aria-label={t('find')}
        placeholder={t('find')}
        className="max-w-xs"
        value={wanted}
        onChange={({ target }) => setWanted(target.value)}
      />
      {found.length > 0 && (
        <List>
          {found.slice(0, shown).map(([index, test]) => (
            <Row key={index} test={test} />
          ))}
        </List>
      )}
      {found.length > shown && (
        <Button className="self-start" onClick={() => setShown(shown + PAGE)}>
          {t('more', { count: found.length - shown })}
        </Button>
      )}
    </div>
  );
}
