import type { Job } from '../model/protocol/job';
import { claimSchema } from '../model/run/outputs';
import { lastSegment } from '../model/run/step-path';
import type { Values } from '../text/expressions/references';
import { tidyPath } from '../text/file-patterns';

const declaredSchema = claimSchema.pick({ exceptions: true, untested: true });

/** What a writer declared in earlier rounds holds for as long as the story keeps its commits. */
export function withEarlierDeclarations({ task, siblings }: Job, outputs: Values): Values {
  const earlier = declaredSchema.parse(
    (task.source.code && siblings[lastSegment(task.path)]) ?? {},
  );
  const now = declaredSchema.parse(outputs);
  const byPath = new Map(
    [...(earlier.exceptions ?? []), ...(now.exceptions ?? [])].map((each) => [
      tidyPath(each.path),
      each,
    ]),
  );
  return {
    ...(earlier.untested && { untested: earlier.untested }),
    ...outputs,
    ...(earlier.exceptions && { exceptions: [...byPath.values()] }),
  };
}
