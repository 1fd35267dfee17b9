import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from './button';

const text = defineText({ more: say('Show {count} more', '再显示 {count} 项') });

/** The last row of a list that has been cut short. */
export function MoreRow({ count, onClick }: { count: number; onClick(): void }) {
  const t = useText(text);
  return (
    count > 0 && (
      <li>
        <Button
          variant="ghost"
          className="h-10 w-full rounded-none -outline-offset-2"
          onClick={onClick}
        >
          {t('more', { count })}
        </Button>
      </li>
    )
  );
}
