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
      <div className="sticky bottom-0 z-10 -mx-4 mt-auto border-t bg-canvas px-4 py-3 sm:-mx-6 sm:px-6">
        <GateActions key={actions.request.id} keys {...actions} />
      </div>
    </GateWordsProvider>
  );
}
