import { X } from 'lucide-react';
import { Dialog as RadixDialog } from 'radix-ui';
import { type ComponentProps, type ReactNode, useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { IconButton } from './button';

const text = defineText({ close: say('Close', '关闭') });

interface DialogProps extends Omit<ComponentProps<typeof RadixDialog.Content>, 'title'> {
  open: boolean;
  onOpenChange(open: boolean): void;
  title: ReactNode;
  description?: ReactNode;
  /** Keeps the title for screen readers alone. */
  bare?: boolean;
}

/** A search box holds nothing worth keeping. */
const holdsWords = (field: EventTarget): boolean =>
  field instanceof HTMLElement &&
  field.closest('form') !== null &&
  field.matches('textarea, input');

/**
 * Once something is typed in its form, only a button closes a dialog: Escape also dismisses an input
 * method's candidates.
 * Radix gives the focus back only to a trigger of its own, and these dialogs are opened by any
 * button or key.
 */
function Content(props: ComponentProps<typeof RadixDialog.Content>) {
  const [opener] = useState(() => document.activeElement);
  const [isTypedIn, setTypedIn] = useState(false);
  const keepWords = (event: Event): void => {
    if (isTypedIn) event.preventDefault();
  };
  return (
    <RadixDialog.Content
      onInput={({ target }) => setTypedIn(isTypedIn || holdsWords(target))}
      onEscapeKeyDown={keepWords}
      onInteractOutside={keepWords}
      onCloseAutoFocus={() =>
        document.activeElement === document.body && opener instanceof HTMLElement && opener.focus()
      }
      {...props}
    />
  );
}

export function Dialog({
  open,
  onOpenChange,
  title,
  description,
  bare,
  className,
  children,
  ...props
}: DialogProps) {
  const t = useText(text);
  return (
    <RadixDialog.Root open={open} onOpenChange={onOpenChange}>
      <RadixDialog.Portal>
        <RadixDialog.Overlay className="fixed inset-0 z-40 bg-black/50" />
        <Content
          {...(description ? {} : { 'aria-describedby': undefined })}
          className={cn(
            'fixed inset-x-3 top-[12dvh] z-50 mx-auto flex max-h-[80dvh] max-w-lg flex-col gap-4 overflow-y-auto rounded-xl border bg-raised p-5 shadow-2xl outline-none',
            className,
          )}
          {...props}
        >
          <div className={bare ? 'sr-only' : 'pr-8'}>
            <RadixDialog.Title className="text-base font-semibold wrap-anywhere">
              {title}
            </RadixDialog.Title>
            {description && (
              <RadixDialog.Description className="mt-1 text-muted">
                {description}
              </RadixDialog.Description>
            )}
          </div>
          {children}
          {!bare && (
            <RadixDialog.Close asChild>
              <IconButton label={t('close')} className="absolute top-4 right-4">
                <X />
              </IconButton>
            </RadixDialog.Close>
          )}
        </Content>
      </RadixDialog.Portal>
    </RadixDialog.Root>
  );
}

export const DialogActions = ({ children }: { children: ReactNode }) => (
  <div className="flex flex-wrap justify-end gap-2">{children}</div>
);
