const TICK_MS = 250;

/** A longer gap between two ticks means that the machine was suspended. */
const LONGEST_TICK_MS = 5000;

/** Calls `onTick` with the time that the machine has been awake since now. Returns its stop. */
export function followAwakeTime(onTick: (awakeMs: number) => void): () => void {
  let awake = 0;
  let last = Date.now();
  const timer = setInterval(() => {
    const gap = Date.now() - last;
    last += gap;
    awake += gap < 0 || gap > LONGEST_TICK_MS ? TICK_MS : gap;
    onTick(awake);
  }, TICK_MS);
  return () => clearInterval(timer);
}

/** Like `setTimeout`, but time spent suspended does not count. Returns its cancellation. */
export function afterAwakeTime(milliseconds: number, act: () => void): () => void {
  const stop = followAwakeTime((awake) => {
    if (awake < milliseconds) return;
    stop();
    act();
  });
  return stop;
}
