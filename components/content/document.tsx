import { useMemo } from 'react';
import { TEST_RESULTS, readTestResults, translationOf } from '@/server/model/run/artifacts';
import { withoutListNote } from '@/server/text/list-note';
import { Commentable } from '../comments/commentable';
import { isMarkdown, useFileText } from '../lib/files';
import { routes } from '../lib/routes';
import { useLanguage } from '../lib/text';
import type { Artifact, Attempt } from '../lib/trpc';
import { TestResults } from '../repository/test-results';
import { Loaded } from '../ui/states';
import { Markdown } from './markdown';

export const PlainText = ({ children }: { children: string }) => (
  <pre className="rounded-lg border bg-subtle p-3 font-mono text-xs/5 wrap-anywhere whitespace-pre-wrap">
    {children}
  </pre>
);

/** An artifact, or by its name alone one of the run's documents. */
export function Document({
  runId,
  file,
  plain,
}: {
  runId: string;
  file: { id?: number | string; name: string };
  plain?: boolean;
}) {
  return (
    <Loaded query={useFileText(runId, file.id ?? file.name)}>
      {(content) =>
        plain ? (
          <PlainText>{content}</PlainText>
        ) : (
          <Markdown className="max-w-3xl">{withoutListNote(content)}</Markdown>
        )
      }
    </Loaded>
  );
}

/** An artifact that can be commented on, and may show and link to the others of its attempt. */
export function ArtifactView({
  runId,
  attempt: { path, artifacts },
  artifact,
}: {
  runId: string;
  attempt: Attempt;
  artifact: Artifact;
}) {
  const files = useMemo(
    () => Object.fromEntries(artifacts.map(({ id, name }) => [name, routes.file(runId, id)])),
    [runId, artifacts],
  );
  const translation = translationOf(artifact.name, useLanguage());
  const shown =
    artifacts.find(({ name }) => name === translation && !artifact.editedBy) ?? artifact;
  return (
    <Loaded query={useFileText(runId, shown.id)}>
      {(content) => {
        const tests = artifact.name === TEST_RESULTS ? readTestResults(content) : undefined;
        return tests ? (
          <TestResults tests={tests} />
        ) : (
          <Commentable key={artifact.id} runId={runId} path={path} artifact={artifact}>
            {isMarkdown(artifact.name) ? (
              <Markdown files={files} className="max-w-3xl">
                {content}
              </Markdown>
            ) : (
              <PlainText>{content}</PlainText>
            )}
          </Commentable>
        );
      }}
    </Loaded>
  );
}
