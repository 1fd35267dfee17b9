import { errorText } from '../model/message';
import type { Control, Topic } from './control';

const LONGEST_SLEEP_MS = 60_000;

/** Does `work` now, after each signal, and at the time that it gives, until it is aborted. */
export async function repeatOn(
  control: Control,
  topic: Topic,
  abort: AbortSignal,
  work: () => Promise<number | undefined>,
): Promise<void> {
  let alarm: NodeJS.Timeout | undefined;
  for await (const _ of control.signals.follow(topic, abort)) {
    const wakeAt = await work().catch(
      (error: unknown) =>
        void (
          abort.aborted ||
          console.error(`Work on ${topic} will be tried again: ${errorText(error)}`)
        ),
    );
    clearTimeout(alarm);
    alarm = setTimeout(
      () => control.signals.send(topic),
      Math.min((wakeAt ?? Infinity) - Date.now(), LONGEST_SLEEP_MS),
    );
  }
  clearTimeout(alarm);
}
