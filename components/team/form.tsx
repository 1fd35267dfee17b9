import type { ComponentProps } from 'react';
import { cn } from '../lib/cn';

type Fields = (name: string) => string;

/** A form whose controls keep their own values, and are read by name when it is sent. */
export function Form({
  onSend,
  className,
  ...props
}: ComponentProps<'form'> & { onSend(field: Fields, form: HTMLFormElement): void }) {
  return (
    <form
      method="post"
      className={cn('flex flex-col gap-4', className)}
      onSubmit={(event) => {
        event.preventDefault();
        const data = new FormData(event.currentTarget);
        onSend((name) => String(data.get(name) ?? ''), event.currentTarget);
      }}
      {...props}
    />
  );
}

/** Fields and their button side by side, in a card. */
export const RowForm = (props: ComponentProps<typeof Form>) => (
  <Form
    {...props}
    className="flex-row flex-wrap items-end gap-3 rounded-lg border p-4 *:[div]:flex-1 *:[div]:basis-36"
  />
);
