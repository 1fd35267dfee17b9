import { EventEmitter } from 'node:events';

/** Wakes whoever waits on a topic. A signal carries nothing: the listener rereads the truth. */
export class Signals<Topic extends string> {
  private readonly emitter = new EventEmitter().setMaxListeners(0);

  send(...topics: Topic[]): void {
    for (const topic of topics) this.emitter.emit(topic);
  }

  /**
   * Yields at once, and again after each signal. Those that arrive while the listener is busy count
   * as one.
   */
  async *follow(topic: Topic, abort?: AbortSignal): AsyncGenerator<void> {
    let due = true;
    let resume = (): void => undefined;
    const wake = (): void => {
      due = true;
      resume();
    };
    this.emitter.on(topic, wake);
    abort?.addEventListener('abort', wake);
    try {
      while (!abort?.aborted) {
        if (due) {
          due = false;
          yield;
        } else await new Promise<void>((resolve) => (resume = resolve));
      }
    } finally {
      this.emitter.off(topic, wake);
      abort?.removeEventListener('abort', wake);
    }
  }
}
