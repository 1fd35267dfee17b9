'use client';

import { AskBox } from '../pipelines/ask-box';
import { useMay } from '../team/rights';
import { NewRun } from './new-run';
import { ProjectFrame } from './project-frame';
import { RunList } from './run-list';

export function ProjectPage() {
  const may = useMay();
  return (
    <ProjectFrame>
      {(project) => (
        <>
          <RunList projectId={project.id} />
          {!project.archived && may('member', project.id) && <AskBox projectId={project.id} />}
          {!project.archived && may('member', project.id) && <NewRun project={project} />}
        </>
      )}
    </ProjectFrame>
  );
}
