export const quantile = (values, share) =>
  values.toSorted((a, b) => a - b)[Math.min(values.length - 1, Math.floor(values.length * share))];
export const median = (values) => quantile(values, 0.5);
export const sum = (values) => values.reduce((total, value) => total + value, 0);

/** Prints one figure beside its target, and its baseline from the same run. */
export function report(what, value, { unit = '', atLeast, atMost, baseline } = {}) {
  // A figure is judged as it is printed.
  const rounded = Number(value.toPrecision(3));
  const missed = rounded < atLeast || rounded > atMost;
  const ceiling = atMost === undefined ? '' : `≤ ${atMost}${unit}`;
  const target = atLeast === undefined ? ceiling : `≥ ${atLeast}${unit}`;

  const figure = `${rounded}${unit}`;
  if (missed) process.exitCode = 1;
  const verdict = missed ? 'MISS' : 'ok  ';
  console.log(
    `${target ? verdict : '    '} ${what.padEnd(76)} ${figure.padStart(9)}  ${target.padEnd(10)} ${baseline ?? ''}`.trimEnd(),
  );
}

export async function milliseconds(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

export async function timesOf(count, work) {
  const times = [];
  while (times.length < count) times.push(await milliseconds(work));
  return times;
}
