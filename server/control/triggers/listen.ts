import { once } from 'node:events';
import fs from 'node:fs';
import { type Control, repeatOn } from '../core/control';
import { baseFetcher, stackWatcher } from '../delivery/watch-origins';
import { collectCommits } from './commit-spool';
import { handleQueuedEvents } from './inbox';
import { labelWatcher } from './labels';
import { fireSchedules, scheduleReader } from './schedules';

/**
 * Starts workflows by their triggers until it is aborted. It does not wait for a fetch then: the
 * next server takes that event up.
 */
export async function listenForTriggers(control: Control, abort: AbortSignal): Promise<void> {
  const since = Date.now();
  fs.mkdirSync(control.home.commits, { recursive: true });
  try {
    fs.watch(control.home.commits, { signal: abort }, () => control.signals.send('commits')).on(
      'error',
      () => undefined,
    );
  } catch {
    // Where the system has no watches left, the folder is still read once a minute.
  }
  void repeatOn(control, 'commits', abort, () => collectCommits(control, since));
  void repeatOn(control, 'definitions', abort, scheduleReader(control));
  void repeatOn(control, 'schedules', abort, () => fireSchedules(control));
  void repeatOn(control, 'queuedEvents', abort, () => handleQueuedEvents(control));
  void repeatOn(control, 'stacks', abort, stackWatcher(control));
  void repeatOn(control, 'bases', abort, baseFetcher(control));
  void repeatOn(control, 'labels', abort, labelWatcher(control));
  await once(abort, 'abort');
}
