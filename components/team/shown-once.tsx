import { toast } from 'sonner';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { Input } from '../ui/field';
import { Notice } from '../ui/notice';

const text = defineText({
  copy: say('Copy', '复制'),
  copied: say('Copied.', '已复制。'),
  once: say('Copy it now: it is not shown again.', '请立即复制：之后不会再显示。'),
});

/** A link or a token of which the server keeps only a hash. */
export function ShownOnce({ label, value }: { label: string; value: string | undefined }) {
  const t = useText(text);
  if (!value) return null;
  return (
    <Notice tone="good" role="status" title={label}>
      {t('once')}
      <span className="mt-2 flex gap-2">
        <Input
          readOnly
          aria-label={label}
          value={value}
          className="font-mono text-xs"
          onFocus={({ target }) => target.select()}
        />
        {isSecureContext && (
          <Button
            onClick={() =>
              void navigator.clipboard.writeText(value).then(() => toast.success(t('copied')))
            }
          >
            {t('copy')}
          </Button>
        )}
      </span>
    </Notice>
  );
}
