import { useState } from 'react';
import { say } from '@/server/text/message';
import { defineText, useText } from '../lib/text';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';

const text = defineText({ cancel: say('Cancel', '取消') });

interface Question {
  label: string;
  question: string;
  effect: string;
  onConfirm(): void;
}

export function ConfirmDialog({
  open,
  onClose,
  label,
  question,
  effect,
  onConfirm,
}: Question & { open: boolean; onClose(): void }) {
  const t = useText(text);
  function confirm(): void {
    onClose();
    onConfirm();
  }
  return (
    <Dialog open={open} onOpenChange={onClose} title={question} description={effect}>
      <DialogActions>
        <Button variant="ghost" onClick={onClose}>
          {t('cancel')}
        </Button>
        <Button variant="danger" onClick={confirm}>
          {label}
        </Button>
      </DialogActions>
    </Dialog>
  );
}

export function ConfirmButton(question: Question) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button size="small" onClick={() => setOpen(true)}>
        {question.label}
      </Button>
      <ConfirmDialog {...question} open={open} onClose={() => setOpen(false)} />
    </>
  );
}
