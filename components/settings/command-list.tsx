import type { Commands } from '@/server/model/settings/settings';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';

const text = defineText({ setup: say('setup', '安装命令'), preview: say('preview', '预览命令') });

/** The commands that an approval would put in force, to read. */
export function CommandList({ commands: { setup, checks = {}, preview } }: { commands: Commands }) {
  const t = useText(text);
  const rows = [[t('setup'), setup], ...Object.entries(checks), [t('preview'), preview]].filter(
    ([, command]) => command,
  );
  return (
    rows.length > 0 && (
      <dl className="grid grid-cols-[auto_1fr] gap-x-4 rounded-md bg-subtle px-3 py-2 font-mono text-xs/5">
        {rows.map(([name, command], index) => (
          <div key={index} className="contents">
            <dt className="text-muted">{name}</dt>
            <dd className="wrap-anywhere whitespace-pre-wrap">{command}</dd>
          </div>
        ))}
      </dl>
    )
  );
}
