import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';

const text = defineText({ cancel: say('Cancel', '取消') });

export function ConfirmButton({
  label,
  question,
  effect,
  onConfirm,
}: {
  label: string;
  question: string;
  effect: string;
  onConfirm(): void;
}) {
  const t = useText(text);
  const [open, setOpen] = useState(false);
  function confirm(): void {
    setOpen(false);
    onConfirm();
  }
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        {label}
      </Button>
      <Dialog open={open} onOpenChange={setOpen} title={question} description={effect}>
        <DialogActions>
          <Button variant="ghost" onClick={() => setOpen(false)}>
            {t('cancel')}
          </Button>
          <Button variant="danger" onClick={confirm}>
            {label}
          </Button>
        </DialogActions>
      </Dialog>
    </>
  );
}
