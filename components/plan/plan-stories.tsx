import type { ReactNode } from 'react';
import type { Story } from '@/server/model/definitions/story';
import { Markdown } from '../content/markdown';
import { useText } from '../lib/text';
import { Badge, Code } from '../ui/badge';
import { List } from '../ui/card';
import { Disclosure } from '../ui/disclosure';
import { useShown } from './show-more';
import { storyText } from './story-text';

export function StoryDetails({
  story: { description, criteria, dependsOn, preserves, follows, size, bug },
}: {
  story: Story;
}) {
  const t = useText(storyText);
  return (
    <div className="flex min-w-0 flex-col gap-2">
      <p className="flex gap-1.5 empty:hidden">
        {follows && <Badge>{t('follows', { id: follows })}</Badge>}
        {preserves && <Badge tone="accent">{t('preserves')}</Badge>}
        {bug && <Badge>{t('bug')}</Badge>}
        {size === 'small' && <Badge>{t('small')}</Badge>}
      </p>
      <Markdown className="text-sm">{description}</Markdown>
      {dependsOn.length > 0 && (
        <p className="text-muted">{t('after', { ids: dependsOn.join(', ') })}</p>
      )}
      {criteria.length > 0 && <p className="text-xs font-medium text-muted">{t('criteria')}</p>}
      <ol className="list-decimal space-y-1 pl-5 wrap-anywhere whitespace-pre-line marker:text-muted empty:hidden">
        {criteria.map((criterion, index) => (
          <li key={index}>{criterion}</li>
        ))}
      </ol>
    </div>
  );
}

interface PlanStoriesProps {
  stories: Story[];
  /** Shown in place of the priority. */
  badge?(story: Story): ReactNode;
  details?(story: Story): ReactNode;
}

export function PlanStories({ stories, badge, details }: PlanStoriesProps) {
  const t = useText(storyText);
  const [shown, more] = useShown(stories);
  return (
    <>
      <List>
        {shown.map((story) => (
          <li key={story.id}>
            <Disclosure
              summaryClassName="px-3 py-2.5 hover:bg-subtle"
              summary={
                <>
                  <Code className="max-w-28 shrink-0">{story.id}</Code>
                  <span className="min-w-0 flex-1 font-medium wrap-anywhere">{story.title}</span>
                  {story.dependsOn.length > 0 && (
                    <span className="max-w-48 truncate text-xs text-muted max-sm:hidden">
                      {t('after', { ids: story.dependsOn.join(', ') })}
                    </span>
                  )}
                  {story.preserves && (
                    <Badge tone="accent" className="max-sm:hidden">
                      {t('preserves')}
                    </Badge>
                  )}
                  {badge?.(story) ??
                    (story.done ? (
                      <Badge tone="good">{t('done')}</Badge>
                    ) : (
                      <Badge>{story.priority}</Badge>
                    ))}
                </>
              }
            >
              <div className="pr-4 pb-4 pl-8.5">
                {details?.(story) ?? <StoryDetails story={story} />}
              </div>
            </Disclosure>
          </li>
        ))}
      </List>
      {more}
    </>
  );
}
