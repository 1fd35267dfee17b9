import type { ComponentProps, ReactNode } from 'react';
import { Overruling } from '../pipelines/overruling';
import { GateActions } from './gate-actions';
import { GateWordsProvider } from './gate-words';

/** What is under review, above buttons that stay in reach however long it is. */
export function GateLayout({
  children,
  ...actions
}: ComponentProps<typeof GateActions> & { children: ReactNode }) {
  return (
    <GateWordsProvider>
      <div className="flex flex-col gap-4">
        <Overruling request={actions.request} />
        {children}
      </div>
      <div className="sticky bottom-3 z-10 rounded-lg border border-line-strong bg-raised p-2.5 shadow-lg">
        <GateActions key={actions.request.id} keys {...actions} />
      </div>
    </GateWordsProvider>
  );
}
