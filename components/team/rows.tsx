import type { ComponentProps, ReactNode } from 'react';
import { ROLES } from '@/server/model/people/access';
import { useText } from '../lib/text';
import { Select } from '../ui/field';
import { roleNames } from './rights';

export const Row = ({
  title,
  detail,
  children,
}: {
  title: ReactNode;
  detail?: ReactNode;
  children?: ReactNode;
}) => (
  <li className="flex flex-wrap items-center gap-x-3 gap-y-2 px-4 py-3">
    <div className="min-w-0 flex-1 basis-48 wrap-anywhere">
      <div className="flex flex-wrap items-center gap-2 font-medium">{title}</div>
      <div className="text-muted">{detail}</div>
    </div>
    {children}
  </li>
);

export function RoleSelect(props: ComponentProps<typeof Select>) {
  const nameOf = useText(roleNames);
  return (
    <Select {...props}>
      {ROLES.map((role) => (
        <option key={role} value={role}>
          {nameOf(role)}
        </option>
      ))}
    </Select>
  );
}

/** The owner starts with a stand-in address. */
export const shownEmail = (email: string): string => (email.endsWith('.invalid') ? '' : email);
