import { once } from 'node:events';
import { readDocuments } from '../intake/read';
import type { ReadAnswer, ReadRequest } from '../intake/read-apart';
import { Refusal } from '../text/refusal';

function asAnswer(error: unknown): ReadAnswer {
  if (error instanceof Refusal) return { refusal: error.text };
  throw error;
}

const [{ files, split }] = (await once(process, 'message')) as [ReadRequest];
const answer = await readDocuments(files, { split }).then((reading) => ({ reading }), asAnswer);
process.send?.(answer, () => process.exit());
