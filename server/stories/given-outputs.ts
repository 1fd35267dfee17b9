import { asText, pluck } from '../text/expressions/references';

/** Every value that these steps, as a list or by their ids, gave for one output. */
export const valuesGiven = (outputs: object, field: string): unknown[] =>
  (pluck(Object.values(outputs), [field]) as unknown[]).flat(Infinity).filter(Boolean);

export const textsGiven = (outputs: object, field: string): string[] =>
  valuesGiven(outputs, field).map(asText);
