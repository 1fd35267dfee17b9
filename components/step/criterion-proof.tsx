import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { ACCEPTANCE_FOLDER } from '@/server/model/run/artifacts';
import { PROOF_NAMES, type ProofKind, type ProvenCriterion } from '@/server/stories/proof';
import { say } from '@/server/text/message';
import { PlainText } from '../content/document';
import { isImage, useFileText } from '../lib/files';
import { routes } from '../lib/routes';
import { defineText, useText } from '../lib/text';
import { useTRPC } from '../lib/trpc';
import { Badge } from '../ui/badge';
import { Dialog } from '../ui/dialog';
import { Loaded } from '../ui/states';

const names = defineText(PROOF_NAMES);

const meanings = defineText({
  tested: say(
    "The validator's test passes with the story, and fails without it.",
    '验证者编写的测试在包含该故事时通过，不包含时失败。',
  ),
  seen: say('A screenshot is the evidence.', '以截图为证。'),
  judged: say("There is only the validator's word.", '仅有验证者的判定。'),
  idle: say('It was not shown to fail without the story.', '未能证明它在缺少该故事时会失败。'),
});

const TONES = { tested: 'good', seen: 'accent', judged: 'warn' } as const satisfies Record<
  ProofKind,
  string
>;

/** The story, or the step of it, whose attempts hold the evidence. */
export interface Place {
  runId: string;
  path: string;
}

const Source = ({ runId, id }: { runId: string; id: number }) => (
  <Loaded query={useFileText(runId, id)}>{(source) => <PlainText>{source}</PlainText>}</Loaded>
);

function NewestArtifact({ place, name }: { place: Place; name: string }) {
  return (
    <Loaded query={useQuery(useTRPC().runs.step.queryOptions(place))}>
      {({ attempts }) => {
        const found = attempts
          .flatMap(({ artifacts }) => artifacts)
          .findLast((artifact) => artifact.name === name);
        if (!found) return null;
        return isImage(name) ? (
          <img src={routes.file(place.runId, found.id)} alt={name} className="rounded-lg border" />
        ) : (
          <Source runId={place.runId} id={found.id} />
        );
      }}
    </Loaded>
  );
}

function Evidence(props: { place: Place; label: string; file: string; artifact: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button
        type="button"
        onClick={() => setOpen(true)}
        className="min-w-0 cursor-pointer text-left font-mono text-accent wrap-anywhere hover:underline"
      >
        {props.label}
      </button>
      <Dialog open={open} onOpenChange={setOpen} title={props.file} className="max-w-4xl">
        <NewestArtifact place={props.place} name={props.artifact} />
      </Dialog>
    </>
  );
}

/** How a criterion was proven, with its test or screenshot one click away. */
export function CriterionProof({ place, verdict }: { place: Place; verdict: ProvenCriterion }) {
  const name = useText(names);
  const meaning = useText(meanings);
  const { met, proof = 'judged', test, screenshot, evidence, untested } = verdict;
  return (
    <div className="mt-1 flex flex-col gap-1 text-xs/5">
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        {met && (
          <Badge tone={TONES[proof]} title={meaning(proof)}>
            {name(proof)}
          </Badge>
        )}
        {test && (
          <Evidence
            place={place}
            label={test.name}
            file={test.file}
            artifact={ACCEPTANCE_FOLDER + test.file}
          />
        )}
        {met && test && proof !== 'tested' && <span className="text-muted">{meaning('idle')}</span>}
        {screenshot && (
          <Evidence place={place} label={screenshot} file={screenshot} artifact={screenshot} />
        )}
      </div>
      <p className="whitespace-pre-wrap text-muted">
        {[evidence, untested].filter(Boolean).join('\n')}
      </p>
    </div>
  );
}
