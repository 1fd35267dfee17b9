import type { Story } from '@/server/model/definitions/story';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Badge, type Tone } from '../ui/badge';
import { Section } from '../ui/card';
import { PlanStories, StoryDetails } from './plan-stories';
import type { Plan } from './use-plan';

const text = defineText({
  title: say('Proposed change of plan', '待批准的计划变更'),
  summary: say(
    '{added} added, {changed} changed, {dropped} dropped, {untouched} untouched. Work goes on under the approved plan until you approve this one.',
    '新增 {added} 个，修改 {changed} 个，删除 {dropped} 个，{untouched} 个不变。批准之前，仍按已批准的计划继续。',
  ),
  added: say('Added', '新增'),
  changed: say('Changed', '已修改'),
  dropped: say('Dropped', '已删除'),
  affected: say('Redone, as it builds on a change', '因依赖变更而重做'),
  now: say('Now', '当前'),
  proposed: say('Proposed', '变更后'),
});

const TONES = {
  added: 'good',
  changed: 'accent',
  dropped: 'bad',
  affected: 'warn',
} satisfies Record<string, Tone>;
const KINDS = Object.keys(TONES) as (keyof typeof TONES)[];

export function PlanChange({ plan: { change, stories, former } }: { plan: Plan }) {
  const t = useText(text);
  if (!change) return null;
  const kinds = new Map(KINDS.flatMap((kind) => change[kind].map((id) => [id, kind] as const)));
  const listed = [
    ...stories.filter(({ id }) => kinds.has(id)),
    ...former.filter(({ id }) => kinds.get(id) === 'dropped'),
  ];
  const counts = Object.fromEntries(
    Object.entries(change).map(([kind, ids]) => [kind, ids.length]),
  );

  function badge({ id }: Story) {
    const kind = kinds.get(id);
    return kind && <Badge tone={TONES[kind]}>{t(kind)}</Badge>;
  }
  function details(story: Story) {
    const old = kinds.get(story.id) === 'changed' && former.find(({ id }) => id === story.id);
    if (!old) return undefined;
    return (
      <div className="grid gap-4 sm:grid-cols-2">
        {(
          [
            ['now', old],
            ['proposed', story],
          ] as const
        ).map(([label, version]) => (
          <div key={label} className="flex flex-col gap-2 rounded-md border p-3">
            <p className="font-medium wrap-anywhere">
              <span className="mr-2 text-xs text-muted">{t(label)}</span>
              {version.title}
            </p>
            <StoryDetails story={version} />
          </div>
        ))}
      </div>
    );
  }
  return (
    <Section title={t('title')} description={t('summary', counts)}>
      {listed.length > 0 && <PlanStories stories={listed} badge={badge} details={details} />}
    </Section>
  );
}
