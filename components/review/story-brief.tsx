import type { ReactNode } from 'react';
import { asText, pluck } from '@/server/text/expressions/references';
import { say } from '@/server/text/message';
import { Markdown } from '../content/markdown';
import { defineText, useText } from '../lib/text';
import type { StepDetail } from '../lib/trpc';
import { criteriaOfItem } from '../step/attempt-tabs';

const text = defineText({
  story: say('The story', '故事'),
  criteria: say('Acceptance criteria', '验收标准'),
  files: say('Files that it may change', '可以改动的文件'),
});

const Part = ({ title, children }: { title: string; children: ReactNode }) => (
  <div className="flex flex-col gap-1.5 px-4 py-3 wrap-anywhere">
    <h2 className="text-xs font-medium text-muted">{title}</h2>
    {children}
  </div>
);

/** What a story asks for, to hold the work on it against. */
export function StoryBrief({ story, files = [] }: { story: StepDetail; files?: string[] }) {
  const t = useText(text);
  const description = asText(pluck(story.item, ['description']));
  const criteria = criteriaOfItem(story);
  if (!description && criteria.length === 0) return null;
  return (
    <div className="divide-y rounded-lg border">
      {description && (
        <Part title={t('story')}>
          <Markdown className="text-sm">{description}</Markdown>
        </Part>
      )}
      {criteria.length > 0 && (
        <Part title={t('criteria')}>
          <ol className="list-decimal space-y-1 pl-5 marker:text-muted">
            {criteria.map((criterion, index) => (
              <li key={index}>{criterion}</li>
            ))}
          </ol>
        </Part>
      )}
      {files.length > 0 && (
        <Part title={t('files')}>
          <ul className="font-mono text-xs/5">
            {files.map((file, index) => (
              <li key={index}>{file}</li>
            ))}
          </ul>
        </Part>
      )}
    </div>
  );
}
