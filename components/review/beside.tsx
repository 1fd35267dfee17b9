import type { ReactNode } from 'react';

/** What is being decided, and after it, or on a wide screen beside it, what bears on it. */
export const Beside = ({ aside, children }: { aside: ReactNode; children: ReactNode }) => (
  <div className="flex flex-col gap-x-8 gap-y-6 xl:flex-row">
    <div className="flex min-w-0 flex-1 flex-col gap-4 empty:hidden">{children}</div>
    <div className="flex min-w-0 flex-col gap-4 empty:hidden xl:w-88 xl:shrink-0">{aside}</div>
  </div>
);
