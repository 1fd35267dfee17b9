import { ROOT } from '../../model/run/step-path';
import { type Change, Draft, type RunState, stepNodes } from '../state';

/** After the clock was set back by `ms`: what waits for a time waits no longer than it was to. */
export function bringForward(state: RunState, ms: number): Change {
  const draft = new Draft(state);
  for (const [path, { retryState }] of stepNodes(state)) {
    if (retryState?.next.kind !== 'retry') continue;
    const next = { ...retryState.next, at: retryState.next.at - ms };
    draft.update(path, { retryState: { ...retryState, next } });
  }
  for (const [agent, { pause, ...provider }] of Object.entries(draft.run.providers ?? {})) {
    if (pause?.until === undefined) continue;
    const earlier = { ...provider, pause: { ...pause, until: pause.until - ms } };
    draft.update(ROOT, { providers: { ...draft.run.providers, [agent]: earlier } });
  }
  return draft;
}
