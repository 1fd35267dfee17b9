interface Call {
  compute: unknown;
  args: unknown[];
  result: unknown;
}

/**
 * Most items make the same calls in the same order at every tick. This gives the last tick's result
 * for a pure call whose arguments are identical, and computes any other. Results are shared between
 * ticks, so nothing may write to one.
 */
export class Replay {
  private readonly calls: Call[] = [];
  private position = 0;

  rewind(): void {
    this.position = 0;
  }

  call<Args extends unknown[], Result>(compute: (...args: Args) => Result, ...args: Args): Result {
    const last = this.calls[this.position];
    const call =
      last?.compute === compute && areSame(last.args, args)
        ? last
        : { compute, args, result: compute(...args) };
    this.calls[this.position++] = call;
    return call.result as Result;
  }
}

function areSame(a: unknown[], b: unknown[]): boolean {
  if (a.length !== b.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}
