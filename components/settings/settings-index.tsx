import { useEffect, useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';

const text = defineText({ label: say('Sections of the settings', '设置分区') });

/** A link to each section, under the title that the section gives itself. */
export function SettingsIndex({ ids }: { ids: string[] }) {
  const t = useText(text);
  const [titles, setTitles] = useState<(string | undefined)[]>([]);
  useEffect(() => {
    const frame = requestAnimationFrame(() => {
      setTitles(ids.map((id) => document.querySelector(`#${id} h2`)?.textContent));
      // The sections came after the page, so the browser could not go to the one in the address.
      document.getElementById(location.hash.slice(1))?.scrollIntoView();
    });
    return () => cancelAnimationFrame(frame);
  }, [ids, t]);
  return (
    <nav
      aria-label={t('label')}
      className="sticky top-20 flex w-40 shrink-0 flex-col self-start max-md:hidden"
    >
      {ids.map(
        (id, index) =>
          titles[index] && (
            <a
              key={id}
              href={`#${id}`}
              className="truncate rounded-md px-2 py-1 text-muted hover:bg-hover hover:text-ink"
            >
              {titles[index]}
            </a>
          ),
      )}
    </nav>
  );
}
