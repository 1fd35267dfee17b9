import { FileText, Upload, X } from 'lucide-react';
import { useState } from 'react';
import { say } from '@/server/text/message';
import { cn } from '../lib/cn';
import { defineText, useText } from '../lib/text';
import { IconButton } from './button';

const text = defineText({
  choose: say('Drop a file here, or choose one', '将文件拖到此处，或点击选择'),
  remove: say('Remove {name}', '移除 {name}'),
});

interface FileDropProps {
  id?: string;
  /** Shown inside it, where no `Field` labels it. */
  label?: string;
  hint?: string;
  accept?: string;
  file?: File;
  onChange?(file: File | undefined): void;
  /** Takes several files at once, which the caller then lists. */
  onMany?(files: File[]): void;
  className?: string;
}

export function FileDrop({
  label,
  hint,
  file,
  onChange,
  onMany,
  className,
  ...props
}: FileDropProps) {
  const t = useText(text);
  const [isOver, setOver] = useState(false);
  return (
    <div
      className={cn(
        'relative flex h-14 items-center justify-center gap-2 rounded-md border border-dashed border-line-strong px-3 text-muted outline-accent hover:bg-subtle has-[input:focus-visible]:outline-2',
        isOver && 'border-accent bg-accent-soft',
        file && 'border-solid bg-subtle text-ink',
        className,
      )}
    >
      {file ? <FileText /> : <Upload />}
      <span className={cn('truncate', label && 'shrink-0 font-medium')}>
        {file?.name ?? label ?? t('choose')}
      </span>
      {hint && <span className="truncate text-xs max-sm:hidden">{hint}</span>}
      <input
        type="file"
        aria-label={label}
        multiple={onMany !== undefined}
        className="absolute inset-0 size-full cursor-pointer opacity-0"
        onDragEnter={() => setOver(true)}
        onDragLeave={() => setOver(false)}
        onChange={({ target }) => {
          setOver(false);
          onChange?.(target.files?.[0]);
          onMany?.([...(target.files ?? [])]);
          // Choosing the same file again, once mended, must count as a change.
          target.value = '';
        }}
        {...props}
      />
      {file && (
        <IconButton
          className="relative"
          label={t('remove', { name: file.name })}
          onClick={() => onChange?.(undefined)}
        >
          <X />
        </IconButton>
      )}
    </div>
  );
}
