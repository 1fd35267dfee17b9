import { type ReactNode, useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';

const text = defineText({ more: say('Show {count} more', '再显示 {count} 项') });

const PAGE = 300;

/** The start of a long list, at least as far as `through`, and the button that lengthens it. */
export function useShown<Item>(items: Item[], through = 0): [Item[], ReactNode] {
  const t = useText(text);
  const [asked, setAsked] = useState(PAGE);
  const limit = Math.max(asked, through + 20);
  const left = items.length - limit;
  return [
    items.slice(0, limit),
    left > 0 && (
      <Button className="my-2 self-center" onClick={() => setAsked(limit + PAGE)}>
        {t('more', { count: Math.min(left, PAGE) })}
      </Button>
    ),
  ];
}
