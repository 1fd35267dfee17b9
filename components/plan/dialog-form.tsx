import { type ReactNode, useState } from 'react';
import { useText } from '../lib/text';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { storyText } from './story-text';

interface DialogFormProps {
  title: string;
  description?: string;
  action: string;
  disabled?: boolean;
  /** The dialog stays open, with what was typed, unless this resolves to true. */
  onSubmit(): Promise<boolean>;
  onClose(): void;
  children: ReactNode;
}

export function DialogForm({
  title,
  description,
  action,
  disabled,
  onSubmit,
  onClose,
  children,
}: DialogFormProps) {
  const t = useText(storyText);
  const [busy, setBusy] = useState(false);
  return (
    <Dialog
      open
      onOpenChange={onClose}
      title={title}
      description={description}
      className="top-[6dvh] max-h-[88dvh] max-w-2xl"
      onInteractOutside={(event) => event.preventDefault()}
    >
      <form
        className="flex flex-col gap-4"
        onSubmit={async (event) => {
          event.preventDefault();
          setBusy(true);
          if (await onSubmit()) onClose();
          setBusy(false);
        }}
      >
        {children}
        <DialogActions>
          <Button variant="ghost" onClick={onClose}>
            {t('cancel')}
          </Button>
          <Button type="submit" variant="primary" busy={busy} disabled={disabled}>
            {action}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
