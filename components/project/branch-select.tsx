import { useQuery } from '@tanstack/react-query';
import type { ComponentProps } from 'react';
import { useTRPC } from '../lib/trpc';
import { Select } from '../ui/field';

/** The branches of a project's repository. `current` is offered even if it is gone. */
export function BranchSelect({
  projectId,
  current,
  ...props
}: { projectId: string; current: string } & ComponentProps<'select'>) {
  const { data = [] } = useQuery(
    useTRPC().repository.branches.queryOptions({ projectId }, { meta: { quiet: true } }),
  );
  return (
    <Select name="baseBranch" defaultValue={current} {...props}>
      {[...new Set([current, ...data])].map((branch) => (
        <option key={branch}>{branch}</option>
      ))}
    </Select>
  );
}
