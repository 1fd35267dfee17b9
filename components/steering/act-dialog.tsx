import { useMutation } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Button } from '../ui/button';
import { Dialog, DialogActions } from '../ui/dialog';
import { ErrorNotice } from '../ui/notice';

interface ActDialogProps {
  title: string;
  description: string;
  /** The words on the button that does it. */
  confirm: string;
  danger?: boolean;
  act(form: FormData): Promise<unknown>;
  onClose(): void;
  children?: ReactNode;
}

/** Says what an act will do, takes its details, and stays open with the cause if it is refused. */
export function ActDialog({
  title,
  description,
  confirm,
  danger,
  act,
  onClose,
  children,
}: ActDialogProps) {
  const mutation = useMutation({ meta: { quiet: true }, mutationFn: act, onSuccess: onClose });
  return (
    <Dialog open onOpenChange={onClose} title={title} description={description}>
      <form
        className="flex flex-col gap-4"
        onSubmit={(event) => {
          event.preventDefault();
          mutation.mutate(new FormData(event.currentTarget));
        }}
      >
        {children}
        <ErrorNotice error={mutation.error} />
        <DialogActions>
          <Button type="submit" variant={danger ? 'danger' : 'primary'} busy={mutation.isPending}>
            {confirm}
          </Button>
        </DialogActions>
      </form>
    </Dialog>
  );
}
